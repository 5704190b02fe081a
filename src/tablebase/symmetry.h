/* The eight symmetries of the board. */
#pragma once

#include "rules/bitboard.h"

/* The flips are done first, and are bits that XOR with a square. */
typedef unsigned lg_symmetry;
enum { LG_FLIP_FILES = 7, LG_FLIP_RANKS = 56, LG_FLIP_DIAGONAL = 64 };

LG_INLINE lg_square lg_square_transposed(lg_square square)
{
    return (square >> 3 | square << 3) & 63;
}

LG_INLINE lg_square lg_square_mapped(lg_symmetry symmetry, lg_square square)
{
    square ^= (int)symmetry & 63;
    return symmetry & LG_FLIP_DIAGONAL ? lg_square_transposed(square) : square;
}

/* Exchanges the bits of `mask` with those `distance` above them. */
LG_INLINE lg_bitboard lg_swap_bits(lg_bitboard set, lg_bitboard mask, int distance)
{
    lg_bitboard differing = (set ^ set >> distance) & mask;
    return set ^ differing ^ differing << distance;
}

LG_INLINE lg_bitboard lg_files_flipped(lg_bitboard set)
{
    set = lg_swap_bits(set, 0x5555555555555555, 1);
    set = lg_swap_bits(set, 0x3333333333333333, 2);
    return lg_swap_bits(set, 0x0F0F0F0F0F0F0F0F, 4);
}

LG_INLINE lg_bitboard lg_diagonal_flipped(lg_bitboard set)
{
    set = lg_swap_bits(set, 0x00AA00AA00AA00AA, 7);
    set = lg_swap_bits(set, 0x0000CCCC0000CCCC, 14);
    return lg_swap_bits(set, 0x00000000F0F0F0F0, 28);
}

/* Replaces each set with the squares that the symmetry maps into it. */
LG_INLINE void lg_sets_unmap(lg_symmetry symmetry, lg_bitboard *sets, int count)
{
    if (symmetry & LG_FLIP_DIAGONAL)
        for (int i = 0; i < count; i++)
            sets[i] = lg_diagonal_flipped(sets[i]);
    if (symmetry & LG_FLIP_RANKS)
        for (int i = 0; i < count; i++)
            sets[i] = __builtin_bswap64(sets[i]);
    if (symmetry & LG_FLIP_FILES)
        for (int i = 0; i < count; i++)
            sets[i] = lg_files_flipped(sets[i]);
}
