/* What a strategy allows in one position. All of this module's use of the rules is here. */
#pragma once

#include "proof/store.h"

#include <largesse/tables.h>

enum {
    LG_PROOF_TABLE_MEN = 4,
    LG_LAST_LIVE_CLOCK = 99, /* with one more quiet ply, a game that is not over is drawn */
};

/*
 * Lists the legal moves in rising order, which stored proofs rely on. Returns how the game has
 * ended by the men alone, whatever the clock; if it has, the list is empty.
 */
lg_result lg_proof_moves(const lg_position *position, lg_move_list *moves);

/* Plays a legal move, and tells whether it captured. */
bool lg_proof_play(lg_position *position, lg_move move);

static inline int lg_basis_table_men(lg_basis basis) { return LG_PROOF_TABLE_MEN + basis.five_men; }

/* Whether a proof on that basis may ever say `table` of this position. */
bool lg_basis_has_ending(lg_basis basis, const lg_position *position);

static inline bool lg_proof_is_ending(const lg_position *position)
{
    return lg_basis_has_ending((lg_basis){0}, position);
}

/* lg_tables_probe(), building only if it must: a capture needs no tablebase of its own class. */
bool lg_proof_probe(lg_tables *tables, const lg_tables_hooks *hooks, const lg_position *position,
                    lg_ending *ending, lg_ending_moves *moves, lg_error *error);

/* A win may lean on the tablebases only just after a capture, and a hold wherever they reach. */
static inline bool lg_proof_may_lean(const lg_proof *proof, const lg_position *position,
                                     bool captured)
{
    return (captured || proof->claim != LG_CLAIM_WIN) &&
           lg_basis_has_ending(proof->basis, position);
}

/* The entry that governs `side`'s strategy here: its move, or on either turn the tablebases. */
lg_proof_entry *lg_proof_entry_at(const lg_proof *proof, const lg_position *position, lg_color side,
                                  bool captured);

/* Answers one of Take Me's further choices with one of `options`, or fails with LG_NO_MOVE. */
typedef struct lg_chooser {
    lg_move (*choose)(void *context, const lg_position *position, int choice,
                      const lg_move_list *options, lg_error *error);
    void *context;
} lg_chooser;

/* A chooser's function whose context is the proof that has the answers. */
lg_move lg_proof_choose(void *proof, const lg_position *position, int choice,
                        const lg_move_list *options, lg_error *error);

/*
 * Cuts the legal moves down to those that the opponent can bring about. `move` is the prover's,
 * or LG_NO_MOVE when the opponent is to move.
 */
bool lg_proof_narrow(const lg_position *position, lg_move move, lg_chooser chooser,
                     lg_move_list *moves, lg_error *error);

/* lg_proof_narrow() with the proof's own answers. */
bool lg_proof_branches(const lg_proof *proof, const lg_position *position, lg_move move,
                       lg_move_list *moves, lg_error *error);

/* Fails with LG_ERROR_ILLEGAL and "<FEN>: <your words>". */
__attribute__((format(printf, 3, 4))) bool
lg_proof_fault(lg_error *error, const lg_position *position, const char *format, ...);
