/*
 * Alpha-beta for orthodox chess. It is compiled for each way of finding attacks, so that it shares
 * its tables with the move generator. The including file names the function, as LG_CHESS_SEARCH.
 */
#pragma once

#include "engine/chess_depths.h"
#include "engine/chess_lessons.h"
#include "engine/chess_pruning.h"

static int search_move(worker *self, frame *node, lg_move move, bool first, int depth,
                       int reduction, int alpha, int beta, bool expects_cut)
{
    frame *child = make_move(self, node, move);
    bool principal = beta - alpha > 1;
    int score = alpha + 1;
    if (reduction > 0 && lg_checkers(&child->position))
        reduction--;
    if (reduction > 0) {
        node->reduction = reduction;
        score = -search_node(self, child, depth - reduction, -alpha - 1, -alpha, true);
        node->reduction = 0;
        bool surprises = score > alpha + 50 + 2 * depth;
        depth += surprises && node->ply > 0 && node->ply < self->depth;
    }
    if (score > alpha && !(first && principal))
        score = -search_node(self, child, depth, -alpha - 1, -alpha, !expects_cut);
    if (principal && score > alpha && (first || score < beta))
        score = -search_node(self, child, depth, -beta, -alpha, false);
    return score;
}

static int search_choices(worker *self, frame *node, choice *at, lg_move *best_move)
{
    lg_move tried[LG_MAX_MOVES], move;
    int count = 0, best = -SCORE_INFINITE, alpha = at->alpha;
    bool may_prune = !at->in_check && has_pieces(&node->position) && !is_decided(alpha) &&
                     quiets_worth_trying(node, at, 0, at->depth) != ALL_QUIETS;
    if (may_prune) {
        at->moves.quiets = ONLY_CHECKS;
        best = lg_min(alpha, quiet_hope(node, at->depth));
    }
    for (int index = 0; (move = picker_next(&at->moves, self, node)); index++) {
        if (move == node->excluded)
            continue;
        int reduction = reduction_of(self, node, at, index);
        if (may_prune && at->moves.stage != PICKING_HINT) {
            int depth_left = lg_max(at->depth - reduction, 1);
            if (at->moves.stage == PICKING_QUIETS)
                at->moves.quiets = quiets_worth_trying(node, at, index, depth_left);
            if (is_hopeless(node, at, move, depth_left))
                continue;
        }
        int bar = at->known.score - 3 * at->depth / 2, rest = search_the_rest(self, node, at, bar);
        if (rest >= bar && rest >= at->beta && !is_decided(rest) && at->beta - at->alpha == 1)
            return rest;
        int depth = at->depth - 1 + extension_of(self, node, at, rest, bar);
        int score = search_move(self, node, move, count == 0, depth, reduction, alpha, at->beta,
                                at->expects_cut);
        if (self->stopped)
            return 0;
        tried[count++] = move;
        best = lg_max(best, score);
        may_prune = best > -SCORE_DECIDED && has_pieces(&node->position);
        if (score > alpha) {
            alpha = score;
            *best_move = move;
            extend_line(node, move);
            if (score >= at->beta) {
                node->cutoffs++;
                learn_order(self, node, at, tried, count);
                break;
            }
        }
    }
    if (!*best_move && !node->excluded && at->expects_cut && follows_quiet_move(node))
        nudge_quiet(self, node - 1, threats_to(node - 1), node[-1].move, bonus_for(at->depth) / 2);
    return best > -SCORE_INFINITE ? best : alpha;
}

static int search_node(worker *self, frame *node, int depth, int alpha, int beta, bool expects_cut)
{
    if (depth <= 0)
        return quiesce(self, node, alpha, beta);
    const lg_position *position = &node->position;
    choice at;
    at.depth = lg_min(depth, MAX_PLY);
    at.alpha = alpha;
    at.beta = beta;
    at.expects_cut = expects_cut;
    int score = open_node(self, node, &at);
    if (score != SCORE_NONE)
        return score;
    at.improving = !at.in_check && node->evaluation > node[-2].evaluation;
    use_hindsight(self, node, &at);
    score = prune_node(self, node, &at);
    if (score != SCORE_NONE)
        return score;

    int count = self->movegen->moves(position, at.moves.list.moves);
    if (count == 0)
        return 0;
    picker_begin(&at.moves, count, at.known.move);
    at.depth += (at.in_check && count == 1) - (!at.known.move && depth >= 4);
    node[1].killer = LG_NO_MOVE;
    node[2].cutoffs = 0;
    lg_move best_move = LG_NO_MOVE;
    score = search_choices(self, node, &at, &best_move);
    if (self->stopped || node->excluded)
        return score;
    if (shows_misjudgement(node, &at, best_move, score))
        learn_correction(self, node, at.depth, score - node->evaluation);
    remember(self, node, &at, best_move, score);
    return score;
}

/* Against a person, each game has a slight taste of its own in the opening. */
static int taste_for(const worker *self, const lg_position *position, lg_move move)
{
    enum { OPENING_MOVES = 4, MOST_TASTE = 16 };
    if (!self->plays_opponent || position->fullmove_number > OPENING_MOVES)
        return 0;
    lg_random random = {self->search->haze_seed ^ lg_mix(position->key + move)};
    return lg_random_below(&random, MOST_TASTE);
}

int LG_CHESS_SEARCH(worker *self, frame *root, lg_move move, int index, int depth, int alpha,
                    int beta)
{
    if (index == 0) {
        root->evaluation = lg_checkers(&root->position)
                               ? SCORE_NONE
                               : evaluate(self, &root->position) + correction_for(self, root);
        root->attacked = 0;
        root[2].cutoffs = 0;
    }
    int reduction = root_reduction(self, root, move, index, depth);
    int taste =
        is_decided(alpha) && alpha != -SCORE_INFINITE ? 0 : taste_for(self, &root->position, move);
    int score = search_move(self, root, move, index == 0, depth - 1, reduction, alpha - taste,
                            beta - taste, false);
    extend_line(root, move);
    return is_decided(score) ? score : score + taste;
}
