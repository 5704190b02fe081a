/*
 * Playing below full strength. A weaker level is not a strong one that throws dice: it looks at
 * fewer positions, loses the thread of a long line, and misjudges what it sees.
 */
#pragma once

#include <largesse/engine.h>

typedef struct handicap {
    uint64_t nodes; /* 0 at full strength */
    double lapse;   /* the chance, at each ply, that it follows lines no further on this move */
    int noise;      /* the most by which its evaluation errs */
    int habit;      /* the percentage of its judgement that still values men, as in chess */
    double opening_errors; /* the weight of an opening move that the book refutes */
} handicap;

handicap lg_handicap_of(const lg_engine_options *options, lg_variant variant);

/* The plies that it follows on this move, forced or not. With one, it overlooks every reply. */
int lg_handicap_sight(const handicap *self, const lg_position *position, uint64_t seed);

int lg_handicap_noise(const handicap *self, const lg_position *position);

/* An evaluation of antichess, as one who is used to chess would see it. */
int lg_handicap_habit(const handicap *self, const lg_position *position, int score);
