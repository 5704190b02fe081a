/* A small alpha-beta search, with no hash table so that a position always gets the same scores. */
#include "people/lookahead.h"

#include "eval/chess_geometry.h"
#include "eval/exchange.h"

#include <string.h>

enum {
    BEYOND_MATE = FORESIGHT_MATE + 1,
    DEPTH = 4,           /* of the farthest horizon, the move itself included */
    GLANCE_NODES = 40,   /* for each move; a board full of queens would never settle */
    SEARCH_NODES = 4000, /* likewise */
    MAX_CANDIDATES = 6,
    MAX_CAPTURES = 2, /* at a node of the quiescence search */
    FUTILITY_MARGIN = 110,
    GOOD_CAPTURE = 1 << 24,
    KILLER = 1 << 23,
};

static const float least_probability = 0.04F;

bool lg_lookahead_init(lookahead *self, lg_error *error)
{
    const lg_nnue *network = lg_network_named("chess", error);
    if (!network)
        return false;
    lg_evaluator_init(&self->evaluator, LG_CHESS, network);
    self->movegen = lg_movegen_for(LG_CHESS);
    return true;
}

/* The squares from which each kind of man would check, and the men that may uncover a check. */
typedef struct {
    lg_bitboard squares[6], screens;
} checks;

static checks checks_in(const lg_position *position)
{
    lg_color us = position->turn;
    lg_square king = king_of(position, !us);
    lg_bitboard diagonal = lg_bishop_attacks(king, lg_occupied(position));
    lg_bitboard straight = lg_rook_attacks(king, lg_occupied(position));
    return (checks){{lg_pawn_attacks[!us][king], lg_knight_attacks[king], diagonal, straight,
                     diagonal | straight, 0},
                    (diagonal | straight) & position->by_color[us]};
}

static bool may_check(const checks *known, const lg_position *position, lg_move move)
{
    lg_square from = lg_move_from(move);
    return lg_has(known->squares[lg_man_on(position, from)], lg_move_to(move)) ||
           lg_has(known->screens, from) || lg_move_kind(move) != LG_MOVE_PLAIN;
}

/* Sets `*move` to a mate in one, if there is one, or else to the capture that wins the most. */
static int best_prize(const lg_movegen *movegen, const lg_position *position, lg_move *move)
{
    static const int gains[PRIZES - 1] = {0, 75, 200, 400, 600};
    lg_move moves[LG_MAX_MOVES];
    checks known = checks_in(position);
    int prize = 0;
    for (int i = 0, count = movegen->moves(position, moves); i < count; i++) {
        lg_position next;
        if (may_check(&known, position, moves[i])) {
            movegen->play(position, moves[i], &next);
            if (lg_checkers(&next) && movegen->count(&next) == 0) {
                *move = moves[i];
                return PRIZES - 1;
            }
        }
        while (prize < PRIZES - 2 && lg_is_capture(position, moves[i]) &&
               lg_exchange_reaches(position, moves[i], gains[prize + 1])) {
            *move = moves[i];
            prize++;
        }
    }
    return prize;
}

int lg_prize_at_stake(const lg_position *position)
{
    if (lg_checkers(position))
        return 0;
    lg_move move;
    lg_position passed = *position;
    lg_play(&passed, LG_NULL_MOVE);
    return best_prize(lg_movegen_for(LG_CHESS), &passed, &move);
}

static int *history_of(lookahead *self, const lg_position *position, lg_move move)
{
    lg_piece man = lg_man_on(position, lg_move_from(move));
    return &self->history[position->turn][man][lg_move_to(move)];
}

/* Captures that lose nothing go first, by MVV-LVA; then the killer, and the rest by history. */
static int priority_of(lookahead *self, const lg_position *position, lg_move move, int ply)
{
    if (!lg_is_capture(position, move) && lg_move_promotion(move) != LG_QUEEN)
        return move == self->killers[ply] ? KILLER : *history_of(self, position, move);
    if (!lg_exchange_reaches(position, move, 0))
        return -1;
    return GOOD_CAPTURE + lg_exchange_worth(lg_piece_at(position, lg_move_to(move))) -
           (int)lg_man_on(position, lg_move_from(move));
}

static void bring_forward(lg_move *moves, int *priorities, int count)
{
    int best = 0;
    for (int i = 1; i < count; i++)
        best = priorities[i] > priorities[best] ? i : best;
    lg_move move = moves[best];
    int priority = priorities[best];
    moves[best] = moves[0], priorities[best] = priorities[0];
    moves[0] = move, priorities[0] = priority;
}

typedef struct {
    lg_position position;
    lg_square entered; /* by the last move */
    int standing;      /* its static evaluation, which re-searches share */
} node;

static node child_of(lookahead *self, const lg_position *position, lg_move move)
{
    node child = {.entered = lg_move_to(move)};
    self->movegen->play(position, move, &child.position);
    child.standing = lg_evaluate(&self->evaluator, &child.position);
    return child;
}

/* Principal variation search, which from depth 0 on is a quiescence search. */
static int search(lookahead *self, const node *at, int depth, int ply, int alpha, int beta)
{
    const lg_position *position = &at->position;
    bool in_check = lg_checkers(position), quiesces = depth <= 0 && !in_check;
    int standing = at->standing, best = -BEYOND_MATE;
    self->best[ply] = LG_NO_MOVE;
    if (--self->nodes_left < 0 || ply == LOOKAHEAD_PLIES)
        return standing;
    /* Standing pat, and reverse futility pruning. */
    if (!in_check && (quiesces || ply > 1) && standing - FUTILITY_MARGIN * lg_max(depth, 0) >= beta)
        return standing;
    if (quiesces)
        best = standing;

    lg_move moves[LG_MAX_MOVES];
    int priorities[LG_MAX_MOVES];
    int count = (quiesces ? self->movegen->captures : self->movegen->moves)(position, moves);
    if (count == 0 && !quiesces)
        return in_check ? ply - FORESIGHT_MATE : 0;
    for (int i = 0; i < count; i++)
        priorities[i] = priority_of(self, position, moves[i], ply);

    for (int i = 0, tried = 0; i < count && best < beta; i++) {
        bring_forward(moves + i, priorities + i, count - i);
        bool is_quiet = priorities[i] < KILLER;
        if (quiesces && (priorities[i] <= KILLER || tried == MAX_CAPTURES))
            break;
        /* The evaluation can judge an even trade that was there before. */
        if (quiesces && lg_move_to(moves[i]) != at->entered && !lg_move_kind(moves[i]) &&
            !lg_exchange_reaches(position, moves[i], 1))
            continue;
        alpha = lg_max(alpha, best);
        node next;
        self->movegen->play(position, moves[i], &next.position);
        bool is_forcing = in_check || lg_checkers(&next.position);
        bool is_dull = i > 0 && is_quiet && !is_forcing;
        /* Delta pruning. */
        int gain = lg_exchange_worth(lg_piece_at(position, lg_move_to(moves[i])));
        if (quiesces && !is_forcing && gain && standing + gain * 3 / 2 + FUTILITY_MARGIN <= alpha)
            continue;
        /* Futility and late move pruning, but not of the reply: people do see forks. */
        if (is_dull && ply > 1 && depth <= 2 && best > -LG_MAX_EVAL &&
            (i > 4 * depth || standing + FUTILITY_MARGIN * depth <= alpha))
            continue;
        next.entered = lg_move_to(moves[i]);
        tried++;
        next.standing = lg_evaluate(&self->evaluator, &next.position);
        int reduction = is_dull && depth > 1 ? (i > 1) + (i > 6 && depth > 2) : 0;
        int score = alpha + 1;
        if (i > 0 && depth > 0)
            score = -search(self, &next, depth - 1 - reduction, ply + 1, -alpha - 1, -alpha);
        if (score > alpha && (i == 0 || depth <= 0 || reduction || score < beta))
            score = -search(self, &next, depth - 1, ply + 1, -beta, -alpha);
        if (score > best) {
            best = score;
            self->best[ply] = moves[i];
        }
    }
    if (depth > 0 && best > alpha && !lg_is_capture(position, self->best[ply])) {
        *history_of(self, position, self->best[ply]) += depth * depth;
        self->killers[ply] = self->best[ply];
    }
    return best;
}

static void forget(lookahead *self, const lg_position *root)
{
    memset(self->killers, 0, sizeof self->killers);
    memset(self->history, 0, sizeof self->history);
    lg_evaluate(&self->evaluator, root); /* so that each move is a small update from it */
}

static foresight glance_at(lookahead *self, const node *child)
{
    const lg_position *next = &child->position;
    int sight = -child->standing, score = sight;
    foresight seen = {.threatens = (uint8_t)lg_prize_at_stake(next)};
    seen.hangs = (uint8_t)best_prize(self->movegen, next, &seen.reply);
    self->nodes_left = GLANCE_NODES;
    if (self->movegen->count(next) == 0)
        sight = score = lg_checkers(next) ? FORESIGHT_MATE - 1 : 0;
    else if (seen.hangs == PRIZES - 1)
        score = 2 - FORESIGHT_MATE;
    else
        score = -search(self, child, 0, 1, -BEYOND_MATE, BEYOND_MATE);
    seen.scores[AT_SIGHT] = (int16_t)sight;
    seen.scores[AFTER_CAPTURES] = (int16_t)score;
    seen.scores[AFTER_REPLY] = seen.scores[AT_DEPTH] = FORESIGHT_UNKNOWN;
    return seen;
}

void lg_glance_ahead(lookahead *self, const lg_position *position, const lg_move_list *moves,
                     foresight *seen)
{
    forget(self, position);
    for (int i = 0; i < moves->count; i++) {
        node next = child_of(self, position, moves->moves[i]);
        seen[i] = glance_at(self, &next);
    }
}

/* With an aspiration window round `guess`. */
static int score_of(lookahead *self, const node *next, int depth, int guess)
{
    enum { WINDOW = 70 };
    self->nodes_left = SEARCH_NODES;
    int score = -search(self, next, depth - 1, 1, -guess - WINDOW, -guess + WINDOW);
    if (score <= guess - WINDOW)
        return -search(self, next, depth - 1, 1, -score - 1, BEYOND_MATE);
    if (score >= guess + WINDOW)
        return -search(self, next, depth - 1, 1, -BEYOND_MATE, -score + 1);
    return score;
}

static bool beats(lookahead *self, const node *next, int score)
{
    self->nodes_left = SEARCH_NODES;
    return -search(self, next, 2, 1, -score - 1, -score) > score;
}

void lg_look_ahead(lookahead *self, const lg_position *position, const lg_move_list *moves,
                   const float *probabilities, foresight *seen)
{
    enum { CLEARLY = 40 };
    lg_move order[LG_MAX_MOVES];
    int priorities[LG_MAX_MOVES], best = -BEYOND_MATE;
    for (int i = 0; i < moves->count; i++) {
        order[i] = (lg_move)i;
        priorities[i] = (int)(probabilities[i] * (1 << 24));
    }
    forget(self, position);
    for (int rank = 0; rank < moves->count; rank++) {
        bring_forward(order + rank, priorities + rank, moves->count - rank);
        int i = order[rank];
        node next = child_of(self, position, moves->moves[i]);
        bool is_likely =
            rank < 2 || (rank < MAX_CANDIDATES && probabilities[i] >= least_probability);
        if (!is_likely && !beats(self, &next, best + CLEARLY))
            continue;
        int16_t *scores = seen[i].scores;
        scores[AFTER_REPLY] = (int16_t)score_of(self, &next, 2, scores[AFTER_CAPTURES]);
        scores[AT_DEPTH] = (int16_t)score_of(self, &next, DEPTH, scores[AFTER_REPLY]);
        seen[i].reply = self->best[1];
        best = lg_max(best, scores[AT_DEPTH]);
    }
}
