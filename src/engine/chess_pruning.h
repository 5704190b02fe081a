/* Ways to settle a chess node without a full search of its moves. */
#pragma once

#include "engine/chess_quiescence.h"
#include "rules/play.h"

enum { ZUGZWANG_DEPTH = 8 };

static frame *pass(worker *self, frame *node)
{
    node->move = LG_NULL_MOVE;
    node->replies = self->frames[0].replies;
    node[1].position = node->position;
    lg_pass_turn(&node[1].position, node->position.turn);
    node[1].position.halfmove_clock = 0; /* no repetition reaches across a pass */
    return node + 1;
}

/* A pass reaches `beta`; does no move? Without this, no depth would find a mate by waiting. */
static bool is_zugzwang(worker *self, frame *node, int depth, int beta)
{
    node->excluded = LG_NULL_MOVE;
    int score = search_node(self, node, lg_max(depth, 3), beta - 1, beta, false);
    node->excluded = LG_NO_MOVE;
    return score < beta;
}

/* A capture that wins by far in a short search will almost surely win in the full one. */
static int try_captures(worker *self, frame *node, choice *at)
{
    const lg_position *position = &node->position;
    int bar = at->beta + 170 - 40 * at->improving;
    if (at->depth < 4 || (at->known.bound && at->known.score < bar))
        return SCORE_NONE;
    picker_begin(&at->moves, self->movegen->captures(position, at->moves.list.moves),
                 at->known.move);
    at->moves.quiets = NO_QUIETS;
    for (lg_move move;
         (move = picker_next(&at->moves, self, node)) && at->moves.stage != PICKING_LOSSES;) {
        if (!lg_exchange_reaches(position, move, (bar - node->evaluation) * 3 / 4))
            continue;
        frame *child = make_move(self, node, move);
        int score = -quiesce(self, child, -bar, 1 - bar);
        if (score >= bar && at->depth > 4)
            score = -search_node(self, child, at->depth - 4, -bar, 1 - bar, !at->expects_cut);
        if (self->stopped)
            return 0;
        if (score >= bar) {
            at->depth -= 3;
            remember(self, node, at, move, score);
            return is_decided(score) ? score : score - (bar - at->beta);
        }
    }
    return SCORE_NONE;
}

static int try_passing(worker *self, frame *node, const choice *at, int guess)
{
    int beta = at->beta;
    if (at->depth < 3 || guess < beta || node[-1].move == LG_NULL_MOVE ||
        !has_pieces(&node->position))
        return SCORE_NONE;
    int depth = at->depth - 4 - at->depth / 3 - lg_min((guess - beta) / 200, 3);
    int score = -search_node(self, pass(self, node), depth, -beta, 1 - beta, !at->expects_cut);
    if (score < beta || (at->depth >= ZUGZWANG_DEPTH && is_zugzwang(self, node, depth, beta)))
        return SCORE_NONE;
    return is_decided(score) ? beta : score;
}

/* Returns a score if the node is so far outside the window that no move need be tried. */
static int prune_node(worker *self, frame *node, choice *at)
{
    if (at->in_check || node->excluded || at->beta - at->alpha > 1 || is_decided(at->beta))
        return SCORE_NONE;
    int guess = corrected_by(at->known, node->evaluation), beta = at->beta;
    int margin = 4 + 70 * (at->depth - at->improving) + abs(at->correction) / 2;
    if (at->depth <= 8 && guess > beta + margin)
        return (guess + beta) / 2;
    if (at->depth <= 3 && guess + 150 + 200 * at->depth < beta && abs(beta) < 2000) {
        int score = quiesce(self, node, at->alpha, beta);
        return score < beta ? score : SCORE_NONE;
    }
    int score = try_passing(self, node, at, guess);
    return score != SCORE_NONE ? score : try_captures(self, node, at);
}
