/* How a chess level errs, beside the people of its rating in the same positions. */
#pragma once

#include "people/rated_games.h"

#include <largesse/engine.h>

enum { LONGEST_MATE = 2 }; /* in moves */

typedef struct error_counts {
    int blunders;
    double lost; /* the sum of the expected score that the moves gave up */
    int missed_mates[LONGEST_MATE];
    /* Against a lone king. */
    int mates, stalemates, other_draws;
    int moves_to_mate; /* in all */
} error_counts;

typedef struct likeness {
    int positions;
    int mate_chances[LONGEST_MATE];
    error_counts people, level;
} likeness;

typedef struct likeness_setup {
    const rated_games *games;
    int positions;        /* the most to judge; a tenth as many of each other kind are tried */
    uint64_t judge_nodes; /* for a search at full strength, which says what each move loses */
    lg_cancel cancel;
} likeness_setup;

/* People are of a level if its rating is the nearest to theirs. Moves 1 to 5 are left out. */
bool likeness_measure(const likeness_setup *setup, int level, likeness *found, lg_error *error);
