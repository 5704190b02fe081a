/*
 * The guide: a small network that guesses how large a proof of either side's win would be. Those
 * guesses are the proof numbers of new leaves. It only orders the search, and no result rests on
 * it.
 */
#pragma once

#include "solver/edge.h"

#include <largesse/position.h>

enum {
    LG_GUIDE_VERSION = 1,
    LG_GUIDE_INPUTS = 4672, /* see guide_features.h */
    LG_GUIDE_WIDTH = 128,
    LG_GUIDE_NEURONS = 32,
    LG_GUIDE_NEURON_TOP = 4, /* where the second layer clips; the first does so at 1 */

    /* What 1.0 comes to in the first layer's sums and in the second layer's weights. */
    LG_GUIDE_SUM_SCALE = 512,
    LG_GUIDE_WEIGHT_SCALE = 1024,

    /* An output is the logit of size^(-1 / this): of 1 for a win at hand, of 0 for no win. */
    LG_GUIDE_ROOT = 5,
    /*
     * A leaf's cost is its guessed size to this power, in hundredths. A guess that may be far too
     * high is worth a look, and the look is cheap.
     */
    LG_GUIDE_TRUST = 35,
};

#define LG_GUIDE_MAGIC "largesse-guide\n"

/* Also the layout of its file, which is little-endian. Outputs: the side to move, the other. */
typedef struct lg_guide {
    _Alignas(64) char magic[16];
    uint32_t version;
    float output_biases[2];
    _Alignas(64) int16_t rows[LG_GUIDE_INPUTS][LG_GUIDE_WIDTH];
    int16_t weights[LG_GUIDE_WIDTH / 2][LG_GUIDE_NEURONS][2];
    int32_t biases[LG_GUIDE_NEURONS];
    int16_t output_weights[2][LG_GUIDE_NEURONS];
} lg_guide;

/* Fills the costs, by colour, of a position that has `move_count` moves (at least one). */
typedef void lg_guess(const lg_guide *guide, const lg_position *position, int move_count,
                      lg_cost cost[2]);

/* Each gives the same answers, but the last two exist only on x86. */
lg_guess lg_guess_portably, lg_guess_with_avx2, lg_guess_with_avx512;

/* The classical start, which needs no guide: a side loses in as many ways as it has moves. */
lg_guess lg_guess_by_mobility;

lg_guess *lg_fastest_guess(void);

const lg_guide *lg_built_in_guide(void);

/* The caller frees it. */
lg_guide *lg_guide_load(const char *path, lg_error *error);
