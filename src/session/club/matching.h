/* Splitting an even number of players into pairs, at a low cost in all. */
#pragma once

#include <stdbool.h>

enum { MATCHING_MOST = 202 };

/* More than any sum of other costs. A pair that costs this much is one to avoid. */
#define MATCHING_AVOID 1e10

typedef struct matching {
    int count;
    double costs[MATCHING_MOST][MATCHING_MOST]; /* the same either way round */
    int mates[MATCHING_MOST];                   /* the answer */
} matching;

/*
 * It has as few pairs to avoid as there can be, and no exchange among two or three pairs would make
 * it cheaper.
 */
void matching_find(matching *self);
