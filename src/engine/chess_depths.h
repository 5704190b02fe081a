/* How deeply each chess move is searched, if at all. */
#pragma once

#include "engine/chess_node.h"

/* The most that a quiet move is likely to come to. */
static int quiet_hope(const frame *node, int depth) { return node->evaluation + 100 + 90 * depth; }

/* Which quiet moves are still worth a look, from the `index`th move on. */
static quiet_choice quiets_worth_trying(const frame *node, const choice *at, int index,
                                        int depth_left)
{
    if (index >= (4 + at->depth * at->depth) / (2 - at->improving))
        return NO_QUIETS;
    bool futile = !at->in_check && depth_left <= 7 && quiet_hope(node, depth_left) <= at->alpha;
    return futile ? ONLY_CHECKS : at->moves.quiets;
}

static bool is_hopeless(frame *node, const choice *at, lg_move move, int depth_left)
{
    const picker *moves = &at->moves;
    const lg_position *position = &node->position;
    if (moves->stage == PICKING_LOSSES)
        return !lg_exchange_reaches(position, move, -90 * at->depth);
    if (moves->stage != PICKING_QUIETS)
        return false;
    bool checks = gives_check(moves, position, move);
    if (!checks && (moves->quiets != ALL_QUIETS || moves->rank < -4000 * at->depth))
        return true;
    return lg_has(node->attacked, lg_move_to(move)) &&
           !lg_exchange_reaches(position, move,
                                checks ? -90 * at->depth : -25 * depth_left * depth_left);
}

static int reduction_of(const worker *self, const frame *node, const choice *at, int index)
{
    const picker *moves = &at->moves;
    if (index == 0 || at->depth < 2)
        return 0;
    /* In 256ths of a ply. */
    int reduction = 150 + self->logs[at->depth] * self->logs[index + 1] * 4 / 9;
    reduction += 320 * at->expects_cut + 200 * !at->improving - 256 * (at->beta - at->alpha > 1);
    reduction += 200 * (at->known.move && is_noisy(&node->position, at->known.move));
    reduction += 200 * (node[1].cutoffs > 3) - abs(at->correction) * 2;
    reduction -=
        moves->stage != PICKING_QUIETS || moves->rank == RANK_KILLER ? 300 : moves->rank / 32;
    return lg_clamp(reduction / 256, 0, at->depth - 1);
}

static int root_reduction(worker *self, frame *root, lg_move move, int index, int depth)
{
    if (index < 2 || depth < 3 || is_noisy(&root->position, move))
        return 0;
    int reduction = 100 + self->logs[depth] * self->logs[index] * 2 / 5 -
                    quiet_history(self, root, threats_to(root), move) / 32;
    return lg_clamp(reduction / 256, 0, depth - 2);
}

/* How the other moves fare without the remembered one, or SCORE_NONE if that is not worth asking.
 */
static int search_the_rest(worker *self, frame *node, const choice *at, int bar)
{
    hash_entry known = at->known;
    if (at->moves.stage != PICKING_HINT || node->excluded || at->depth < 5 ||
        known.depth < at->depth - 3 || !(known.bound & BOUND_LOWER) || is_decided(known.score) ||
        node->ply >= 2 * self->depth)
        return SCORE_NONE;
    node->excluded = known.move;
    int rest = search_node(self, node, (at->depth - 1) / 2, bar - 1, bar, at->expects_cut);
    node->excluded = LG_NO_MOVE;
    return rest;
}

/* Extends the remembered move if every other is clearly worse, and shortens it if others do too. */
static int extension_of(const worker *self, const frame *node, const choice *at, int rest, int bar)
{
    if (rest == SCORE_NONE)
        return 0;
    if (rest < bar)
        return 1 + (rest < bar - 20 && at->beta - at->alpha == 1 && node->ply < self->depth);
    return at->known.score >= at->beta ? -2 : -at->expects_cut;
}
