/* Making a move: one body, for callers that pass the variant as a constant. */
#pragma once

#include "rules/attacks.h"
#include "rules/keys.h"
#include "rules/variant.h"

/* The rights that end when a man leaves, or is taken on, any of these squares. */
LG_INLINE unsigned lg_castling_lost(lg_bitboard touched)
{
    const lg_bitboard king_and_h_rook = 0x90, king_and_a_rook = 0x11;
    return (touched & king_and_h_rook ? LG_WHITE_SHORT : 0) |
           (touched & king_and_a_rook ? LG_WHITE_LONG : 0) |
           (touched & king_and_h_rook << 56 ? LG_BLACK_SHORT : 0) |
           (touched & king_and_a_rook << 56 ? LG_BLACK_LONG : 0);
}

/* The same in any position, before the side to move touches them. */
LG_INLINE unsigned lg_castling_lost_in(const lg_position *position, lg_variant variant,
                                       lg_bitboard touched)
{
    if (variant != LG_CHESS || LG_LIKELY(!position->chess960))
        return lg_castling_lost(touched);
    unsigned lost = 0;
    for (int right = 0; right < 4; right++)
        if (touched &
            (lg_bit(position->castling_rooks[right]) | lg_men(position, right / 2, LG_KING)))
            lost |= 1U << right;
    return lost;
}

/* Where the king and the rook end, wherever they began. */
LG_INLINE lg_square lg_castled_king(lg_color color, bool is_short)
{
    return lg_relative(color, is_short ? 6 : 2);
}
LG_INLINE lg_square lg_castled_rook(lg_color color, bool is_short)
{
    return lg_relative(color, is_short ? 5 : 3);
}

LG_INLINE lg_square lg_castling_rook(const lg_position *position, lg_color color, bool is_short)
{
    return position->chess960 ? position->castling_rooks[2 * color + !is_short]
                              : lg_relative(color, is_short ? 7 : 0);
}

/* The pawns of `us` that may capture en passant on `passed`. */
LG_INLINE lg_bitboard lg_en_passant_capturers(const lg_position *position, lg_variant variant,
                                              lg_color us, lg_square passed)
{
    lg_bitboard pawns = lg_pawn_attacks[!us][passed] & lg_men(position, us, LG_PAWN);
    if (variant != LG_CHESS)
        return pawns;
    lg_bitboard victim = lg_bit(passed ^ 8);
    LG_EACH_SQUARE (from, pawns) {
        lg_bitboard after = lg_occupied(position) ^ lg_bit(from) ^ victim ^ lg_bit(passed);
        if (lg_attackers(position, !us, lg_first(lg_men(position, us, LG_KING)), after) & ~victim)
            pawns ^= lg_bit(from);
    }
    return pawns;
}

LG_INLINE void lg_toggle_man(lg_position *position, lg_color color, lg_piece piece,
                             lg_square square)
{
    position->by_piece[piece] ^= lg_bit(square);
    position->by_color[color] ^= lg_bit(square);
    position->key ^= lg_man_keys[color][piece][square];
}

/* Gives the turn away. The clocks stop at their limit and never wrap. */
LG_INLINE void lg_pass_turn(lg_position *position, lg_color us)
{
    position->key ^= LG_BLACK_TO_MOVE_KEY ^ lg_en_passant_keys[position->en_passant];
    position->en_passant = LG_NO_SQUARE;
    position->turn = !us;
    position->halfmove_clock += position->halfmove_clock < UINT16_MAX;
    position->fullmove_number += us & (position->fullmove_number < UINT16_MAX);
}

/* Writes the position after a legal move to `next`, which must not be `position`. */
LG_INLINE void lg_play_as(lg_variant variant, const lg_position *restrict position, lg_move move,
                          lg_position *restrict next)
{
    lg_color us = position->turn;
    lg_square from = lg_move_from(move), to = lg_move_to(move);
    lg_piece mover = lg_man_on(position, from), arrival = mover;
    int kind = lg_move_kind(move);

    *next = *position;
    lg_pass_turn(next, us);
    if (lg_has(position->by_color[!us], to)) {
        lg_toggle_man(next, !us, lg_man_on(position, to), to);
        next->halfmove_clock = 0;
    }
    if (LG_UNLIKELY(kind != LG_MOVE_PLAIN)) {
        if (kind == LG_MOVE_EN_PASSANT) {
            lg_toggle_man(next, !us, LG_PAWN, to ^ 8);
        } else if (kind == LG_MOVE_CASTLE) {
            bool is_short = to > from;
            lg_toggle_man(next, us, LG_ROOK, lg_castling_rook(position, us, is_short));
            lg_toggle_man(next, us, LG_ROOK, lg_castled_rook(us, is_short));
            to = lg_castled_king(us, is_short);
        } else {
            arrival = (lg_piece)kind;
        }
    }
    lg_toggle_man(next, us, mover, from);
    lg_toggle_man(next, us, arrival, to);

    if (mover == LG_PAWN) {
        next->halfmove_clock = 0;
        if ((from ^ to) == 16 && lg_en_passant_capturers(next, variant, !us, to ^ 8)) {
            next->en_passant = (uint8_t)(to ^ 8);
            next->key ^= lg_en_passant_keys[to ^ 8];
        }
    }
    if (lg_has_castling(variant) && position->castling) {
        next->castling &=
            (uint8_t)~lg_castling_lost_in(position, variant, lg_bit(from) | lg_bit(to));
        next->key ^= lg_castling_keys[position->castling] ^ lg_castling_keys[next->castling];
    }
}
