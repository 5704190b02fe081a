/* A proof's main lines as PGN. */
#pragma once

#include <largesse/pgn.h>
#include <largesse/proof.h>

/*
 * The most stubborn defence is the main line. The others are variations, nested up to `nesting`
 * deep and longest first. With `tables`, lines go on through their endings.
 */
lg_pgn *lg_proof_to_pgn(const lg_proof *proof, struct lg_tables *tables, int nesting,
                        lg_error *error);

/* Adds legal moves after `parent`, and returns the first one's node (`parent` if there is none). */
lg_pgn_node *lg_pgn_add_line(lg_pgn *pgn, lg_pgn_node *parent, const lg_move *moves, int count,
                             lg_error *error);
