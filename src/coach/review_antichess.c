/*
 * Proves what it can of a game in the time given. It passes over the open positions from last to
 * first, so that each proof serves the one before it, and again with more nodes while time lasts.
 */
#include "coach/review.h"

#include "base/clock.h"
#include "base/compiler.h"
#include "rules/move_list.h"

enum {
    FIRST_PASS_NODES = 4000,
    PASS_GROWTH = 3,
    FRONTIER_BONUS = 4,    /* for an open position next to a proved one: there the game turned */
    RECALL_NODES = 100000, /* to find the move of a win that is known */
    SOLVING_PERCENT = 90,
    EVALUATION_NODES_PER_MS = 100, /* of the game's time, shared among the open positions */
    MIN_EVALUATION_NODES = 200,
};

/* Of the expected score. Shallow opinions of antichess move by less all the time. */
static const double least_swing = 0.3;

static bool is_proved(const lg_review *review, int ply)
{
    return ply >= 0 && ply <= review->game->plies &&
           lg_verdict_value(&review->steps[ply].verdict) != LG_UNKNOWN;
}

/* Whether the move was its maker's own: in Take Me the opponent may have picked the capturer. */
static bool was_chosen_freely(const lg_game *game, int ply)
{
    const lg_position *position = &game->positions[ply];
    if (game->moves[ply] == LG_NULL_MOVE)
        return false;
    lg_square victim = lg_move_victim(position, game->moves[ply]);
    if (position->rules.variant != LG_TAKEME || victim == LG_NO_SQUARE)
        return true;
    lg_move_list captures;
    lg_captures_of(position, victim, &captures);
    return captures.count == 1;
}

static bool was_forced(const lg_game *game, int ply)
{
    lg_move_list moves;
    lg_legal_moves(&game->positions[ply], &moves);
    return moves.count == 1 && game->moves[ply] == moves.moves[0];
}

/* A position is won if the move played wins, and worth what its only move is. */
static bool infer_from_next(const lg_review *review, int ply)
{
    const lg_game *game = review->game;
    if (ply == game->plies || !was_chosen_freely(game, ply) ||
        lg_position_outcome(&game->positions[ply]).result != LG_ONGOING)
        return false;
    lg_verdict played = lg_verdict_before(game->moves[ply], &review->steps[ply + 1].verdict);
    if (played.least != LG_WIN && !was_forced(game, ply))
        return false;
    review->steps[ply].verdict = played;
    return true;
}

/* Time may run out between a proof and the next position, which that proof covers too. */
static bool infer_from_previous(lg_coach *coach, const lg_review *review, int ply, lg_error *error)
{
    const lg_game *game = review->game;
    const lg_verdict *before = &review->steps[ply - 1].verdict;
    lg_verdict *after = &review->steps[ply].verdict;
    if (is_proved(review, ply) || !was_chosen_freely(game, ply - 1))
        return true;
    if (before->least == LG_WIN && lg_variation_move(&before->line, 0) == game->moves[ply - 1]) {
        *after = (lg_verdict){.least = LG_LOSS, .most = LG_LOSS};
        for (int i = 1; i < before->line.length; i++)
            after->line.moves[after->line.length++] = before->line.moves[i];
    } else if (before->most == LG_LOSS) {
        lg_effort effort = {.question = LG_ASK_WIN, .nodes = RECALL_NODES};
        if (!lg_coach_judge(coach, &game->positions[ply], effort, after, error))
            return false;
        after->least = after->most = LG_WIN;
    }
    return true;
}

static bool run_pass(lg_coach *coach, const lg_review *review, lg_effort effort, bool *open,
                     lg_error *error)
{
    const lg_game *game = review->game;
    *open = false;
    for (int ply = game->plies; ply >= 0; ply--) {
        if (is_proved(review, ply) || infer_from_next(review, ply))
            continue;
        lg_effort own = effort;
        if (is_proved(review, ply + 1) || is_proved(review, ply - 1))
            own.nodes *= FRONTIER_BONUS;
        if (!lg_coach_judge(coach, &game->positions[ply], own, &review->steps[ply].verdict, error))
            return false;
        *open |= !is_proved(review, ply);
    }
    return true;
}

static bool prove(lg_coach *coach, const lg_review *review, int64_t deadline_ms, lg_error *error)
{
    lg_effort effort = {.deadline_ms = deadline_ms, .nodes = FIRST_PASS_NODES};
    for (bool open = true; open; effort.nodes *= PASS_GROWTH) {
        if (!run_pass(coach, review, effort, &open, error))
            return false;
        open &= lg_now_ms() < deadline_ms && effort.nodes < UINT64_MAX >> 8;
    }
    for (int ply = 1; ply <= review->game->plies; ply++)
        if (!infer_from_previous(coach, review, ply, error))
            return false;
    return true;
}

static lg_mark mark_of(const lg_review *review, int ply)
{
    lg_value before = lg_verdict_value(&review->steps[ply].verdict);
    lg_value after = lg_value_flipped(lg_verdict_value(&review->steps[ply + 1].verdict));
    if (before == after || before == LG_LOSS || after == LG_WIN || was_forced(review->game, ply))
        return LG_MARK_PLAIN;
    if (before != LG_WIN)
        return after == LG_LOSS ? LG_MARK_LOSING : LG_MARK_PLAIN;
    return after == LG_LOSS   ? LG_MARK_RETURNED_WIN
           : after == LG_DRAW ? LG_MARK_MISSED_WIN
                              : LG_MARK_DOUBTFUL;
}

bool lg_review_swings(const lg_review *review, int ply)
{
    const lg_game *game = review->game;
    const lg_review_step *step = &review->steps[ply];
    double rise = step[1].expected - step[0].expected;
    return game->positions->rules.variant != LG_CHESS && step->mark == LG_MARK_PLAIN &&
           step->evaluated && lg_variation_move(&step->advice, 0) != game->moves[ply] &&
           was_chosen_freely(game, ply) &&
           (game->positions[ply].turn == LG_WHITE ? -rise : rise) >= least_swing;
}

static int find_losing_ply(const lg_review *review)
{
    int ply = review->game->plies;
    lg_value value = lg_verdict_value(&review->steps[ply].verdict);
    if (value != LG_WIN && value != LG_LOSS)
        return -1;
    for (ply--; ply >= 0; ply--) {
        value = lg_value_flipped(value);
        if (lg_verdict_value(&review->steps[ply].verdict) != value)
            return value == LG_LOSS ? ply : -1;
    }
    return -1;
}

/* The engine may not see that the move played loses, and must not recommend it. */
static bool advise_otherwise(lg_coach *coach, lg_review *review, int ply, lg_limits limits,
                             lg_error *error)
{
    lg_move played = review->game->moves[ply];
    if (lg_variation_move(&review->steps[ply].advice, 0) != played)
        return true;
    lg_move_list others;
    lg_legal_moves(&review->game->positions[ply], &others);
    lg_move_list_remove(&others, played);
    limits.only_moves = &others;
    return lg_review_evaluate(coach, review, ply, &limits, error);
}

static bool evaluate_and_mark(lg_coach *coach, lg_review *review, int64_t time_ms, lg_error *error)
{
    const lg_game *game = review->game;
    int open = 1;
    for (int ply = 0; ply <= game->plies; ply++)
        open += !is_proved(review, ply);
    lg_limits limits = {
        .nodes = (uint64_t)(time_ms * EVALUATION_NODES_PER_MS / open) + MIN_EVALUATION_NODES,
    };
    for (int ply = game->plies; ply >= 0; ply--) {
        lg_review_step *step = &review->steps[ply];
        if (!lg_review_evaluate(coach, review, ply, &limits, error))
            return false;
        step->mark = ply < game->plies ? mark_of(review, ply) : LG_MARK_PLAIN;
        if (step->mark == LG_MARK_PLAIN)
            continue;
        for (int i = 0; i < 2; i++)
            if (is_proved(review, ply + i))
                lg_coach_extend(coach, &game->positions[ply + i], &step[i].verdict.line);
        if (!advise_otherwise(coach, review, ply, limits, error))
            return false;
    }
    return true;
}

bool lg_review_antichess(lg_coach *coach, const lg_review_request *request, lg_review *review,
                         lg_error *error)
{
    if (!prove(coach, review, lg_now_ms() + request->time_ms * SOLVING_PERCENT / 100 + 1, error))
        return false;
    review->losing_ply = find_losing_ply(review);
    if (!evaluate_and_mark(coach, review, request->time_ms, error))
        return false;
    lg_review_weigh_players(review, request->ratings);
    return true;
}
