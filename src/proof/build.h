/*
 * Making proofs. Nothing here is trusted: a proof counts once lg_proof_verify() has accepted it,
 * and every change undoes that.
 *
 * A search creates a proof, sets the prover's moves in any order, and calls lg_proof_finish().
 * It may leave out positions with one legal move, and all that the tablebases cover.
 */
#pragma once

#include <largesse/proof.h>

/* Where a proof departs from the usual. One that does is written as version 2. */
typedef struct lg_basis {
    bool fifty_moves_off;
    bool five_men; /* it may lean on the five-man tablebases */
} lg_basis;

static inline bool lg_basis_is_usual(lg_basis basis)
{
    return !basis.fifty_moves_off && !basis.five_men;
}

lg_proof *lg_proof_create_on(lg_basis basis, const lg_position *root, lg_claim claim,
                             lg_color prover, lg_error *error);

/* On the usual basis. */
lg_proof *lg_proof_create(const lg_position *root, lg_claim claim, lg_color prover,
                          lg_error *error);

/* The move of the side to move. In Take Me a capture names its victim. Replaces an earlier one. */
bool lg_proof_set_move(lg_proof *proof, const lg_position *position, lg_move move, lg_error *error);

/* The tablebases finish the proof from here. */
bool lg_proof_set_table(lg_proof *proof, const lg_position *position, lg_error *error);

/* Take Me, the prover's man being taken: of that victim's capturers, the one that `move` moves. */
bool lg_proof_set_capturer(lg_proof *proof, const lg_position *position, lg_move move,
                           lg_error *error);

/* Take Me, the prover taking: how to promote if the owner picks this other pawn to take with. */
bool lg_proof_set_promotion(lg_proof *proof, const lg_position *position, lg_move move,
                            lg_error *error);

/* Whether a move or the tablebases have been set for this very position. */
bool lg_proof_has(const lg_proof *proof, const lg_position *position);

/*
 * Adds the entries of `other`, whatever its root. Where both have a move, the one with the shorter
 * quiet run stays: the runs then fall along every line, so the mixture of two wins has no cycle.
 */
bool lg_proof_merge(lg_proof *proof, const lg_proof *other, lg_error *error);

/*
 * Fills the gaps that `tables` cover (it may be NULL), and verifies. A win may lean on the
 * tablebases only just after a capture, so up to there their moves are written out.
 */
bool lg_proof_finish(lg_proof *proof, struct lg_tables *tables, const lg_cancel *cancel,
                     lg_error *error);

/*
 * Makes a verified win smaller without searching: prefers moves that lead into what is proved
 * already, and drops what is then out of reach. It stays verified, and as it was on a failure.
 */
bool lg_proof_shrink(lg_proof *proof, const lg_cancel *cancel, lg_error *error);

/* Replaces each `table` of a verified win by the ending's moves, and verifies without tablebases.
 */
bool lg_proof_write_out_endings(lg_proof *proof, struct lg_tables *tables, const lg_cancel *cancel,
                                lg_error *error);

/*
 * The plies that a verified win still takes from `position` against the longest defence, an ending
 * left to the tablebases counting as eight; -1 outside the proof.
 */
int lg_proof_plies(const lg_proof *proof, const lg_position *position);

/* Whether a verified hold or draw shows that `side` does not lose from a position. */
bool lg_proof_holds_at(const lg_proof *proof, const lg_position *position, lg_color side,
                       struct lg_tables *tables);

/* As lg_proof_save(), with the index by which the book finds a position without reading it all. */
bool lg_proof_save_indexed(const lg_proof *proof, const char *path, lg_error *error);
