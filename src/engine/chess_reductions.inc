/* How deeply each move is searched, if at all: move pruning, reductions and extensions. */

/* The most that a quiet move is likely to come to. */
static int futility_value(const frame *node, int depth)
{
    return node->evaluation + 100 + 90 * depth;
}

/* Late move pruning and futility pruning, of the quiet moves from the `index`th move on. */
static quiet_choice quiets_worth_trying(const frame *node, const node_state *at, int index,
                                        int depth_left)
{
    if (index >= (4 + at->depth * at->depth) / (2 - at->improving))
        return NO_QUIETS;
    bool futile = !at->in_check && depth_left <= 7 && futility_value(node, depth_left) <= at->alpha;
    return futile ? ONLY_CHECKS : at->moves.quiets;
}

/* SEE pruning and history pruning. */
static bool is_pruned(frame *node, const node_state *at, lg_move move, int depth_left)
{
    const picker *moves = &at->moves;
    const lg_position *position = &node->position;
    if (moves->stage == PICKING_BAD_CAPTURES)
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

/* Late move reductions (LMR). */
static int late_move_reduction(const worker *self, const frame *node, const node_state *at,
                               int index)
{
    const picker *moves = &at->moves;
    if (index == 0 || at->depth < 2)
        return 0;
    /* In 256ths of a ply. */
    int reduction = 150 + self->logs[at->depth] * self->logs[index + 1] * 4 / 9;
    reduction += 320 * at->cut_node + 200 * !at->improving - 256 * (at->beta - at->alpha > 1);
    reduction += 200 * (at->entry.move && is_noisy(&node->position, at->entry.move));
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

/* How the other moves fare without the TT move, or SCORE_NONE if that is not worth asking. */
static int singular_search(worker *self, frame *node, const node_state *at, int singular_beta)
{
    tt_entry entry = at->entry;
    if (at->moves.stage != PICKING_TT_MOVE || node->excluded || at->depth < 5 ||
        entry.depth < at->depth - 3 || !(entry.bound & BOUND_LOWER) || is_decided(entry.score) ||
        node->ply >= 2 * self->depth)
        return SCORE_NONE;
    node->excluded = entry.move;
    int rest = search_node(self, node, (at->depth - 1) / 2, singular_beta - 1, singular_beta,
                           at->cut_node);
    node->excluded = LG_NO_MOVE;
    return rest;
}

/* Single or double if every other move is clearly worse; negative if others do as well. */
static int singular_extension(const worker *self, const frame *node, const node_state *at, int rest,
                              int singular_beta)
{
    if (rest == SCORE_NONE)
        return 0;
    if (rest < singular_beta)
        return 1 +
               (rest < singular_beta - 20 && at->beta - at->alpha == 1 && node->ply < self->depth);
    return at->entry.score >= at->beta ? -2 : -at->cut_node;
}
