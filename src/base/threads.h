#pragma once

#include <largesse/base.h>

#include <pthread.h>

/* Those that this process may run on, which taskset or Slurm may have narrowed. */
int lg_core_count(void);

/* Starts a thread with a stack that deep searches fit in, whatever the system's default. */
bool lg_thread_start(pthread_t *thread, void *(*run)(void *), void *argument);

/*
 * Runs `work` on up to `count` threads and waits for them; index 0 runs on the caller's. If the
 * system refuses a thread the others go on, so workers should pull their jobs from a shared pile.
 */
void lg_run_parallel(int count, void (*work)(void *context, int index), void *context);

/* Calls `work` on ranges of at most `grain` that cover 0 to `count`, on up to `threads` threads. */
void lg_parallel_for(int threads, uint32_t count, uint32_t grain,
                     void (*work)(void *context, uint32_t begin, uint32_t end), void *context);

/* The same for one index at a time, until one fails. `error` then gets that one's. */
bool lg_parallel_try(int threads, uint32_t count,
                     bool (*work)(void *context, uint32_t index, lg_error *error), void *context,
                     lg_error *error);
