/* What a chess network sees of a king: its shelter, and the attack on it. */
#pragma once

#include "eval/chess_reach.h"

LG_INLINE lg_bitboard turned_for(lg_color color, lg_bitboard set)
{
    return color == LG_WHITE ? set : __builtin_bswap64(set);
}

/* Five ranks of three files, from the king's own rank forward, in reading order from the centre. */
LG_INLINE lg_bitboard before_king(lg_color color, lg_square king, lg_bitboard set)
{
    const lg_bitboard file = UINT64_C(0x0101010101);
    int corner = lg_rank_of(lg_relative(color, king)) * 8 + lg_clamp(lg_file_of(king), 1, 6) - 1;
    lg_bitboard window = turned_for(color, set) >> corner;
    int inner = lg_file_of(king) < 4 ? 2 : 0;
    return (window >> inner & file) | (window & file << 1) | (window >> (2 - inner) & file) << 2;
}

LG_INLINE lg_bitboard shelter_bits(const lg_position *position, lg_color color)
{
    lg_square king = king_of(position, color);
    return before_king(color, king, lg_men(position, color, LG_PAWN)) |
           before_king(color, king, lg_men(position, !color, LG_PAWN)) << 3;
}

LG_INLINE lg_bitboard danger_bits(const lg_position *position, lg_color color,
                                  const chess_reach *own, const chess_reach *enemy)
{
    lg_square king = king_of(position, color);
    lg_bitboard occupied = lg_occupied(position), ring = own->by[LG_KING];
    lg_bitboard weak = enemy->all & ~own->twice & (~own->all | ring | own->by[LG_QUEEN]);
    lg_bitboard open = ~position->by_color[!color];
    lg_bitboard safe = open & (~own->all | (weak & enemy->twice));
    lg_bitboard diagonal = lg_bishop_attacks(king, occupied);
    lg_bitboard straight = lg_rook_attacks(king, occupied);
    const lg_bitboard checks[] = {lg_knight_attacks[king] & enemy->by[LG_KNIGHT],
                                  diagonal & enemy->by[LG_BISHOP], straight & enemy->by[LG_ROOK],
                                  (diagonal | straight) & enemy->by[LG_QUEEN]};
    lg_bitboard bits = 0;
    for (int i = 0; i < LG_COUNT_OF(checks); i++)
        bits |= count_bit(((checks[i] & open) != 0) + ((checks[i] & safe) != 0) +
                              lg_several(checks[i] & safe),
                          3)
                << 3 * i;
    lg_bitboard touches = checks[3] & safe & ring;
    return bits | any(touches) << 12 | count_bit(enemy->king_attackers, 5) << 13 |
           count_bit(lg_count(ring & weak), 5) << 18 |
           count_bit(lg_count(ring & enemy->all), 6) << 23 |
           count_bit(lg_count(ring & enemy->twice), 4) << 29 |
           lg_bit(33 + lg_min(lg_count(ring & ~enemy->all & ~position->by_color[color]), 5)) |
           count_bit(lg_count(diagonal | straight) / 4, 6) << 39;
}
