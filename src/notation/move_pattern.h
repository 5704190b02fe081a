/* What a written move says, before any position is consulted. */
#pragma once

#include <largesse/san.h>

typedef enum lg_castling_side {
    LG_NO_CASTLING,
    LG_CASTLES_SHORT,
    LG_CASTLES_LONG
} lg_castling_side;

typedef struct lg_move_pattern {
    lg_castling_side castling;
    lg_piece piece;       /* LG_NO_PIECE when the origin square alone names it */
    lg_bitboard from, to; /* the squares that fit */
    lg_piece promotion;
} lg_move_pattern;

/* How to take a letter whose case is wrong: "bc4" is a pawn's move as written, or a bishop's. */
typedef enum lg_spelling { LG_AS_WRITTEN, LG_SMALL_PIECE_LETTER, LG_ALL_CAPITALS } lg_spelling;

bool lg_parse_move(const char *text, lg_language language, lg_spelling spelling,
                   lg_move_pattern *pattern);

/* "--", "Z0", "0000" or "@@@@". */
bool lg_is_null_move_text(const char *text);

/* Whether it has the shape of a move in any language. */
bool lg_looks_like_move(const char *text);
