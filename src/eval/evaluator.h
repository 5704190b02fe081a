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

/* A network's first layer, and the inputs that it is the sum of. */
typedef struct lg_antichess_layer {
    _Alignas(64) int16_t sums[LG_MAX_WIDTH];
    lg_bitboard planes[LG_ANTICHESS_PLANES];
} lg_antichess_layer;

typedef struct lg_chess_layer {
    _Alignas(64) int16_t sums[2 * LG_MAX_WIDTH]; /* as White sees it, then as Black does */
    lg_chess_inputs inputs;                      /* its views are -1 if there are no sums yet */
} lg_chess_layer;

enum { LG_KEPT_PLIES = 16 };

/*
 * One for each thread. It updates the first layer from a position that it saw before, by what
 * differs: in antichess the last with that side to move, in chess the last at the ply before. So it
 * needs no word of moves made or unmade, and is fastest when positions come in a search's order.
 */
struct lg_evaluator {
    union {
        lg_antichess_layer by_turn[2];
        lg_chess_layer by_ply[LG_KEPT_PLIES];
    };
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
