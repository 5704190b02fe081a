/* Sets of squares, and the men of a position as such sets. */
#pragma once

#include "base/compiler.h"

#include <largesse/position.h>

#define LG_FILE_A UINT64_C(0x0101010101010101)
#define LG_FILE_H (LG_FILE_A << 7)
#define LG_RANK_1 UINT64_C(0xFF)
#define LG_RANK_8 (LG_RANK_1 << 56)
#define LG_BACK_RANKS (LG_RANK_1 | LG_RANK_8)
#define LG_DARK_SQUARES UINT64_C(0xAA55AA55AA55AA55)

LG_INLINE lg_bitboard lg_bit(lg_square square) { return (lg_bitboard)1 << square; }
LG_INLINE bool lg_has(lg_bitboard set, lg_square square) { return set >> square & 1; }
LG_INLINE int lg_count(lg_bitboard set) { return __builtin_popcountll(set); }
LG_INLINE bool lg_several(lg_bitboard set) { return set & (set - 1); }

/* The set must not be empty. */
LG_INLINE lg_square lg_first(lg_bitboard set) { return __builtin_ctzll(set); }

/* Declares `square` and runs the loop's body for each member of `set`, lowest first. */
#define LG_EACH_SQUARE(square, set)                                                                \
    for (lg_bitboard rest_##square = (set), square;                                                \
         rest_##square && ((square) = (lg_bitboard)lg_first(rest_##square), true);                 \
         rest_##square &= rest_##square - 1)

/* The square as `color` sees it from its own side of the board. */
LG_INLINE lg_square lg_relative(lg_color color, lg_square square) { return square ^ color * 56; }

/* `rank` counts from 0 at `color`'s own back rank. */
LG_INLINE lg_bitboard lg_relative_rank(lg_color color, int rank)
{
    return LG_RANK_1 << lg_relative(color, rank * 8);
}

LG_INLINE int lg_pawn_step(lg_color color) { return color == LG_WHITE ? 8 : -8; }
LG_INLINE lg_bitboard lg_west(lg_bitboard set) { return (set & ~LG_FILE_A) >> 1; }
LG_INLINE lg_bitboard lg_east(lg_bitboard set) { return (set & ~LG_FILE_H) << 1; }

LG_INLINE lg_bitboard lg_forward(lg_color color, lg_bitboard set)
{
    return color == LG_WHITE ? set << 8 : set >> 8;
}

LG_INLINE lg_bitboard lg_attacked_by_pawns(lg_color color, lg_bitboard pawns)
{
    return lg_forward(color, lg_west(pawns) | lg_east(pawns));
}

LG_INLINE lg_bitboard lg_occupied(const lg_position *position)
{
    return position->by_color[LG_WHITE] | position->by_color[LG_BLACK];
}

LG_INLINE int lg_count_men(const lg_position *position) { return lg_count(lg_occupied(position)); }

LG_INLINE lg_bitboard lg_men(const lg_position *position, lg_color color, lg_piece piece)
{
    return position->by_color[color] & position->by_piece[piece];
}

LG_INLINE lg_bitboard lg_diagonal_sliders(const lg_position *position)
{
    return position->by_piece[LG_BISHOP] | position->by_piece[LG_QUEEN];
}

LG_INLINE lg_bitboard lg_straight_sliders(const lg_position *position)
{
    return position->by_piece[LG_ROOK] | position->by_piece[LG_QUEEN];
}

/* The man on a square that is known to be occupied: its number bit by bit, with no branch. */
LG_INLINE lg_piece lg_man_on(const lg_position *position, lg_square square)
{
    const lg_bitboard *by = position->by_piece;
    return (lg_piece)(lg_has(by[LG_KNIGHT] | by[LG_ROOK] | by[LG_KING], square) |
                      lg_has(by[LG_BISHOP] | by[LG_ROOK], square) << 1 |
                      lg_has(by[LG_QUEEN] | by[LG_KING], square) << 2);
}

/* Whether a legal move captures. */
LG_INLINE bool lg_is_capture(const lg_position *position, lg_move move)
{
    return lg_has(position->by_color[!position->turn], lg_move_to(move)) ||
           lg_move_kind(move) == LG_MOVE_EN_PASSANT;
}
