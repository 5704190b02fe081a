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

/* Unix time, which may be set back. */
static inline int64_t lg_date_ms(void)
{
    struct timespec date;
    clock_gettime(CLOCK_REALTIME, &date);
    return (int64_t)date.tv_sec * 1000 + date.tv_nsec / 1000000;
}
