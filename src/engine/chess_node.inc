/* A node of the chess search: what is known of it before a move is tried. */

enum { TT_SLACK = 3 };

typedef struct {
    int depth, alpha, beta;
    bool cut_node, in_check, improving;
    int correction;
    int uncorrected; /* the evaluation, as the TT keeps it */
    tt_entry entry;
    picker moves;
} node_state;

/* The one call that runs backwards. */
static int search_node(worker *self, frame *node, int depth, int alpha, int beta, bool cut_node);

static bool has_pieces(const lg_position *position)
{
    return position->by_color[position->turn] &
           ~(position->by_piece[LG_PAWN] | position->by_piece[LG_KING]);
}

static void store_node(worker *self, const frame *node, const node_state *at, lg_move move,
                       int score)
{
    tt_entry learned = {.move = move,
                        .score = (int16_t)score,
                        .evaluation = (int16_t)at->uncorrected,
                        .depth = at->depth,
                        .bound = bound_of(score, at->alpha, at->beta)};
    tt_store(self->search->tt, node->position.key, node->ply, learned, TT_SLACK);
}

/* The static evaluation, which fades as fifty moves draw near. */
static void evaluate_node(worker *self, frame *node, node_state *at)
{
    const lg_position *position = &node->position;
    node->evaluation = at->uncorrected = SCORE_NONE;
    if (at->in_check)
        return;
    at->uncorrected =
        at->entry.evaluation != SCORE_NONE ? at->entry.evaluation : evaluate(self, position);
    node->evaluation =
        at->uncorrected * (200 - lg_min(position->halfmove_clock, 100)) / 200 + at->correction;
}

/* The start of every node. Returns its score if that is settled without a move, else SCORE_NONE. */
static int open_node(worker *self, frame *node, node_state *at)
{
    const lg_position *position = &node->position;
    if (!enter_node(self, node))
        return 0;
    at->in_check = lg_checkers(position);
    if (at->in_check && self->movegen->count(position) == 0)
        return final_score(LG_LOSS, node->ply);
    if (is_drawn_by_history(self, node) || (!position->by_piece[LG_PAWN] && lg_is_dead(position)))
        return 0;
    if (node->ply >= self->sight)
        return evaluate(self, position);
    /* Mate distance pruning. */
    if (at->alpha >= SCORE_WIN - node->ply - 1)
        return at->alpha;

    node->attacked = 0;
    at->correction = correction_for(self, node);
    /* The TT cutoff. */
    at->entry = tt_probe(self->search->tt, position->key, node->ply);
    if (at->beta - at->alpha == 1 && !node->excluded && at->entry.depth >= at->depth &&
        tt_settles(at->entry, at->alpha, at->beta) && position->halfmove_clock < 90)
        return at->entry.score;
    evaluate_node(self, node, at);
    return SCORE_NONE;
}
