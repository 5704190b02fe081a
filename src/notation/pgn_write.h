/* The two halves of a written game. */
#pragma once

#include <largesse/pgn.h>

void lg_pgn_write_tags(const lg_pgn *pgn, lg_language language, FILE *stream);
void lg_pgn_write_moves(const lg_pgn *pgn, lg_language language, FILE *stream);
