#pragma once

#include <stdint.h>

/* Enough work to be worth a thread. */
enum { LG_WORDS_PER_JOB = 4096 };

/* Calls `work` on ranges of at most `grain` that cover 0 to `count`, on up to `threads` threads. */
void lg_parallel_for(int threads, uint32_t count, uint32_t grain,
                     void (*work)(void *context, uint32_t begin, uint32_t end), void *context);
