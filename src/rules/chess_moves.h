/* The legal moves of orthodox chess, generated directly: no move is made to test it. */
#pragma once

#include "rules/move_sink.h"

/* The men of `us` that alone stand between their king and an enemy slider. */
LG_INLINE lg_bitboard pinned_men(const lg_position *position, lg_color us, lg_square king)
{
    lg_bitboard enemies = position->by_color[!us], pinned = 0;
    lg_bitboard snipers = (lg_bishop_attacks(king, enemies) & lg_diagonal_sliders(position)) |
                          (lg_rook_attacks(king, enemies) & lg_straight_sliders(position));
    LG_EACH_SQUARE (sniper, snipers & enemies) {
        lg_bitboard shield = lg_between[king][sniper] & position->by_color[us];
        pinned |= lg_several(shield) ? 0 : shield;
    }
    return pinned;
}

/* The moves of `men`, the king apart, that end on `allowed`. */
LG_INLINE void add_chess_moves(move_sink *sink, lg_color us, bool captures_only,
                               const lg_position *position, lg_bitboard men, lg_bitboard allowed)
{
    lg_bitboard enemies = position->by_color[!us], empty = ~lg_occupied(position);
    lg_bitboard pawns = men & position->by_piece[LG_PAWN];
    add_pawn_captures(sink, LG_CHESS, us, pawns, enemies & allowed);
    add_pawn_pushes(sink, LG_CHESS, us, pawns, empty,
                    captures_only ? allowed & LG_BACK_RANKS : allowed);
    add_piece_moves(sink, position, men, allowed & (captures_only ? enemies : enemies | empty));
}

LG_INLINE void add_chess960_castling(move_sink *sink, lg_color us, const lg_position *position,
                                     lg_square king, lg_bitboard attacked)
{
    LG_EACH_SQUARE (side, position->castling >> 2 * us & 3) {
        lg_square rook = lg_castling_rook(position, us, !side);
        lg_square king_to = lg_castled_king(us, !side), rook_to = lg_castled_rook(us, !side);
        lg_bitboard walk = lg_between[king][king_to] | lg_bit(king_to);
        lg_bitboard others = lg_occupied(position) ^ lg_bit(king) ^ lg_bit(rook);
        /* The rook may have been shielding the king's new square. */
        if (!(others & (walk | lg_between[rook][rook_to] | lg_bit(rook_to))) &&
            !(attacked & walk) && !lg_attackers(position, !us, king_to, others | lg_bit(rook_to)))
            add_move(sink, king, rook, LG_MOVE_CASTLE);
    }
}

LG_INLINE int chess_moves(move_sink sink, lg_color us, bool captures_only,
                          const lg_position *position)
{
    lg_bitboard own = position->by_color[us], occupied = lg_occupied(position);
    lg_square king = lg_first(own & position->by_piece[LG_KING]);
    lg_bitboard attacked = lg_attacked_by(position, !us, occupied ^ lg_bit(king));
    lg_bitboard steps = captures_only ? position->by_color[!us] : ~own;
    add_moves(&sink, king, lg_king_attacks[king] & steps & ~attacked);

    lg_bitboard allowed = ~(lg_bitboard)0;
    if (LG_UNLIKELY(lg_has(attacked, king))) {
        lg_bitboard checkers = lg_attackers(position, !us, king, occupied);
        if (lg_several(checkers))
            return sink.count;
        allowed = checkers | lg_between[king][lg_first(checkers)];
    } else if (!captures_only && LG_UNLIKELY(position->chess960)) {
        add_chess960_castling(&sink, us, position, king, attacked);
    } else if (!captures_only) {
        add_castling(&sink, us, position, attacked);
    }

    lg_bitboard pinned = pinned_men(position, us, king);
    add_chess_moves(&sink, us, captures_only, position, own & ~pinned, allowed);
    LG_EACH_SQUARE (from, pinned)
        add_chess_moves(&sink, us, captures_only, position, lg_bit(from),
                        allowed & lg_ray_through[king][from]);
    add_en_passant(&sink, LG_CHESS, us, position);
    return sink.count;
}
