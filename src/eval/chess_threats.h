/* What a chess network sees of the threats to an army, present and one move away. */
#pragma once

#include "eval/chess_reach.h"

/* Which kinds of man, pawn to queen, are among these. */
LG_INLINE lg_bitboard kinds_among(const lg_position *position, lg_bitboard men)
{
    lg_bitboard kinds = 0;
    for (int piece = LG_PAWN; piece <= LG_QUEEN; piece++)
        kinds |= any(men & position->by_piece[piece]) << piece;
    return kinds;
}

LG_INLINE lg_bitboard threat_bits(const lg_position *position, lg_color color,
                                  const chess_reach *own, const chess_reach *enemy)
{
    lg_bitboard men = position->by_color[color], empty = ~lg_occupied(position);
    lg_bitboard pushes = lg_forward(!color, lg_men(position, !color, LG_PAWN)) & empty;
    pushes |= lg_forward(!color, pushes & lg_relative_rank(!color, 2)) & empty;
    pushes &= ~own->by[LG_PAWN] & (enemy->all | ~own->all);
    lg_bitboard pieces = ~position->by_piece[LG_PAWN], unsupported = ~own->by[LG_PAWN];
    lg_bitboard hanging = men & enemy->all & ~own->all & ~position->by_piece[LG_KING];
    const lg_bitboard troubles[] = {
        enemy->by[LG_PAWN],
        (enemy->by[LG_KNIGHT] | enemy->by[LG_BISHOP]) & (pieces | unsupported),
        enemy->by[LG_ROOK] & (position->by_piece[LG_QUEEN] | unsupported),
        hanging,
        enemy->twice & own->all & ~own->twice & unsupported,
        pieces & ~own->all,
        lg_attacked_by_pawns(!color, pushes) & pieces,
    };
    lg_bitboard bits = 0;
    for (int i = 0; i < LG_COUNT_OF(troubles); i++)
        bits |= kinds_among(position, troubles[i] & men) << 5 * i;
    return bits | count_bit(lg_count(hanging) - 1 + !hanging, 2) << 40;
}

/* Pieces that must move or be lost, and pieces that cannot move. */
LG_INLINE lg_bitboard trap_bits(const lg_position *position, lg_color color, const chess_reach *own,
                                const chess_reach *enemy)
{
    const lg_bitboard *by = position->by_piece;
    lg_bitboard pieces = position->by_color[color] & ~(by[LG_PAWN] | by[LG_KING]);
    lg_bitboard by_minors = enemy->by[LG_KNIGHT] | enemy->by[LG_BISHOP];
    lg_bitboard by_lesser = enemy->by[LG_PAWN] | (by_minors & lg_straight_sliders(position)) |
                            (enemy->by[LG_ROOK] & by[LG_QUEEN]);
    lg_bitboard struck = pieces & (by_lesser | (enemy->all & ~own->all));
    return kinds_among(position, struck & own->cornered) | count_bit(lg_count(struck), 3) << 5 |
           kinds_among(position, own->cornered & ~struck & ~lg_relative_rank(color, 0)) << 8;
}

/* Whether an enemy knight has a fork, a safe one, or a safe one with check. */
LG_INLINE lg_bitboard fork_bits(const lg_position *position, lg_color color, const chess_reach *own,
                                const chess_reach *enemy)
{
    const lg_bitboard *by = position->by_piece;
    lg_bitboard prizes = by[LG_KING] | lg_straight_sliders(position) | (by[LG_BISHOP] & ~own->all);
    lg_bitboard once = 0, twice = 0;
    LG_EACH_SQUARE (prize, prizes & position->by_color[color]) {
        twice |= once & lg_knight_attacks[prize];
        once |= lg_knight_attacks[prize];
    }
    lg_bitboard forks = twice & enemy->by[LG_KNIGHT] & ~position->by_color[!color];
    lg_bitboard safe = forks & ~own->all,
                checks = safe & lg_knight_attacks[king_of(position, color)];
    return count_bit((forks != 0) + (safe != 0) + (checks != 0), 3);
}

/* The men, of either side, that alone stand between a square and one of these sliders. */
LG_INLINE lg_bitboard screens_of(const lg_position *position, lg_square square,
                                 lg_bitboard diagonal, lg_bitboard straight)
{
    lg_bitboard screens = 0;
    LG_EACH_SQUARE (sniper, (lg_bishop_attacks(square, 0) & diagonal) |
                                (lg_rook_attacks(square, 0) & straight)) {
        lg_bitboard between = lg_between[square][sniper] & lg_occupied(position);
        screens |= lg_several(between) ? 0 : between;
    }
    return screens;
}

/* Discovered checks, pins to the king, and pinned pieces that can be won. */
LG_INLINE lg_bitboard pin_bits(const lg_position *position, lg_color color,
                               const chess_reach *enemy)
{
    lg_bitboard men = position->by_color[color], enemies = position->by_color[!color];
    lg_bitboard screens =
        screens_of(position, king_of(position, color), enemies & lg_diagonal_sliders(position),
                   enemies & lg_straight_sliders(position));
    lg_bitboard pinned_pieces = screens & men & ~position->by_piece[LG_PAWN];
    return kinds_among(position, screens & enemies) | kinds_among(position, screens & men) << 5 |
           any(pinned_pieces & enemy->twice) << 10 | any(pinned_pieces & enemy->by[LG_PAWN]) << 11;
}

/* The lesser pieces that can attack the queen, at once or by a discovery, or that pin to her. */
LG_INLINE lg_bitboard queen_bits(const lg_position *position, lg_color color,
                                 const chess_reach *own, const chess_reach *enemy)
{
    const lg_bitboard *by = position->by_piece;
    lg_bitboard men = position->by_color[color], enemies = position->by_color[!color];
    if (!(men & by[LG_QUEEN]))
        return 0;
    lg_square queen = lg_first(men & by[LG_QUEEN]);
    lg_bitboard occupied = men | enemies, backed = ~enemies & enemy->twice & ~own->twice;
    lg_bitboard screens =
        screens_of(position, queen, enemies & by[LG_BISHOP], enemies & by[LG_ROOK]);
    return any(lg_knight_attacks[queen] & enemy->by[LG_KNIGHT] & ~enemies & ~own->all) |
           any(lg_bishop_attacks(queen, occupied) & enemy->by[LG_BISHOP] & backed) << 1 |
           any(lg_rook_attacks(queen, occupied) & enemy->by[LG_ROOK] & backed) << 2 |
           kinds_among(position, screens & enemies) << 3 |
           kinds_among(position, screens & men) << 8;
}

/* What the enemy could do to this army with one quiet move. */
LG_INLINE lg_bitboard tactic_bits(const lg_position *position, lg_color color,
                                  const chess_reach *own, const chess_reach *enemy)
{
    return trap_bits(position, color, own, enemy) | fork_bits(position, color, own, enemy) << 13 |
           pin_bits(position, color, enemy) << 16 | queen_bits(position, color, own, enemy) << 28;
}
