/* Updating the histories. */

static int history_bonus(int depth) { return lg_min(200 * depth - 60, 1600); }

/* The last move tried caused a cutoff. */
static void update_histories(worker *self, frame *node, node_state *at, const lg_move *tried,
                             int count)
{
    const lg_position *position = &node->position;
    int bonus = history_bonus(at->depth);
    bool quiet_won = !is_noisy(position, tried[count - 1]);
    if (quiet_won)
        node->killer = tried[count - 1];
    for (int i = 0; i < count; i++) {
        int change = i == count - 1 ? bonus : -bonus;
        if (is_noisy(position, tried[i]))
            update_history(capture_history(self, position, tried[i]), change);
        else if (quiet_won)
            update_quiet_history(self, node, threats_to(node), tried[i], change);
    }
}

static bool follows_quiet_move(const frame *node)
{
    return node[-1].move != LG_NULL_MOVE && !is_noisy(&node[-1].position, node[-1].move);
}

/* Hindsight: the change in evaluation updates the last move's history, and amends its LMR. */
static void use_hindsight(worker *self, frame *node, node_state *at)
{
    frame *parent = node - 1;
    if (at->in_check || node->excluded || parent->evaluation == SCORE_NONE)
        return;
    int gain = -node->evaluation - parent->evaluation;
    if (follows_quiet_move(node))
        update_history(&self->histories.butterfly[parent->position.turn][parent->move & 0xFFF],
                       lg_clamp(6 * (gain + 50), -600, 600));
    if (parent->reduction >= 3 && gain > 0)
        at->depth++;
    else if (parent->reduction >= 1 && at->depth >= 2 && gain < -110)
        at->depth--;
}

/* A score that a capture made, or a bound on the wrong side, says nothing of the evaluation. */
static bool deserves_correction(const frame *node, const node_state *at, lg_move best_move,
                                int score)
{
    return !at->in_check && !(best_move && is_noisy(&node->position, best_move)) &&
           (score > node->evaluation ? score > at->alpha : score < at->beta);
}
