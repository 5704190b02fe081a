/* Proofs and the book as JSON; docs/proofs.md and docs/book.md list the fields. */
#pragma once

#include "json/values.h"

#include <largesse/book.h>

/* {valid, root, variant, stalemate, claim, winner, size}; `fault` is NULL for a valid proof. */
json_t *proof_to_json(const lg_proof *proof, const lg_error *fault);

/*
 * A position of a verified win, for stepping through it: {fen, value, best, plies, moves}, each of
 * the moves being {uci, san, value, plies}. `tables` may be NULL.
 */
json_t *proof_position_to_json(const lg_proof *proof, const lg_position *position,
                               struct lg_tables *tables, lg_language language);

/*
 * {fen, best, moves} and the position's standing, each of the moves being {uci, san} and its own.
 * A standing is {value, status, published, proof_size, leads_on}. Proofs are counted up to
 * `size_limit` positions, which takes about a millisecond for each thousand.
 */
json_t *book_to_json(lg_book *book, const lg_position *position, uint64_t size_limit,
                     lg_language language);
