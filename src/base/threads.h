#pragma once

#include <pthread.h>
#include <stdbool.h>

/* Those that this process may run on, which taskset or Slurm may have narrowed. */
int lg_core_count(void);

/* Starts a thread with a stack that deep searches fit in, whatever the system's default. */
bool lg_thread_start(pthread_t *thread, void *(*run)(void *), void *argument);

/*
 * Runs `work` on up to `count` threads and waits for them; index 0 runs on the caller's. If the
 * system refuses a thread the others go on, so workers should pull their jobs from a shared pile.
 */
void lg_run_parallel(int count, void (*work)(void *context, int index), void *context);
