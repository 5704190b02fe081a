/* A small seeded generator (SplitMix64) for play and tests. Not for secrets. */
#pragma once

#include <stdint.h>

typedef struct lg_random {
    uint64_t state;
} lg_random;

static inline uint64_t lg_mix(uint64_t bits)
{
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
    return bits ^ bits >> 31;
}

static inline uint64_t lg_random_next(lg_random *random)
{
    return lg_mix(random->state += 0x9E3779B97F4A7C15);
}

/* From 0 to bound - 1. */
static inline int lg_random_below(lg_random *random, int bound)
{
    return (int)((lg_random_next(random) >> 32) * (uint64_t)bound >> 32);
}

/* From 0 up to, but never, 1. */
static inline double lg_random_unit(lg_random *random)
{
    return (double)(lg_random_next(random) >> 11) * 0x1p-53;
}
