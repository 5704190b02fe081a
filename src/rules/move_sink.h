/*
 * Where generated moves go. The generators are written once over a sink; whether it lists moves or
 * only counts them is a constant after inlining, and counting takes whole sets at a time.
 */
#pragma once

#include "rules/play.h"

typedef struct move_sink {
    bool listing;
    lg_move *moves;
    int count;
} move_sink;

LG_INLINE void add_move(move_sink *sink, lg_square from, lg_square to, int kind)
{
    if (sink->listing)
        sink->moves[sink->count] = lg_move_of(from, to, kind);
    sink->count++;
}

LG_INLINE void add_moves(move_sink *sink, lg_square from, lg_bitboard targets)
{
    if (!sink->listing) {
        sink->count += lg_count(targets);
        return;
    }
    LG_EACH_SQUARE (to, targets)
        add_move(sink, from, to, LG_MOVE_PLAIN);
}

/* Pawn moves that all take the same `step`. */
LG_INLINE void add_pawn_moves(move_sink *sink, lg_variant variant, lg_bitboard targets, int step)
{
    lg_piece last = variant == LG_CHESS || variant == LG_CODRUS ? LG_QUEEN : LG_KING;
    if (LG_UNLIKELY(targets & LG_BACK_RANKS)) {
        LG_EACH_SQUARE (to, targets & LG_BACK_RANKS)
            for (int piece = last; piece >= LG_KNIGHT; piece--)
                add_move(sink, to - step, to, piece);
        targets &= ~LG_BACK_RANKS;
    }
    if (!sink->listing) {
        sink->count += lg_count(targets);
        return;
    }
    LG_EACH_SQUARE (to, targets)
        add_move(sink, to - step, to, LG_MOVE_PLAIN);
}

LG_INLINE void add_pawn_captures(move_sink *sink, lg_variant variant, lg_color us,
                                 lg_bitboard pawns, lg_bitboard victims)
{
    lg_bitboard ahead = lg_forward(us, pawns);
    add_pawn_moves(sink, variant, lg_west(ahead) & victims, lg_pawn_step(us) - 1);
    add_pawn_moves(sink, variant, lg_east(ahead) & victims, lg_pawn_step(us) + 1);
}

LG_INLINE void add_pawn_pushes(move_sink *sink, lg_variant variant, lg_color us, lg_bitboard pawns,
                               lg_bitboard empty, lg_bitboard allowed)
{
    lg_bitboard once = lg_forward(us, pawns) & empty;
    lg_bitboard twice = lg_forward(us, once & lg_relative_rank(us, 2)) & empty;
    add_pawn_moves(sink, variant, once & allowed, lg_pawn_step(us));
    add_pawn_moves(sink, variant, twice & allowed, 2 * lg_pawn_step(us));
}

LG_INLINE void add_en_passant(move_sink *sink, lg_variant variant, lg_color us,
                              const lg_position *position)
{
    lg_square passed = position->en_passant;
    if (LG_UNLIKELY(passed != LG_NO_SQUARE))
        LG_EACH_SQUARE (from, lg_en_passant_capturers(position, variant, us, passed))
            add_move(sink, from, passed, LG_MOVE_EN_PASSANT);
}

/* The king may not step on `attacked`. */
LG_INLINE void add_castling(move_sink *sink, lg_color us, const lg_position *position,
                            lg_bitboard attacked)
{
    const lg_bitboard f_and_g = 0x60, c_and_d = 0x0C, b_to_d = 0x0E;
    unsigned rights = position->castling >> 2 * us;
    lg_square king = lg_relative(us, 4);
    lg_bitboard occupied = lg_occupied(position) >> 56 * us;
    attacked >>= 56 * us;
    if (rights & LG_WHITE_SHORT && !((occupied | attacked) & f_and_g))
        add_move(sink, king, king + 2, LG_MOVE_CASTLE);
    if (rights & LG_WHITE_LONG && !(occupied & b_to_d) && !(attacked & c_and_d))
        add_move(sink, king, king - 2, LG_MOVE_CASTLE);
}

/* Knights and sliders among `men`. A queen moves once as a bishop and once as a rook. */
LG_INLINE void add_piece_moves(move_sink *sink, const lg_position *position, lg_bitboard men,
                               lg_bitboard targets)
{
    lg_bitboard occupied = lg_occupied(position);
    LG_EACH_SQUARE (from, men & position->by_piece[LG_KNIGHT])
        add_moves(sink, from, lg_knight_attacks[from] & targets);
    LG_EACH_SQUARE (from, men & lg_diagonal_sliders(position))
        add_moves(sink, from, lg_bishop_attacks(from, occupied) & targets);
    LG_EACH_SQUARE (from, men & lg_straight_sliders(position))
        add_moves(sink, from, lg_rook_attacks(from, occupied) & targets);
}
