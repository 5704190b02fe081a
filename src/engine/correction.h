/*
 * Correction history. The evaluation errs alike wherever the pawns, or one side's pieces, stand
 * alike. So the search keeps how far it has found each such pattern to be misjudged, and corrects
 * for that.
 */
#pragma once

#include "engine/ordering.h"

LG_INLINE size_t pattern_index(lg_bitboard first, lg_bitboard second)
{
    return lg_mix(first * UINT64_C(0x9E3779B97F4A7C15) + second) % PATTERN_SLOTS;
}

LG_INLINE void find_corrections(worker *self, const frame *node, int16_t *corrections[PATTERNS])
{
    const lg_position *position = &node->position;
    const lg_bitboard *by = position->by_piece;
    int16_t(*tables)[PATTERN_SLOTS] = self->histories.corrections[position->turn];
    for (int color = LG_WHITE; color <= LG_BLACK; color++) {
        lg_bitboard pieces = position->by_color[color] & ~by[LG_PAWN];
        corrections[color] =
            &tables[color][pattern_index(pieces, pieces & lg_straight_sliders(position))];
    }
    corrections[2] = &tables[2][pattern_index(lg_men(position, LG_WHITE, LG_PAWN),
                                              lg_men(position, LG_BLACK, LG_PAWN))];
    corrections[3] = &tables[3][pattern_index(node[-1].move, node[-2].move)];
}

LG_INLINE int correction_for(worker *self, const frame *node)
{
    int16_t *corrections[PATTERNS];
    find_corrections(self, node, corrections);
    return (*corrections[0] + *corrections[1] + *corrections[2] + *corrections[3]) / 160;
}

/* `surprise` is a search's score less the corrected evaluation. */
LG_INLINE void learn_correction(worker *self, const frame *node, int depth, int surprise)
{
    int16_t *corrections[PATTERNS];
    find_corrections(self, node, corrections);
    for (int i = 0; i < PATTERNS; i++)
        update_history(corrections[i],
                       lg_clamp(surprise * depth, -MAX_HISTORY / 4, MAX_HISTORY / 4));
}
