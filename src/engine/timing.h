/* Time management. */
#pragma once

#include <largesse/engine.h>

/* Microseconds, or INT64_MAX for no limit. */
typedef struct time_budget {
    int64_t usual; /* for a move of ordinary difficulty; checked between iterations */
    int64_t most;  /* never passed */
} time_budget;

time_budget lg_time_budget(const lg_limits *limits, const lg_position *position, int overhead_ms);

/*
 * The share of the usual time that this move deserves, given for how many iterations the best move
 * has stood, the share of the nodes that it took, and how far its score has just fallen.
 */
double lg_time_factor(lg_variant variant, int stable_iterations, double best_move_share,
                      int score_drop);
