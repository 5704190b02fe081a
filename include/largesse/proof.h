/** @file Proofs: strategies that anyone can check with the rules and the tablebases alone. */
#ifndef LARGESSE_PROOF_H
#define LARGESSE_PROOF_H

#include <largesse/game.h>

#include <stdio.h>

/** A root position, a claim about it, and the moves that make the claim good. Not thread-safe. */
typedef struct lg_proof lg_proof;

struct lg_tables;

typedef enum lg_claim {
    LG_CLAIM_WIN,  /**< the prover wins against every defence */
    LG_CLAIM_HOLD, /**< the prover does not lose */
    LG_CLAIM_DRAW, /**< neither side loses: a holding strategy for each */
} lg_claim;

/** Reads the binary form or the text form ("-" is standard input). It does not verify. */
LG_API lg_proof *lg_proof_load(const char *path, lg_error *error);
LG_API lg_proof *lg_proof_from_bytes(const void *bytes, size_t size, lg_error *error);

/** Also safe on NULL. */
LG_API void lg_proof_destroy(lg_proof *proof);

LG_API const lg_position *lg_proof_root(const lg_proof *proof);
LG_API lg_claim lg_proof_claim(const lg_proof *proof);

/** The side that wins or holds. It means nothing in a proof of a draw. */
LG_API lg_color lg_proof_prover(const lg_proof *proof);

/** False if the claim is about the game without the fifty-move rule. */
LG_API bool lg_proof_fifty_moves(const lg_proof *proof);

/**
 * Whether the claim holds. A false proof fails with LG_ERROR_ILLEGAL and a message that names the
 * position. It builds any tablebase that the proof needs and `tables` lacks; with NULL for
 * `tables`, such a proof fails with LG_ERROR_UNSUPPORTED. `cancel` may be NULL.
 *
 * The functions below need a proof that has been verified.
 */
LG_API bool lg_proof_verify(lg_proof *proof, struct lg_tables *tables, const lg_cancel *cancel,
                            lg_error *error);

/** The positions in which the prover moves or the tablebases take over. */
LG_API uint64_t lg_proof_size(const lg_proof *proof);

/**
 * The proof's move where the prover is to move, and elsewhere the most stubborn defence: the one
 * that lasts longest. LG_NO_MOVE outside the proof, at its end, or in an ending without `tables`.
 */
LG_API lg_move lg_proof_move(const lg_proof *proof, const lg_position *position,
                             struct lg_tables *tables);

/** Plays lg_proof_move() onto `game` for as long as there is one and the game goes on. */
LG_API bool lg_proof_play_out(const lg_proof *proof, lg_game *game, struct lg_tables *tables,
                              lg_error *error);

/** Writes the binary form, whole or not at all. */
LG_API bool lg_proof_save(const lg_proof *proof, const char *path, lg_error *error);

/** Writes the text form. */
LG_API bool lg_proof_write_text(const lg_proof *proof, FILE *stream, lg_error *error);

#endif
