/* Playing below full strength, with errors like a person's. */
#pragma once

#include <largesse/engine.h>

typedef struct handicap {
    uint64_t nodes; /* 0 at full strength */

    /* Antichess searches honestly, but it looks at little, loses the thread and misjudges. */
    double lapse; /* the chance, at each ply, that it follows lines no further on this move */
    int noise;    /* the most by which its evaluation errs */
    int habit;    /* the percentage of its judgement that still values men, as in chess */
    double opening_errors; /* the weight of an opening move that the book refutes */

    /* Chess draws from the model of people: see imitation.c. */
    int rating;
    double sharpness; /* the power to which the model's probabilities are raised */
    double care;      /* how much the search counts against a move that loses something */
} handicap;

handicap lg_handicap_of(const lg_engine_options *options, lg_variant variant);

/* The ply at which every line ends in this position's search; the same for the same seed. */
int lg_handicap_sight(const handicap *self, const lg_position *position, uint64_t seed);

/* An evaluation of antichess, as one who is used to chess would see it. */
int lg_handicap_habit(const handicap *self, const lg_position *position, int score);
