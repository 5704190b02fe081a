/* Hands out a chess position's moves, the likeliest first. Each kind is ranked only when reached.
 */
#pragma once

#include "engine/exchange.h"
#include "engine/ordering.h"

typedef enum { PICKING_HINT, PICKING_GAINS, PICKING_QUIETS, PICKING_LOSSES } picking_stage;

/* The list holds the noisy moves and then the quiet ones. Noisy ones that lose move to its front.
 */
typedef struct picker {
    picking_stage stage; /* of the move last given */
    bool skips_quiets;
    lg_move hint;
    lg_bitboard attacked; /* by the other side; known once `threats_to()` has run */
    int rank;             /* of the move last given, if it is quiet */
    int next, total, losses;
    ranked_moves list;
} picker;

LG_INLINE bool is_noisy(const lg_position *position, lg_move move)
{
    return lg_is_capture(position, move) || lg_move_promotion(move) == LG_QUEEN;
}

/* `list.moves` must already hold `count` legal moves. The hint counts only if it is among them. */
LG_INLINE void picker_begin(picker *self, int count, lg_move hint)
{
    self->stage = PICKING_HINT;
    self->skips_quiets = false;
    self->hint = LG_NO_MOVE;
    self->attacked = 0;
    self->rank = self->next = self->losses = 0;
    self->total = count;
    for (int i = 0; hint && i < count; i++)
        if (self->list.moves[i] == hint) {
            self->hint = hint;
            self->list.moves[i] = self->list.moves[--self->total];
            break;
        }
}

LG_INLINE lg_bitboard threats_to(picker *self, const lg_position *position)
{
    if (!self->attacked)
        self->attacked = lg_attacked_by(position, !position->turn, lg_occupied(position));
    return self->attacked;
}

LG_INLINE void rank_noisy_moves(picker *self, worker *searcher, const lg_position *position)
{
    ranked_moves *list = &self->list;
    list->count = 0;
    for (int i = 0; i < self->total; i++) {
        lg_move move = list->moves[i];
        if (!is_noisy(position, move))
            continue;
        int gain = lg_exchange_worth(lg_piece_at(position, lg_move_to(move))) +
                   lg_exchange_worth(lg_move_promotion(move));
        list->moves[i] = list->moves[list->count];
        list->moves[list->count] = move;
        list->ranks[list->count++] = 16 * gain + *capture_history(searcher, position, move);
    }
}

LG_INLINE void rank_quiet_moves(picker *self, worker *searcher, const frame *node)
{
    enum { PAWN_THREAT = 8000 };
    const lg_position *position = &node->position;
    lg_color them = !position->turn;
    lg_bitboard attacked = threats_to(self, position);
    lg_bitboard harried = lg_attacked_by_pawns(them, lg_men(position, them, LG_PAWN));
    ranked_moves *list = &self->list;
    for (; list->count < self->total; list->count++) {
        lg_move move = list->moves[list->count];
        int rank = quiet_history(searcher, node, attacked, move);
        if (!lg_has(position->by_piece[LG_PAWN], lg_move_from(move)))
            rank += PAWN_THREAT *
                    (lg_has(harried, lg_move_from(move)) - lg_has(harried, lg_move_to(move)));
        list->ranks[list->count] = move == node->killer ? RANK_KILLER : rank;
    }
}

/* LG_NO_MOVE when none is left. */
LG_INLINE lg_move picker_next(picker *self, worker *searcher, const frame *node)
{
    ranked_moves *list = &self->list;
    if (self->stage == PICKING_HINT) {
        lg_move hint = self->hint;
        self->hint = LG_NO_MOVE;
        if (hint)
            return hint;
        rank_noisy_moves(self, searcher, &node->position);
        self->stage = PICKING_GAINS;
    }
    if (self->stage == PICKING_GAINS) {
        while (self->next < list->count) {
            lg_move move = pick_move(list, self->next++);
            if (lg_exchange_reaches(&node->position, move, -30))
                return move;
            list->moves[self->losses++] = move;
        }
        if (!self->skips_quiets)
            rank_quiet_moves(self, searcher, node);
        self->stage = PICKING_QUIETS;
    }
    if (self->stage == PICKING_QUIETS) {
        if (!self->skips_quiets && self->next < list->count) {
            lg_move move = pick_move(list, self->next);
            self->rank = list->ranks[self->next++];
            return move;
        }
        self->rank = self->next = 0;
        self->stage = PICKING_LOSSES;
    }
    return self->next < self->losses ? list->moves[self->next++] : LG_NO_MOVE;
}
