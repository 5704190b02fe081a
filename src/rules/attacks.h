/*
 * The squares that each man attacks. Sliders use magic multiplication, or PEXT in a file that is
 * compiled for BMI2 and defines LG_USE_PEXT first. generate_tables.py writes the tables.
 */
#pragma once

#include "rules/bitboard.h"

#ifdef LG_USE_PEXT
#include <immintrin.h>
#endif

typedef struct lg_slider {
    lg_bitboard blockers; /* the squares on which a man can cut a ray short */
    uint64_t magic;
    uint32_t offset;
    uint32_t shift;
} lg_slider;

/* Hidden, so that position-independent code reaches them without an indirection. */
#pragma GCC visibility push(hidden)
extern const lg_slider lg_bishop_sliders[64], lg_rook_sliders[64];
extern const lg_bitboard lg_attacks_by_pext[], lg_attacks_by_magic[];
extern const lg_bitboard lg_pawn_attacks[2][64], lg_knight_attacks[64], lg_king_attacks[64];

/* Both are empty unless the two squares share a line. The ray runs on to the board's edge. */
extern const lg_bitboard lg_between[64][64], lg_ray_through[64][64];
#pragma GCC visibility pop

LG_INLINE lg_bitboard lg_slide(const lg_slider *slider, lg_bitboard occupied)
{
#ifdef LG_USE_PEXT
    return lg_attacks_by_pext[slider->offset + _pext_u64(occupied, slider->blockers)];
#else
    return lg_attacks_by_magic[slider->offset +
                               ((occupied & slider->blockers) * slider->magic >> slider->shift)];
#endif
}

LG_INLINE lg_bitboard lg_bishop_attacks(lg_square square, lg_bitboard occupied)
{
    return lg_slide(&lg_bishop_sliders[square], occupied);
}

LG_INLINE lg_bitboard lg_rook_attacks(lg_square square, lg_bitboard occupied)
{
    return lg_slide(&lg_rook_sliders[square], occupied);
}

/* For any man but a pawn. */
LG_INLINE lg_bitboard lg_piece_attacks(lg_piece piece, lg_square square, lg_bitboard occupied)
{
    switch (piece) {
    case LG_KNIGHT: return lg_knight_attacks[square];
    case LG_BISHOP: return lg_bishop_attacks(square, occupied);
    case LG_ROOK: return lg_rook_attacks(square, occupied);
    case LG_QUEEN: return lg_bishop_attacks(square, occupied) | lg_rook_attacks(square, occupied);
    default: return lg_king_attacks[square];
    }
}

LG_INLINE lg_bitboard lg_man_attacks(lg_color color, lg_piece piece, lg_square square,
                                     lg_bitboard occupied)
{
    return piece == LG_PAWN ? lg_pawn_attacks[color][square]
                            : lg_piece_attacks(piece, square, occupied);
}

/* The men of `color` that attack a square, with sliders blocked by `occupied`. */
LG_INLINE lg_bitboard lg_attackers(const lg_position *position, lg_color color, lg_square square,
                                   lg_bitboard occupied)
{
    return position->by_color[color] &
           ((lg_pawn_attacks[!color][square] & position->by_piece[LG_PAWN]) |
            (lg_knight_attacks[square] & position->by_piece[LG_KNIGHT]) |
            (lg_king_attacks[square] & position->by_piece[LG_KING]) |
            (lg_bishop_attacks(square, occupied) & lg_diagonal_sliders(position)) |
            (lg_rook_attacks(square, occupied) & lg_straight_sliders(position)));
}

/* Every square that `color` attacks, with sliders blocked by `occupied`. */
LG_INLINE lg_bitboard lg_attacked_by(const lg_position *position, lg_color color,
                                     lg_bitboard occupied)
{
    lg_bitboard own = position->by_color[color];
    lg_bitboard attacked = lg_attacked_by_pawns(color, own & position->by_piece[LG_PAWN]);
    LG_EACH_SQUARE (from, own & position->by_piece[LG_KNIGHT])
        attacked |= lg_knight_attacks[from];
    LG_EACH_SQUARE (from, own & position->by_piece[LG_KING])
        attacked |= lg_king_attacks[from];
    LG_EACH_SQUARE (from, own & lg_diagonal_sliders(position))
        attacked |= lg_bishop_attacks(from, occupied);
    LG_EACH_SQUARE (from, own & lg_straight_sliders(position))
        attacked |= lg_rook_attacks(from, occupied);
    return attacked;
}

/* Orthodox chess: the men that check the side to move. */
LG_INLINE lg_bitboard lg_checkers(const lg_position *position)
{
    lg_square king = lg_first(lg_men(position, position->turn, LG_KING));
    return lg_attackers(position, !position->turn, king, lg_occupied(position));
}
