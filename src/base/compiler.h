/* What the hot paths ask of GCC and Clang. */
#pragma once

/* For one body that is instantiated with different constant arguments. */
#define LG_INLINE static inline __attribute__((always_inline))

#define LG_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define LG_UNLIKELY(condition) __builtin_expect(!!(condition), 0)

#define LG_COUNT_OF(array) ((int)(sizeof(array) / sizeof(array)[0]))

static inline int lg_min(int a, int b) { return a < b ? a : b; }
static inline int lg_max(int a, int b) { return a > b ? a : b; }
static inline int lg_clamp(int value, int low, int high)
{
    return lg_max(low, lg_min(value, high));
}
