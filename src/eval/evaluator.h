/* Static evaluation for every variant, and the kernels that run each network. */
#pragma once

#include "eval/planes.h"

#include <math.h>

enum {
    LG_EVAL_PER_LOGIT = 200, /* the score that multiplies the odds of winning by e */
    LG_MAX_EVAL = 8000,
};

typedef struct lg_evaluator lg_evaluator;

/* For the side to move, within ±LG_MAX_EVAL. */
typedef int lg_evaluation(lg_evaluator *evaluator, const lg_position *position);

typedef struct lg_accumulator {
    _Alignas(64) int16_t sums[2 * LG_NNUE_MAX_WIDTH]; /* in chess, White's view and then Black's */
    lg_inputs inputs;                                 /* that it is the sum of */
} lg_accumulator;

enum { LG_KEPT_PLIES = 16 };

/*
 * One for each thread. It updates the accumulator from a position that it saw before, by what
 * differs: in antichess the last with that side to move and that bucket, in chess the last at the
 * ply before. So it needs no word of moves made or unmade, and is fastest when positions come in a
 * search's order.
 */
struct lg_evaluator {
    lg_accumulator kept[LG_KEPT_PLIES];
    const lg_nnue *network; /* borrowed */
    lg_evaluation *evaluate, *kernel;
};

/* With NULL for a network, it uses the variant's hand-made evaluation. */
void lg_evaluator_init(lg_evaluator *evaluator, lg_variant variant, const lg_nnue *network);

/* The built-in network whose file's name begins so. */
const lg_nnue *lg_network_named(const char *name, lg_error *error);

/*
 * The network that plays this variant, or NULL if it cannot be loaded. The lower levels make do
 * with a small one, which is a shorter download.
 */
const lg_nnue *lg_network_builtin(lg_variant variant, bool is_small);

/* An evaluation network, which the caller frees. */
lg_nnue *lg_network_load(const char *path, lg_error *error);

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

lg_evaluation lg_evaluate_antichess_plainly, lg_evaluate_chess_plainly;

/* Some of the moves of a position with no capture due, for the solver's policy to judge. */
typedef struct lg_candidates {
    const lg_position *position;
    int move_count;      /* of the position */
    int half_octaves[2]; /* the guide's guess at the size of each win, the side to move's first */
    const lg_move *moves;
    int count;
} lg_candidates;

/* kernel.inc, compiled for one instruction set. Only the guide needs `move_count`. */
typedef struct lg_kernel {
    lg_evaluation *evaluate;
    /* Both sides must have men. The first logit is the side to move's. */
    void (*run_guide)(const lg_nnue *guide, const lg_position *position, int move_count,
                      float logits[2]);
    void (*list_features)(lg_nnue_features *features, lg_nnue_kind kind,
                          const lg_position *position, int move_count);
    /* The same two logits after each move, the mover's first. */
    void (*run_policy)(const lg_nnue *policy, const lg_candidates *candidates, float logits[][2]);
    void (*list_choices)(lg_nnue_features *features, lg_nnue_choice *choices,
                         const lg_candidates *candidates);
} lg_kernel;

/* The first has SSE2 or NEON, which every x86-64 or ARM64 has. The others exist only on x86. */
extern const lg_kernel lg_kernel_portable, lg_kernel_avx2, lg_kernel_avx512;
