/*
 * What a player could have found in place of a marked move. The model of people lists the moves
 * that such a player considers, and the engine says which of them hold the position.
 */
#include "coach/review.h"

#include "base/compiler.h"

#include <math.h>

enum { MOST_CANDIDATES = 12 };

static const double least_considered = 0.01;

static lg_difficulty difficulty_of(double found)
{
    return found >= 0.5    ? LG_EASY
           : found >= 0.25 ? LG_MODERATE
           : found >= 0.1  ? LG_HARD
                           : LG_VERY_HARD;
}

const char *lg_difficulty_name(lg_difficulty difficulty)
{
    static const char *const names[] = {"easy", "moderate", "hard", "very-hard"};
    return names[difficulty];
}

/* The step that `move` would have led to, but with the line from the move itself. */
static bool try_move(lg_coach *coach, const lg_game *game, lg_move move, uint64_t nodes,
                     lg_review_step *tried, lg_error *error)
{
    lg_move_list only = {.count = 1, .moves = {move}};
    lg_line best;
    if (!lg_coach_evaluate(coach, game, &(lg_limits){.nodes = nodes, .only_moves = &only}, &best,
                           error))
        return false;
    lg_review_note_opinion(tried, lg_game_position(game)->turn, &best);
    return true;
}

bool lg_review_find_better(lg_coach *coach, const lg_review *review, const lg_review_scale *scale,
                           int ply, uint64_t nodes, lg_error *error)
{
    const lg_review_step *step = &review->steps[ply];
    lg_game so_far = *review->game;
    so_far.plies = ply;
    const lg_position *position = lg_game_position(&so_far);
    lg_better_move *better = &lg_review_better_moves(review)[ply];
    better->line = step->advice;
    better->rating =
        lg_clamp(review->ratings[position->turn], LG_PEOPLE_MIN_RATING, LG_PEOPLE_MAX_RATING);

    lg_prediction likely[LG_MAX_MOVES];
    int count;
    if (!lg_coach_predict(coach, &so_far, better->rating, likely, &count, error))
        return false;
    /* A move that is only just better than a slight error is no lesson. */
    double tolerated = fmin(LG_REVIEW_INACCURACY,
                            lg_review_loss(scale, position, step, position + 1, step + 1) / 2);
    for (int i = 0; i < count; i++) {
        lg_move move = likely[i].move;
        lg_review_step tried = {.advice = step->advice};
        if (move != lg_variation_move(&step->advice, 0)) {
            if (move == review->game->moves[ply] || i >= MOST_CANDIDATES ||
                likely[i].probability < least_considered)
                continue;
            lg_position next = *position;
            lg_play(&next, move);
            if (!try_move(coach, &so_far, move, nodes, &tried, error))
                return false;
            if (lg_review_loss(scale, position, step, &next, &tried) >= tolerated)
                continue;
        }
        if (better->found == 0) {
            better->line = tried.advice;
            better->probability = likely[i].probability;
        }
        better->found += likely[i].probability;
    }
    better->difficulty = difficulty_of(better->found);
    return true;
}

const lg_better_move *lg_review_better_move(const lg_review *review, int ply)
{
    return review->steps[ply].mark >= LG_MARK_INACCURACY ? &lg_review_better_moves(review)[ply]
                                                         : NULL;
}
