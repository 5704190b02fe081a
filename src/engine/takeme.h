/* In Take Me the mover's choices are victims, not moves. */
#pragma once

#include "rules/bitboard.h"

/* Leaves one capture of each victim to stand for them all, and returns how many moves remain. */
static inline int keep_one_per_victim(const lg_position *position, lg_move *moves, int count)
{
    if (!lg_is_capture(position, moves[0]))
        return count;
    lg_bitboard seen = 0;
    int kept = 0;
    for (int i = 0; i < count; i++) {
        lg_square victim = lg_move_victim(position, moves[i]);
        if (!lg_has(seen, victim))
            moves[kept++] = moves[i];
        seen |= lg_bit(victim);
    }
    return kept;
}

/* A pawn's promotions on one square are listed together. Returns the index that follows them. */
static inline int end_of_capturer(const lg_move *moves, int count, int first)
{
    int end = first + 1;
    while (end < count && lg_move_from(moves[end]) == lg_move_from(moves[first]) &&
           lg_move_to(moves[end]) == lg_move_to(moves[first]))
        end++;
    return end;
}
