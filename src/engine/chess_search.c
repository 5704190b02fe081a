/* Alpha-beta for orthodox chess. */
#include "engine/exchange.h"
#include "engine/ordering.h"
#include "rules/play.h"

enum { RANK_GOOD_CAPTURE = 1 << 24, HASH_SLACK = 3 };

typedef struct {
    int depth, alpha, beta;
    bool expects_cut, in_check, improving;
    hash_entry known;
    lg_bitboard attacked; /* by the other side */
    ranked_moves list;
} choice;

static int search_node(worker *self, frame *node, int depth, int alpha, int beta, bool expects_cut);

static bool is_noisy(const lg_position *position, lg_move move)
{
    return lg_is_capture(position, move) || lg_move_promotion(move) == LG_QUEEN;
}

static bool has_pieces(const lg_position *position)
{
    return position->by_color[position->turn] &
           ~(position->by_piece[LG_PAWN] | position->by_piece[LG_KING]);
}

static int rank_of(worker *self, const frame *node, lg_bitboard attacked, lg_move move)
{
    const lg_position *position = &node->position;
    if (!is_noisy(position, move))
        return move == node->killer ? RANK_KILLER : quiet_history(self, node, attacked, move);
    int gain = lg_exchange_worth(lg_piece_at(position, lg_move_to(move))) +
               lg_exchange_worth(lg_move_promotion(move));
    int rank = 16 * gain + *capture_history(self, position, move);
    return rank + (lg_exchange_reaches(position, move, 0) ? RANK_GOOD_CAPTURE : -RANK_GOOD_CAPTURE);
}

static void rank_moves(worker *self, const frame *node, choice *at)
{
    for (int i = 0; i < at->list.count; i++) {
        lg_move move = at->list.moves[i];
        at->list.ranks[i] =
            move == at->known.move ? RANK_FIRST : rank_of(self, node, at->attacked, move);
    }
}

static void remember(worker *self, const frame *node, const choice *at, lg_move move, int score)
{
    hash_entry learned = {.move = move,
                          .score = (int16_t)score,
                          .evaluation = (int16_t)node->evaluation,
                          .depth = at->depth,
                          .bound = bound_of(score, at->alpha, at->beta)};
    hash_store(self->search->hash, node->position.key, node->ply, learned, HASH_SLACK);
}

/* The start of every node. Returns its score if that is settled without a move, else SCORE_NONE. */
static int open_node(worker *self, frame *node, choice *at)
{
    const lg_position *position = &node->position;
    if (!enter_node(self, node))
        return 0;
    at->in_check = lg_checkers(position);
    at->attacked = 0;
    if (at->in_check && self->movegen->count(position) == 0)
        return final_score(LG_LOSS, node->ply);
    if (is_drawn_by_history(self, node) || (!position->by_piece[LG_PAWN] && lg_is_dead(position)))
        return 0;
    if (node->ply >= self->sight)
        return evaluate(self, position);
    if (at->alpha >= SCORE_WIN - node->ply - 1)
        return at->alpha;

    at->known = hash_probe(self->search->hash, position->key, node->ply);
    if (at->beta - at->alpha == 1 && !node->excluded && at->known.depth >= at->depth &&
        hash_settles(at->known, at->alpha, at->beta) && position->halfmove_clock < 90)
        return at->known.score;
    node->evaluation = at->in_check                         ? SCORE_NONE
                       : at->known.evaluation != SCORE_NONE ? at->known.evaluation
                                                            : evaluate(self, position);
    return SCORE_NONE;
}

/* The evaluation, corrected by what an earlier search found. It fades as fifty moves draw near. */
static int estimate(const frame *node, const choice *at)
{
    return corrected_by(at->known, node->evaluation *
                                       (200 - lg_min(node->position.halfmove_clock, 100)) / 200);
}

/* Plays out the captures that matter, so that only calm positions are judged. */
static int quiesce(worker *self, frame *node, int alpha, int beta)
{
    const lg_position *position = &node->position;
    choice at;
    at.depth = 0;
    at.alpha = alpha;
    at.beta = beta;
    int best = open_node(self, node, &at);
    if (best != SCORE_NONE)
        return best;
    best = at.in_check ? -SCORE_INFINITE : estimate(node, &at);
    if (best >= beta)
        return best;
    alpha = lg_max(alpha, best);

    at.list.count = at.in_check ? self->movegen->moves(position, at.list.moves)
                                : self->movegen->captures(position, at.list.moves);
    rank_moves(self, node, &at);
    lg_move best_move = LG_NO_MOVE;
    for (int i = 0; i < at.list.count && best < beta; i++) {
        lg_move move = pick_move(&at.list, i);
        if (best > -SCORE_DECIDED && at.list.ranks[i] < RANK_GOOD_CAPTURE / 2)
            break;
        int score = -quiesce(self, make_move(self, node, move), -beta, -alpha);
        if (self->stopped)
            return 0;
        best = lg_max(best, score);
        if (score > alpha) {
            alpha = score;
            best_move = move;
        }
    }
    remember(self, node, &at, best_move, best);
    return best;
}

/* Returns a score if the node is so far above the window that no move need be tried. */
static int prune_node(worker *self, frame *node, const choice *at)
{
    if (at->in_check || node->excluded || at->beta - at->alpha > 1 || is_decided(at->beta))
        return SCORE_NONE;
    int guess = estimate(node, at), beta = at->beta;
    if (at->depth <= 8 && guess - 75 * (at->depth - at->improving) >= beta + 10)
        return (guess + beta) / 2;
    if (at->depth < 3 || guess < beta || node[-1].move == LG_NULL_MOVE ||
        !has_pieces(&node->position))
        return SCORE_NONE;

    node->move = LG_NULL_MOVE;
    node->replies = self->frames[0].replies;
    node[1].position = node->position;
    lg_pass_turn(&node[1].position, node->position.turn);
    node[1].position.halfmove_clock = 0; /* no repetition reaches across a pass */
    int depth = at->depth - 4 - at->depth / 4 - lg_min((guess - beta) / 200, 3);
    int score = -search_node(self, node + 1, depth, -beta, 1 - beta, !at->expects_cut);
    return score < beta ? SCORE_NONE : is_decided(score) ? beta : score;
}

static bool is_hopeless(const frame *node, const choice *at, int index, int depth_left)
{
    lg_move move = at->list.moves[index];
    if (is_noisy(&node->position, move))
        return at->list.ranks[index] < 0 &&
               !lg_exchange_reaches(&node->position, move, -90 * at->depth);
    return index >= (4 + at->depth * at->depth) / (2 - at->improving) ||
           (!at->in_check && depth_left <= 7 &&
            node->evaluation + 100 + 90 * depth_left <= at->alpha) ||
           (lg_has(at->attacked, lg_move_to(move)) &&
            !lg_exchange_reaches(&node->position, move, -25 * depth_left * depth_left));
}

static int reduction_of(const worker *self, const choice *at, int index)
{
    int rank = at->list.ranks[index];
    if (index == 0 || at->depth < 3 || rank > RANK_GOOD_CAPTURE / 2)
        return 0;
    int reduction = (200 + self->logs[at->depth] * self->logs[index + 1] * 4 / 9) / 256;
    reduction += at->expects_cut + !at->improving - (at->beta - at->alpha > 1);
    reduction -= abs(rank) >= RANK_KILLER ? 1 : rank / 8000;
    return lg_clamp(reduction, 0, at->depth - 2);
}

/* Extends the remembered move if every other is clearly worse. */
static int extension_of(worker *self, frame *node, const choice *at, lg_move move)
{
    hash_entry known = at->known;
    if (move != known.move || at->depth < 7 || known.depth < at->depth - 3 ||
        !(known.bound & BOUND_LOWER) || is_decided(known.score) || node->ply >= 2 * self->depth)
        return 0;
    int bar = known.score - 2 * at->depth;
    node->excluded = move;
    int rest = search_node(self, node, (at->depth - 1) / 2, bar - 1, bar, at->expects_cut);
    node->excluded = LG_NO_MOVE;
    return rest < bar ? 1 : known.score >= at->beta ? -1 : 0;
}

static int search_move(worker *self, frame *node, lg_move move, bool first, int depth,
                       int reduction, int alpha, int beta, bool expects_cut)
{
    frame *child = make_move(self, node, move);
    bool principal = beta - alpha > 1;
    int score = alpha + 1;
    if (reduction > 0 && lg_checkers(&child->position))
        reduction--;
    if (reduction > 0)
        score = -search_node(self, child, depth - reduction, -alpha - 1, -alpha, true);
    if (score > alpha && !(first && principal))
        score = -search_node(self, child, depth, -alpha - 1, -alpha, !expects_cut);
    if (principal && score > alpha && (first || score < beta))
        score = -search_node(self, child, depth, -beta, -alpha, false);
    return score;
}

static void learn(worker *self, frame *node, const choice *at, const lg_move *tried, int count)
{
    const lg_position *position = &node->position;
    int bonus = lg_min(150 * at->depth - 50, 1400);
    bool quiet_won = !is_noisy(position, tried[count - 1]);
    if (quiet_won)
        node->killer = tried[count - 1];
    for (int i = 0; i < count; i++) {
        int change = i == count - 1 ? bonus : -bonus;
        if (is_noisy(position, tried[i]))
            nudge(capture_history(self, position, tried[i]), change);
        else if (quiet_won)
            nudge_quiet(self, node, at->attacked, tried[i], change);
    }
}

static int search_choices(worker *self, frame *node, const choice *from, ranked_moves *list,
                          lg_move *best_move)
{
    lg_move tried[LG_MAX_MOVES];
    int count = 0, best = -SCORE_INFINITE, alpha = from->alpha;
    for (int i = 0; i < list->count; i++) {
        lg_move move = pick_move(list, i);
        int reduction = reduction_of(self, from, i);
        if (move == node->excluded || (best > -SCORE_DECIDED && has_pieces(&node->position) &&
                                       is_hopeless(node, from, i, from->depth - reduction)))
            continue;
        int depth = from->depth - 1 + extension_of(self, node, from, move);
        int score = search_move(self, node, move, count == 0, depth, reduction, alpha, from->beta,
                                from->expects_cut);
        if (self->stopped)
            return 0;
        tried[count++] = move;
        best = lg_max(best, score);
        if (score > alpha) {
            alpha = score;
            *best_move = move;
            extend_line(node, move);
            if (score >= from->beta) {
                learn(self, node, from, tried, count);
                break;
            }
        }
    }
    return count > 0 ? best : alpha;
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
    score = prune_node(self, node, &at);
    if (score != SCORE_NONE)
        return score;

    at.list.count = self->movegen->moves(position, at.list.moves);
    if (at.list.count == 0)
        return 0;
    at.depth += (at.in_check && at.list.count == 1) - (!at.known.move && depth >= 4);
    at.attacked = lg_attacked_by(position, !position->turn, lg_occupied(position));
    node[1].killer = LG_NO_MOVE;
    rank_moves(self, node, &at);
    lg_move best_move = LG_NO_MOVE;
    score = search_choices(self, node, &at, &at.list, &best_move);
    if (!self->stopped && !node->excluded)
        remember(self, node, &at, best_move, score);
    return score;
}

/* Against a person, each game has a slight taste of its own in the opening. */
static int taste_for(const worker *self, const lg_position *position, lg_move move)
{
    enum { OPENING_MOVES = 6, MOST_TASTE = 40 };
    if (!self->plays_opponent || position->fullmove_number > OPENING_MOVES)
        return 0;
    lg_random random = {self->search->haze_seed ^ lg_mix(position->key + move)};
    return lg_random_below(&random, MOST_TASTE);
}

int lg_search_chess_root(worker *self, frame *root, lg_move move, int index, int depth, int alpha,
                         int beta)
{
    if (index == 0)
        root->evaluation = evaluate(self, &root->position);
    bool late = index > 2 && depth > 2 && !is_noisy(&root->position, move);
    int reduction = late ? lg_min(self->logs[depth] * self->logs[index] / 768, depth - 2) : 0;
    int taste =
        is_decided(alpha) && alpha != -SCORE_INFINITE ? 0 : taste_for(self, &root->position, move);
    int score = search_move(self, root, move, index == 0, depth - 1, reduction, alpha - taste,
                            beta - taste, false);
    extend_line(root, move);
    return is_decided(score) ? score : score + taste;
}
