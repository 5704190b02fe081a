/** @file Positions as FEN, and moves as UCI writes them. */
#ifndef LARGESSE_FEN_H
#define LARGESSE_FEN_H

#include <largesse/position.h>

/** Buffer sizes, with the terminator. */
enum { LG_FEN_SIZE = 100, LG_UCI_SIZE = 6 };

/** Reads four to six fields, and checks their spelling only. */
LG_API bool lg_setup_from_fen(lg_setup *setup, const char *fen, lg_error *error);

/** Reads four to six fields into a checked position. */
LG_API bool lg_position_from_fen(lg_position *position, lg_rules rules, const char *fen,
                                 lg_error *error);

/** Writes all six fields and returns `fen`. */
LG_API char *lg_position_to_fen(const lg_position *position, char fen[LG_FEN_SIZE]);

/** Writes the four fields that leave the clocks out, and returns `fen`. */
LG_API char *lg_position_to_short_fen(const lg_position *position, char fen[LG_FEN_SIZE]);

/** Writes "e2e3", "a7a8k", or "0000" for a null move or none, and returns `uci`. */
LG_API char *lg_move_to_uci(lg_move move, char uci[LG_UCI_SIZE]);

/** Finds the legal move that is spelled exactly so. */
LG_API bool lg_move_from_uci(const lg_position *position, const char *uci, lg_move *move,
                             lg_error *error);

#endif
