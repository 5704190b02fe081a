/* Quiescence search. */

/* A score from the horizon is trusted only halfway past `beta`. */
static int tempered(int score, int beta)
{
    return score > beta && !is_decided(score) && !is_decided(beta) ? (score + beta) / 2 : score;
}

/* Move count and delta pruning, by SEE. A recapture is always tried. */
static bool is_futile_capture(const frame *node, lg_move move, int tried, int alpha)
{
    if (lg_move_kind(move) != LG_MOVE_PLAIN || lg_move_to(move) == lg_move_to(node[-1].move))
        return false;
    int shortfall = alpha - node->evaluation - 130;
    return tried >= 2 ||
           (shortfall >= 0 && !lg_exchange_reaches(&node->position, move, shortfall * 2 / 3 + 1));
}

/* Plays out the captures that matter, so that only calm positions are judged. */
static int quiesce(worker *self, frame *node, int alpha, int beta)
{
    const lg_position *position = &node->position;
    node_state at;
    at.depth = 0;
    at.alpha = alpha;
    at.beta = beta;
    int best = open_node(self, node, &at);
    if (best != SCORE_NONE)
        return best;
    /* Stand pat. */
    best = at.in_check ? -SCORE_INFINITE : tt_refined(at.entry, node->evaluation);
    if (best >= beta)
        return tempered(best, beta);
    alpha = lg_max(alpha, best);

    lg_move *moves = at.moves.list.moves, best_move = LG_NO_MOVE;
    picker_begin(&at.moves,
                 at.in_check ? self->movegen->moves(position, moves)
                             : self->movegen->captures(position, moves),
                 at.entry.move);
    for (int count = 0; best < beta;) {
        bool may_stop = best > -SCORE_DECIDED;
        at.moves.quiets = may_stop ? NO_QUIETS : ALL_QUIETS;
        lg_move move = picker_next(&at.moves, self, node);
        if (!move || (may_stop && at.moves.stage == PICKING_BAD_CAPTURES))
            break;
        if (!at.in_check && is_futile_capture(node, move, count, alpha))
            continue;
        count++;
        int score = -quiesce(self, make_move(self, node, move), -beta, -alpha);
        if (self->stopped)
            return 0;
        best = lg_max(best, score);
        if (score > alpha) {
            alpha = score;
            best_move = move;
        }
    }
    best = tempered(best, beta);
    store_node(self, node, &at, best_move, best);
    return best;
}
