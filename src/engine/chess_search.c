/* Alpha-beta for orthodox chess. */
#include "engine/chess_picker.h"
#include "engine/correction.h"
#include "rules/play.h"

enum { HASH_SLACK = 3, ZUGZWANG_DEPTH = 8 };

typedef struct {
    int depth, alpha, beta;
    bool expects_cut, in_check, improving;
    int uncorrected; /* the evaluation, as the hash table keeps it */
    hash_entry known;
    picker moves;
} choice;

static int search_node(worker *self, frame *node, int depth, int alpha, int beta, bool expects_cut);

static bool has_pieces(const lg_position *position)
{
    return position->by_color[position->turn] &
           ~(position->by_piece[LG_PAWN] | position->by_piece[LG_KING]);
}

static void remember(worker *self, const frame *node, const choice *at, lg_move move, int score)
{
    hash_entry learned = {.move = move,
                          .score = (int16_t)score,
                          .evaluation = (int16_t)at->uncorrected,
                          .depth = at->depth,
                          .bound = bound_of(score, at->alpha, at->beta)};
    hash_store(self->search->hash, node->position.key, node->ply, learned, HASH_SLACK);
}

/* The evaluation fades as fifty moves draw near. */
static void judge(worker *self, frame *node, choice *at)
{
    const lg_position *position = &node->position;
    node->evaluation = at->uncorrected = SCORE_NONE;
    if (at->in_check)
        return;
    at->uncorrected =
        at->known.evaluation != SCORE_NONE ? at->known.evaluation : evaluate(self, position);
    node->evaluation = at->uncorrected * (200 - lg_min(position->halfmove_clock, 100)) / 200 +
                       correction_for(self, position);
}

/* The start of every node. Returns its score if that is settled without a move, else SCORE_NONE. */
static int open_node(worker *self, frame *node, choice *at)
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
    if (at->alpha >= SCORE_WIN - node->ply - 1)
        return at->alpha;

    at->known = hash_probe(self->search->hash, position->key, node->ply);
    if (at->beta - at->alpha == 1 && !node->excluded && at->known.depth >= at->depth &&
        hash_settles(at->known, at->alpha, at->beta) && position->halfmove_clock < 90)
        return at->known.score;
    judge(self, node, at);
    return SCORE_NONE;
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
    best = at.in_check ? -SCORE_INFINITE : corrected_by(at.known, node->evaluation);
    if (best >= beta)
        return best;
    alpha = lg_max(alpha, best);

    lg_move *moves = at.moves.list.moves, best_move = LG_NO_MOVE;
    picker_begin(&at.moves,
                 at.in_check ? self->movegen->moves(position, moves)
                             : self->movegen->captures(position, moves),
                 at.known.move);
    while (best < beta) {
        at.moves.skips_quiets = best > -SCORE_DECIDED;
        lg_move move = picker_next(&at.moves, self, node);
        if (!move || (at.moves.skips_quiets && at.moves.stage == PICKING_LOSSES))
            break;
        if (!at.in_check && node->evaluation + 120 <= alpha &&
            lg_move_kind(move) == LG_MOVE_PLAIN && !lg_exchange_reaches(position, move, 1))
            continue;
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

/* Returns a score if the node is so far outside the window that no move need be tried. */
static int prune_node(worker *self, frame *node, const choice *at)
{
    if (at->in_check || node->excluded || at->beta - at->alpha > 1 || is_decided(at->beta))
        return SCORE_NONE;
    int guess = corrected_by(at->known, node->evaluation), beta = at->beta;
    if (at->depth <= 8 && guess - 70 * (at->depth - at->improving) >= beta + 10)
        return (guess + beta) / 2;
    if (at->depth <= 3 && guess + 150 + 200 * at->depth < beta && abs(beta) < 2000) {
        int score = quiesce(self, node, at->alpha, beta);
        return score < beta ? score : SCORE_NONE;
    }
    if (at->depth < 3 || guess < beta || node[-1].move == LG_NULL_MOVE ||
        !has_pieces(&node->position))
        return SCORE_NONE;
    int depth = at->depth - 4 - at->depth / 4 - lg_min((guess - beta) / 200, 3);
    int score = -search_node(self, pass(self, node), depth, -beta, 1 - beta, !at->expects_cut);
    if (score < beta || (at->depth >= ZUGZWANG_DEPTH && is_zugzwang(self, node, depth, beta)))
        return SCORE_NONE;
    return is_decided(score) ? beta : score;
}

/* Once a quiet move is too late or too far behind, so are all the rest. */
static bool is_hopeless(const frame *node, choice *at, lg_move move, int index, int depth_left)
{
    picker *moves = &at->moves;
    if (moves->stage == PICKING_LOSSES)
        return !lg_exchange_reaches(&node->position, move, -90 * at->depth);
    if (moves->stage != PICKING_QUIETS)
        return false;
    moves->skips_quiets =
        index >= (4 + at->depth * at->depth) / (2 - at->improving) ||
        (!at->in_check && depth_left <= 7 && node->evaluation + 100 + 90 * depth_left <= at->alpha);
    return moves->skips_quiets || moves->rank < -4000 * at->depth ||
           (lg_has(moves->attacked, lg_move_to(move)) &&
            !lg_exchange_reaches(&node->position, move, -25 * depth_left * depth_left));
}

static int reduction_of(const worker *self, const choice *at, int index)
{
    const picker *moves = &at->moves;
    if (index == 0 || at->depth < 3 || moves->stage < PICKING_QUIETS)
        return 0;
    int reduction = (200 + self->logs[at->depth] * self->logs[index + 1] * 4 / 9) / 256;
    reduction += at->expects_cut + !at->improving - (at->beta - at->alpha > 1);
    reduction -=
        moves->stage == PICKING_LOSSES || moves->rank == RANK_KILLER ? 1 : moves->rank / 8000;
    return lg_clamp(reduction, 0, at->depth - 2);
}

/* Extends the remembered move if every other is clearly worse, and shortens it if others do too. */
static int extension_of(worker *self, frame *node, const choice *at)
{
    hash_entry known = at->known;
    if (at->moves.stage != PICKING_HINT || node->excluded || at->depth < 6 ||
        known.depth < at->depth - 3 || !(known.bound & BOUND_LOWER) || is_decided(known.score) ||
        node->ply >= 2 * self->depth)
        return 0;
    int bar = known.score - 3 * at->depth / 2;
    node->excluded = known.move;
    int rest = search_node(self, node, (at->depth - 1) / 2, bar - 1, bar, at->expects_cut);
    node->excluded = LG_NO_MOVE;
    if (rest < bar)
        return 1 + (rest < bar - 25 && at->beta - at->alpha == 1 && node->ply < self->depth);
    return known.score >= at->beta ? -2 : -at->expects_cut;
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

static void learn_order(worker *self, frame *node, choice *at, const lg_move *tried, int count)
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
            nudge_quiet(self, node, threats_to(&at->moves, position), tried[i], change);
    }
}

static int search_choices(worker *self, frame *node, choice *at, lg_move *best_move)
{
    lg_move tried[LG_MAX_MOVES], move;
    int count = 0, best = -SCORE_INFINITE, alpha = at->alpha;
    for (int index = 0; (move = picker_next(&at->moves, self, node)); index++) {
        int reduction = reduction_of(self, at, index);
        if (move == node->excluded || (best > -SCORE_DECIDED && has_pieces(&node->position) &&
                                       is_hopeless(node, at, move, index, at->depth - reduction)))
            continue;
        int depth = at->depth - 1 + extension_of(self, node, at);
        int score = search_move(self, node, move, count == 0, depth, reduction, alpha, at->beta,
                                at->expects_cut);
        if (self->stopped)
            return 0;
        tried[count++] = move;
        best = lg_max(best, score);
        if (score > alpha) {
            alpha = score;
            *best_move = move;
            extend_line(node, move);
            if (score >= at->beta) {
                learn_order(self, node, at, tried, count);
                break;
            }
        }
    }
    return count > 0 ? best : alpha;
}

/* A score that a capture made, or a bound on the wrong side, says nothing of the evaluation. */
static bool shows_misjudgement(const frame *node, const choice *at, lg_move best_move, int score)
{
    return !at->in_check && !(best_move && is_noisy(&node->position, best_move)) &&
           (score > node->evaluation ? score > at->alpha : score < at->beta);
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

    int count = self->movegen->moves(position, at.moves.list.moves);
    if (count == 0)
        return 0;
    picker_begin(&at.moves, count, at.known.move);
    at.depth += (at.in_check && count == 1) - (!at.known.move && depth >= 4);
    node[1].killer = LG_NO_MOVE;
    lg_move best_move = LG_NO_MOVE;
    score = search_choices(self, node, &at, &best_move);
    if (self->stopped || node->excluded)
        return score;
    if (shows_misjudgement(node, &at, best_move, score))
        learn_correction(self, position, at.depth, score - node->evaluation);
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
