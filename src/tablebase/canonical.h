/*
 * A layout still holds some positions twice: twins can change places, and a leader on the long
 * diagonal has a mirror image. Files keep one of each, the canonical one.
 */
#pragma once

#include "tablebase/layout.h"

LG_INLINE bool lg_has_inner_twins(const lg_layout *layout)
{
    return lg_same_man(layout->man[layout->men - 2], layout->man[layout->men - 1]);
}

/* Numbers the first `count` men's squares: `leader` first, and other twins in rising order. */
LG_INLINE uint32_t lg_sorted_prefix(const lg_layout *layout, const lg_placement *at, int count,
                                    int leader, lg_symmetry symmetry)
{
    lg_square sorted[LG_TABLES_MAX_MEN];
    for (int i = 1; i < count; i++) {
        lg_square square = lg_square_mapped(symmetry, at->of[i == leader ? 0 : i]);
        int place = i;
        for (; place > 1 && lg_same_man(layout->man[place - 1], layout->man[i]); place--) {
            sorted[place] = lg_max(square, sorted[place - 1]);
            square = lg_min(square, sorted[place - 1]);
        }
        sorted[place] = square;
    }
    uint32_t prefix = layout->slot[at->of[leader]];
    for (int i = 1; i < count; i++)
        prefix = prefix << 6 | (uint32_t)sorted[i];
    return prefix;
}

/*
 * The least word that holds the same positions, and the symmetry that takes the last man there.
 * Inner twins take no part in the choice, so that they can change places within their tile.
 */
LG_INLINE uint32_t lg_canonical_word(const lg_layout *layout, const lg_placement *at,
                                     lg_symmetry *symmetry)
{
    int count = layout->men - 1 - lg_has_inner_twins(layout);
    uint32_t least = UINT32_MAX;
    *symmetry = 0;
    for (int leader = 0; leader < count && lg_same_man(layout->man[leader], layout->man[0]);
         leader++) {
        lg_symmetry way = layout->symmetry[at->of[leader]];
        for (int mirror = 0; mirror <= lg_has(layout->mirrored, at->of[leader]); mirror++) {
            uint32_t prefix = lg_sorted_prefix(layout, at, count, leader, way);
            *symmetry = prefix < least ? way : *symmetry;
            least = prefix < least ? prefix : least;
            way |= LG_FLIP_DIAGONAL;
        }
    }
    if (count == layout->men - 1)
        return least;
    return least << 6 | (uint32_t)lg_square_mapped(*symmetry, at->of[count]);
}

/* The index under which a position is stored. */
LG_INLINE uint32_t lg_canonical_index(const lg_layout *layout, const lg_placement *at)
{
    lg_symmetry symmetry;
    uint32_t word = lg_canonical_word(layout, at, &symmetry);
    uint32_t row = word & 63, bit = (uint32_t)lg_square_mapped(symmetry, at->of[layout->men - 1]);
    return lg_has_inner_twins(layout) && bit < row ? (word ^ row ^ bit) << 6 | row
                                                   : word << 6 | bit;
}

/* The canonical positions of a word. */
LG_INLINE lg_bitboard lg_canonical_positions(const lg_layout *layout, uint32_t word)
{
    lg_placement at = {{0}};
    lg_bitboard occupied, positions = lg_word_placement(layout, word, &at, &occupied);
    lg_symmetry symmetry;
    if (!positions || lg_canonical_word(layout, &at, &symmetry) != word)
        return 0;
    return lg_has_inner_twins(layout) ? positions & -lg_bit((lg_square)(word & 63)) : positions;
}
