/*
 * The guide: an NNUE that guesses how large a proof of either side's win would be. Those guesses
 * are the proof numbers of new leaves. It only orders the search, and no result rests on it.
 */
#pragma once

#include "nnue/nnue.h"
#include "solver/edge.h"

#include <largesse/position.h>

enum {
    /* An output is the logit of size^(-1 / this): of 1 for a win at hand, of 0 for no win. */
    LG_GUIDE_ROOT = 5,
    /*
     * A leaf's proof number is its guessed size to this power, in hundredths. A guess that may be
     * far too high is worth a look, and the look is cheap.
     */
    LG_GUIDE_TRUST = 35,
};

/*
 * Fills the proof numbers, by colour, of a position that has `move_count` moves (at least one).
 * With NULL for a guide they come from mobility: a side loses in as many ways as it has moves.
 */
void lg_guess(const lg_nnue *guide, const lg_position *position, int move_count, lg_pn pn[2]);

const lg_nnue *lg_built_in_guide(lg_error *error);

/* The caller frees it. */
lg_nnue *lg_guide_load(const char *path, lg_error *error);
