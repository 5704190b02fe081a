/* Forward pruning: ways to settle a node without a full search of its moves. */

enum { VERIFICATION_DEPTH = 8 };

static frame *make_null_move(worker *self, frame *node)
{
    node->move = LG_NULL_MOVE;
    node->continuation = self->frames[0].continuation;
    node[1].position = node->position;
    lg_pass_turn(&node[1].position, node->position.turn);
    node[1].position.halfmove_clock = 0; /* no repetition reaches across it */
    return node + 1;
}

/* The verification search. Without it, no depth would find a mate by waiting. */
static bool is_zugzwang(worker *self, frame *node, int depth, int beta)
{
    node->excluded = LG_NULL_MOVE;
    int score = search_node(self, node, lg_max(depth, 3), beta - 1, beta, false);
    node->excluded = LG_NO_MOVE;
    return score < beta;
}

/* ProbCut: a capture that wins by far in a short search will almost surely win in the full one. */
static int probcut(worker *self, frame *node, node_state *at)
{
    const lg_position *position = &node->position;
    int raised = at->beta + 170 - 40 * at->improving;
    if (at->depth < 4 || (at->entry.bound && at->entry.score < raised))
        return SCORE_NONE;
    picker_begin(&at->moves, self->movegen->captures(position, at->moves.list.moves),
                 at->entry.move);
    at->moves.quiets = NO_QUIETS;
    for (lg_move move;
         (move = picker_next(&at->moves, self, node)) && at->moves.stage != PICKING_BAD_CAPTURES;) {
        if (!lg_exchange_reaches(position, move, (raised - node->evaluation) * 3 / 4))
            continue;
        frame *child = make_move(self, node, move);
        int score = -quiesce(self, child, -raised, 1 - raised);
        if (score >= raised && at->depth > 4)
            score = -search_node(self, child, at->depth - 4, -raised, 1 - raised, !at->cut_node);
        if (self->stopped)
            return 0;
        if (score >= raised) {
            at->depth -= 3;
            store_node(self, node, at, move, score);
            return is_decided(score) ? score : score - (raised - at->beta);
        }
    }
    return SCORE_NONE;
}

/* Null move pruning. */
static int null_move_search(worker *self, frame *node, const node_state *at, int estimate)
{
    int beta = at->beta;
    if (at->depth < 3 || estimate < beta || node[-1].move == LG_NULL_MOVE ||
        !has_pieces(&node->position))
        return SCORE_NONE;
    int depth = at->depth - 4 - at->depth / 3 - lg_min((estimate - beta) / 200, 3);
    int score =
        -search_node(self, make_null_move(self, node), depth, -beta, 1 - beta, !at->cut_node);
    if (score < beta || (at->depth >= VERIFICATION_DEPTH && is_zugzwang(self, node, depth, beta)))
        return SCORE_NONE;
    return is_decided(score) ? beta : score;
}

/* Returns a score if the node is so far outside the window that no move need be tried. */
static int prune_node(worker *self, frame *node, node_state *at)
{
    if (at->in_check || node->excluded || at->beta - at->alpha > 1 || is_decided(at->beta))
        return SCORE_NONE;
    int estimate = tt_refined(at->entry, node->evaluation), beta = at->beta;
    int margin = 4 + 70 * (at->depth - at->improving) + abs(at->correction) / 2;
    /* Reverse futility pruning. */
    if (at->depth <= 8 && estimate > beta + margin)
        return (estimate + beta) / 2;
    /* Razoring. */
    if (at->depth <= 3 && estimate + 150 + 200 * at->depth < beta && abs(beta) < 2000) {
        int score = quiesce(self, node, at->alpha, beta);
        return score < beta ? score : SCORE_NONE;
    }
    int score = null_move_search(self, node, at, estimate);
    return score != SCORE_NONE ? score : probcut(self, node, at);
}
