/* Shapes on the board that both evaluations of orthodox chess look for. */
#pragma once

#include "rules/bitboard.h"

#include <stdlib.h>

LG_INLINE int distance(lg_square a, lg_square b)
{
    return lg_max(abs(lg_file_of(a) - lg_file_of(b)), abs(lg_rank_of(a) - lg_rank_of(b)));
}

/* All the squares in front of these, as `color` moves. */
LG_INLINE lg_bitboard ahead_of(lg_color color, lg_bitboard set)
{
    set = lg_forward(color, set);
    for (int shift = 8; shift <= 32; shift *= 2)
        set |= color == LG_WHITE ? set << shift : set >> shift;
    return set;
}

LG_INLINE lg_bitboard files_of(lg_bitboard set)
{
    return set | ahead_of(LG_WHITE, set) | ahead_of(LG_BLACK, set);
}

LG_INLINE lg_bitboard beside(lg_bitboard set) { return lg_west(set) | lg_east(set); }

LG_INLINE lg_square king_of(const lg_position *position, lg_color color)
{
    return lg_first(lg_men(position, color, LG_KING));
}

LG_INLINE lg_bitboard passed_pawns(const lg_position *position, lg_color color)
{
    lg_bitboard pawns = lg_men(position, color, LG_PAWN);
    lg_bitboard stopped = ahead_of(!color, lg_men(position, !color, LG_PAWN));
    return pawns & ~(stopped | beside(stopped) | ahead_of(!color, pawns));
}

/* In pawns, by the usual count, without the pawns themselves. */
LG_INLINE int force_of(const lg_position *position, lg_color color)
{
    const lg_bitboard *by = position->by_piece, own = position->by_color[color];
    return 3 * lg_count(own & (by[LG_KNIGHT] | by[LG_BISHOP])) + 5 * lg_count(own & by[LG_ROOK]) +
           9 * lg_count(own & by[LG_QUEEN]);
}

/* The same, with one for each pawn. */
LG_INLINE int points_of(const lg_position *position, lg_color color)
{
    return force_of(position, color) + lg_count(lg_men(position, color, LG_PAWN));
}

/* With no pawn to promote, a lead of one minor piece seldom wins, and two knights cannot mate. */
LG_INLINE bool lacks_winning_force(const lg_position *position, lg_color color)
{
    if (lg_men(position, color, LG_PAWN))
        return false;
    int force = force_of(position, color);
    bool knights_only = force == 3 * lg_count(lg_men(position, color, LG_KNIGHT));
    return force - force_of(position, !color) <= 3 || (knights_only && force <= 6);
}

/* In centipawns. */
LG_INLINE int material_lead(const lg_position *position, lg_color color)
{
    return 110 * (force_of(position, color) - force_of(position, !color)) +
           100 * (lg_count(lg_men(position, color, LG_PAWN)) -
                  lg_count(lg_men(position, !color, LG_PAWN)));
}
