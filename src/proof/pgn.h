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
