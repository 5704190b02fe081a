/* A game's result, which its Result tag, its movetext and its last position may each give. */
#pragma once

#include <largesse/pgn.h>

/* LG_ONGOING if the tag is absent, or gives no win or draw. */
lg_result lg_pgn_tagged_result(const lg_pgn *pgn);

/* False if they disagree, or if the tag says what no record can hold; `doubt` then tells how. */
bool lg_pgn_check_result(const lg_pgn *pgn, lg_error *doubt);
