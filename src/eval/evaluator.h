/* Static evaluation, for every variant. */
#pragma once

#include "eval/network.h"

#include <math.h>

enum {
    LG_EVAL_PER_LOGIT = 200, /* the score that multiplies the odds of winning by e */
    LG_MAX_EVAL = 8000,
};

typedef struct lg_evaluator lg_evaluator;

/* For the side to move, within ±LG_MAX_EVAL. */
typedef int lg_evaluation(lg_evaluator *evaluator, const lg_position *position);

/*
 * One for each thread. It remembers the last position that it saw with each side to move, and
 * updates the network's first layer by what differs. So it needs no word of moves made or unmade,
 * and is fastest when one position is near the last.
 */
struct lg_evaluator {
    _Alignas(64) int16_t sums[2][LG_MAX_WIDTH];
    lg_bitboard planes[2][LG_PLANES];
    lg_network network; /* borrowed */
    lg_evaluation *evaluate, *kernel;
};

/* With a network of width 0, it uses the variant's hand-made evaluation. */
void lg_evaluator_init(lg_evaluator *evaluator, lg_variant variant, lg_network network);

/*
 * Networks learn from positions with a choice of moves, and judge best those with no capture due:
 * play out forced moves first.
 */
static inline int lg_evaluate(lg_evaluator *evaluator, const lg_position *position)
{
    return evaluator->evaluate(evaluator, position);
}

/* The expected share of the point, from 0 to 1. */
static inline float lg_expected_score(int evaluation)
{
    return 1 / (1 + expf((float)-evaluation / LG_EVAL_PER_LOGIT));
}

typedef struct lg_kernel {
    const char *name;
    lg_evaluation *evaluate;
} lg_kernel;

enum { LG_MAX_KERNELS = 3 };

/* The network kernels that this processor can run, from the scalar one to the fastest. */
int lg_kernels(lg_kernel kernels[LG_MAX_KERNELS]);

lg_evaluation lg_evaluate_scalar, lg_evaluate_avx2, lg_evaluate_avx512, lg_evaluate_neon;
lg_evaluation lg_evaluate_antichess_plainly, lg_evaluate_chess_plainly;
