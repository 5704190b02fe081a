/* What a search has found, in the terms that protocols and commands report it. */
#pragma once

#include <largesse/engine.h>

#include <stdio.h>

/* The whole moves to a forced end: above 0 for a win, below for a loss, and 0 if none is seen. */
int moves_to_mate(const lg_score *score);

/* For a position with no legal move. */
lg_score score_of_finished_game(const lg_position *position);

/* Prints " e2e3 b7b5". */
void print_uci_moves(FILE *stream, const lg_line *line);
