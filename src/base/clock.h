#pragma once

#include <stdint.h>
#include <time.h>

/* Monotonic time from an arbitrary origin. */
static inline int64_t lg_now_us(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

static inline int64_t lg_now_ms(void) { return lg_now_us() / 1000; }
