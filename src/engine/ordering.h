/* Move ordering, and the history heuristics behind it. */
#pragma once

#include "engine/search.h"

enum { MAX_HISTORY = 8192, RANK_FIRST = 1 << 30, RANK_KILLER = 1 << 20 };

typedef struct ranked_moves {
    int count;
    lg_move moves[LG_MAX_MOVES];
    int ranks[LG_MAX_MOVES];
} ranked_moves;

/* Brings the best of the moves from `index` on to that place. Most nodes need only the first few.
 */
LG_INLINE lg_move pick_move(ranked_moves *list, int index)
{
    int best = index, best_rank = list->ranks[index];
    for (int i = index + 1; i < list->count; i++) {
        best = list->ranks[i] > best_rank ? i : best;
        best_rank = lg_max(list->ranks[i], best_rank);
    }
    lg_move move = list->moves[best];
    list->moves[best] = list->moves[index];
    list->ranks[best] = list->ranks[index];
    list->moves[index] = move;
    list->ranks[index] = best_rank;
    return move;
}

enum { QUIET_HISTORIES = 4 };

/* The counters that speak of a quiet move. `attacked` is what the other side attacks. */
LG_INLINE void find_quiet_histories(worker *self, const frame *node, lg_bitboard attacked,
                                    lg_move move, int16_t *counters[QUIET_HISTORIES])
{
    lg_color us = node->position.turn;
    lg_piece man = lg_man_on(&node->position, lg_move_from(move));
    lg_square to = lg_move_to(move);
    counters[0] = &self->histories.by_target[us][lg_has(attacked, to)][man][to];
    counters[1] = &self->histories.butterfly[us][move & 0xFFF];
    counters[2] = &(*node[-1].continuation)[man][to];
    counters[3] = &(*node[-2].continuation)[man][to];
}

LG_INLINE int quiet_history(worker *self, const frame *node, lg_bitboard attacked, lg_move move)
{
    int16_t *counters[QUIET_HISTORIES];
    find_quiet_histories(self, node, attacked, move, counters);
    return *counters[0] + *counters[1] + *counters[2] + *counters[3];
}

/* An empty destination (en passant, or a promotion) counts as a pawn. */
LG_INLINE int16_t *capture_history(worker *self, const lg_position *position, lg_move move)
{
    lg_square to = lg_move_to(move);
    return &self->histories.captures[position->turn][lg_man_on(position, to)]
                                    [lg_man_on(position, lg_move_from(move))][to];
}

/* History gravity: the nearer a counter is to its limit, the less it moves that way. */
LG_INLINE void update_history(int16_t *counter, int bonus)
{
    *counter = (int16_t)(*counter + bonus - *counter * abs(bonus) / MAX_HISTORY);
}

LG_INLINE void update_quiet_history(worker *self, const frame *node, lg_bitboard attacked,
                                    lg_move move, int bonus)
{
    int16_t *counters[QUIET_HISTORIES];
    find_quiet_histories(self, node, attacked, move, counters);
    for (int i = 0; i < QUIET_HISTORIES; i++)
        update_history(counters[i], bonus);
}
