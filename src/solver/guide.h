/*
 * The guide: an NNUE that guesses how large a proof of either side's win would be. Those guesses
 * are the proof numbers of new leaves. The policy guesses what the guide would say after each quiet
 * move. They only order the search, and no result rests on them.
 */
#pragma once

#include "eval/evaluator.h"
#include "solver/edge.h"

#include <largesse/position.h>

enum {
    /* An output is the logit of size^(-1 / this): of 1 for a win at hand, of 0 for no win. */
    LG_GUIDE_ROOT = 5,
    /*
     * A leaf's proof number is its guessed size to this power, in hundredths. A guess that may be
     * far too high is worth a look, and the look is cheap.
     */
    LG_GUIDE_TRUST = 45,
};

/* Codrus has another aim, of which the networks know nothing. */
LG_INLINE bool lg_is_guided(const lg_position *position)
{
    return position->rules.variant != LG_CODRUS;
}

/*
 * Fills the proof numbers, by colour, of a position that has `move_count` moves (at least one).
 * With NULL for a guide they come from mobility: a side loses in as many ways as it has moves.
 */
void lg_guess(const lg_nnue *guide, const lg_position *position, int move_count, lg_pn pn[2]);

/* The size of proof that a leaf's proof number stands for. */
LG_INLINE lg_pn lg_size_guessed(lg_pn pn)
{
    return (lg_pn)lg_min(pn * 100 / LG_GUIDE_TRUST, LG_PN_INFINITE);
}

/* Every move of a position, for which the guide guessed these sizes, by colour. */
LG_INLINE lg_candidates lg_candidates_of(const lg_position *position, const lg_move *moves,
                                         int count, const lg_pn sizes[2])
{
    int ours = sizes[position->turn], theirs = sizes[!position->turn], half = LG_PN_OCTAVE / 2;
    return (lg_candidates){position, count, {ours / half, theirs / half}, moves, count};
}

/* Fills an edge for each move of a position with no capture due, whose own numbers are `pn`. */
void lg_guess_moves(const lg_nnue *policy, const lg_position *position, const lg_pn pn[2],
                    const lg_move *moves, int count, lg_edge *edges);

const lg_nnue *lg_built_in_guide(lg_error *error);
const lg_nnue *lg_built_in_policy(lg_error *error);

/* The caller frees it. */
lg_nnue *lg_guide_load(const char *path, lg_error *error);
