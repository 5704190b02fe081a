/*
 * Principal variation search (PVS) for orthodox chess. It is compiled for each way of finding
 * attacks, so that it shares its attack tables with the move generator. The including file names
 * the function, as LG_CHESS_SEARCH.
 */
#include "engine/correction.h"
#include "rules/play.h"

/* Each part uses only those above it. */
// clang-format off
#include "engine/chess_picker.inc"
#include "engine/chess_node.inc"
#include "engine/chess_quiescence.inc"
#include "engine/chess_pruning.inc"
#include "engine/chess_reductions.inc"
#include "engine/chess_history.inc"
// clang-format on

/* PVS: a reduced null-window search, then one at full depth, then one with the whole window. */
static int search_move(worker *self, frame *node, lg_move move, bool first, int depth,
                       int reduction, int alpha, int beta, bool cut_node)
{
    frame *child = make_move(self, node, move);
    bool pv_node = beta - alpha > 1;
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
    if (score > alpha && !(first && pv_node))
        score = -search_node(self, child, depth, -alpha - 1, -alpha, !cut_node);
    if (pv_node && score > alpha && (first || score < beta))
        score = -search_node(self, child, depth, -beta, -alpha, false);
    return score;
}

static int search_moves(worker *self, frame *node, node_state *at, lg_move *best_move)
{
    lg_move tried[LG_MAX_MOVES], move;
    int count = 0, best = -SCORE_INFINITE, alpha = at->alpha;
    bool may_prune = !at->in_check && has_pieces(&node->position) && !is_decided(alpha) &&
                     quiets_worth_trying(node, at, 0, at->depth) != ALL_QUIETS;
    if (may_prune) {
        at->moves.quiets = ONLY_CHECKS;
        best = lg_min(alpha, futility_value(node, at->depth));
    }
    for (int index = 0; (move = picker_next(&at->moves, self, node)); index++) {
        if (move == node->excluded)
            continue;
        int reduction = late_move_reduction(self, node, at, index);
        if (may_prune && at->moves.stage != PICKING_TT_MOVE) {
            int depth_left = lg_max(at->depth - reduction, 1);
            if (at->moves.stage == PICKING_QUIETS)
                at->moves.quiets = quiets_worth_trying(node, at, index, depth_left);
            if (is_pruned(node, at, move, depth_left))
                continue;
        }
        int singular_beta = at->entry.score - 3 * at->depth / 2;
        int rest = singular_search(self, node, at, singular_beta);
        /* Multi-cut: another move fails high as well. */
        if (rest >= singular_beta && rest >= at->beta && !is_decided(rest) &&
            at->beta - at->alpha == 1)
            return rest;
        int depth = at->depth - 1 + singular_extension(self, node, at, rest, singular_beta);
        int score = search_move(self, node, move, count == 0, depth, reduction, alpha, at->beta,
                                at->cut_node);
        if (self->stopped)
            return 0;
        tried[count++] = move;
        best = lg_max(best, score);
        may_prune = best > -SCORE_DECIDED && has_pieces(&node->position);
        if (score > alpha) {
            alpha = score;
            *best_move = move;
            update_pv(node, move);
            if (score >= at->beta) {
                node->cutoffs++;
                update_histories(self, node, at, tried, count);
                break;
            }
        }
    }
    /* A fail low rewards the move that led here. */
    if (!*best_move && !node->excluded && at->cut_node && follows_quiet_move(node))
        update_quiet_history(self, node - 1, threats_to(node - 1), node[-1].move,
                             history_bonus(at->depth) / 2);
    return best > -SCORE_INFINITE ? best : alpha;
}

static int search_node(worker *self, frame *node, int depth, int alpha, int beta, bool cut_node)
{
    if (depth <= 0)
        return quiesce(self, node, alpha, beta);
    const lg_position *position = &node->position;
    node_state at;
    at.depth = lg_min(depth, MAX_PLY);
    at.alpha = alpha;
    at.beta = beta;
    at.cut_node = cut_node;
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
    picker_begin(&at.moves, count, at.entry.move);
    /* One-reply extension, and internal iterative reduction. */
    at.depth += (at.in_check && count == 1) - (!at.entry.move && depth >= 4);
    node[1].killer = LG_NO_MOVE;
    node[2].cutoffs = 0;
    lg_move best_move = LG_NO_MOVE;
    score = search_moves(self, node, &at, &best_move);
    if (self->stopped || node->excluded)
        return score;
    if (deserves_correction(node, &at, best_move, score))
        learn_correction(self, node, at.depth, score - node->evaluation);
    store_node(self, node, &at, best_move, score);
    return score;
}

/* Against a person, each game has a slight taste of its own in the opening. */
static int taste_for(const worker *self, const lg_position *position, lg_move move)
{
    enum { OPENING_MOVES = 4, MOST_TASTE = 16 };
    if (!self->plays_opponent || position->fullmove_number > OPENING_MOVES)
        return 0;
    lg_random random = {self->search->game_seed ^ lg_mix(position->key + move)};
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
    update_pv(root, move);
    return is_decided(score) ? score : score + taste;
}
