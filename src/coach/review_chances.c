/*
 * The players' chances through a game, by the model of odds, so that giving a knight to a weaker
 * player does not make the game lost from move one.
 */
#include "coach/review.h"

#include "base/compiler.h"
#include "rules/bitboard.h"

#include <math.h>

enum { ASSUMED_RATING = 1500, FEWEST_MEN_AT_ODDS = 24 };

static const double surest_opinion = 0.99;

/* A position that is merely set up, such as an ending, says nothing of the players. */
static bool is_at_odds(const lg_position *start)
{
    lg_odds odds;
    lg_color giver;
    if (lg_odds_identify(start, &odds, &giver))
        return odds != LG_ODDS_NONE;
    return start->rules.variant == LG_CHESS && start->fullmove_number == 1 &&
           lg_count(lg_occupied(start)) >= FEWEST_MEN_AT_ODDS;
}

/* White's. Off its ladder, antichess has no model. */
static double start_score(const lg_odds_outlook *outlook)
{
    lg_odds odds;
    lg_color giver;
    if (!lg_odds_identify(outlook->start, &odds, &giver))
        return lg_odds_expected_at(outlook, outlook->start, outlook->start_centipawns);
    double receivers =
        lg_odds_expected(odds, giver, outlook->ratings[giver], outlook->ratings[!giver]);
    return giver == LG_WHITE ? 1 - receivers : receivers;
}

/* Sets the missing ratings so that White leads by `lead`, as far as the scale allows. */
static void assume_lead(lg_odds_outlook *outlook, const int given[2], int lead)
{
    int white = given[LG_WHITE] > 0   ? given[LG_WHITE]
                : given[LG_BLACK] > 0 ? given[LG_BLACK] + lead
                                      : ASSUMED_RATING + lead / 2;
    int black = given[LG_BLACK] > 0 ? given[LG_BLACK] : white - lead;
    outlook->ratings[LG_WHITE] = lg_clamp(white, 1, LG_MAX_RATING);
    outlook->ratings[LG_BLACK] = lg_clamp(black, 1, LG_MAX_RATING);
}

/* A rating that is not given becomes that which makes the odds fair. */
static lg_odds_outlook outlook_of(const lg_review *review, const int given[2])
{
    lg_odds_outlook outlook = {.start = review->game->positions,
                               .start_centipawns = review->steps[0].centipawns};
    int reach = is_at_odds(outlook.start) ? LG_MAX_RATING : 0, low = -reach, high = reach;
    while (low < high) {
        int lead = low + (high - low) / 2;
        assume_lead(&outlook, given, lead);
        if (start_score(&outlook) < 0.5)
            low = lead + 1;
        else
            high = lead;
    }
    assume_lead(&outlook, given, low);
    return outlook;
}

/* Stretches the engine's opinions so that `from` becomes `to`, and 0 and 1 stay. */
static double stretched(double score, double from, double to)
{
    from = fmin(fmax(from, 1 - surest_opinion), surest_opinion);
    return score < from ? to * score / from : 1 - (1 - to) * (1 - score) / (1 - from);
}

void lg_review_weigh_players(lg_review *review, const int given[2])
{
    const lg_position *start = review->game->positions;
    bool is_chess = start->rules.variant == LG_CHESS;
    bool is_rated = given[LG_WHITE] > 0 && given[LG_BLACK] > 0;
    lg_odds odds;
    lg_color giver;
    if (!is_chess && !(lg_odds_identify(start, &odds, &giver) && (is_rated || is_at_odds(start))))
        return;

    lg_odds_outlook outlook = outlook_of(review, given);
    review->ratings[LG_WHITE] = outlook.ratings[LG_WHITE];
    review->ratings[LG_BLACK] = outlook.ratings[LG_BLACK];
    review->ratings_assumed = !is_rated;
    double engines = review->steps[0].expected, advised = start_score(&outlook);
    for (int ply = 0; ply <= review->game->plies; ply++) {
        lg_review_step *step = &review->steps[ply];
        if (step->evaluated)
            step->expected = is_chess ? lg_odds_expected_at(&outlook, &start[ply], step->centipawns)
                                      : stretched(step->expected, engines, advised);
    }
}

double lg_review_start_score(const lg_review *review)
{
    if (review->ratings[LG_WHITE] == 0 || review->game->positions->rules.variant == LG_CHESS)
        return review->steps[0].expected;
    lg_odds_outlook outlook = outlook_of(review, review->ratings);
    return start_score(&outlook);
}

lg_review_scale lg_review_scale_of(const lg_review *review)
{
    return (lg_review_scale){outlook_of(review, review->ratings), outlook_of(review, (int[2]){0})};
}

static double expected_in(const lg_odds_outlook *outlook, const lg_position *position,
                          const lg_review_step *step)
{
    return step->evaluated ? lg_odds_expected_at(outlook, position, step->centipawns)
                           : step->expected;
}

/* In a mismatch the result is hardly in doubt, but a queen left hanging is still a blunder. */
double lg_review_loss(const lg_review_scale *scale, const lg_position *from,
                      const lg_review_step *before, const lg_position *to,
                      const lg_review_step *after)
{
    double own = expected_in(&scale->own, from, before) - expected_in(&scale->own, to, after);
    double fair = expected_in(&scale->fair, from, before) - expected_in(&scale->fair, to, after);
    return from->turn == LG_WHITE ? fmax(own, fair) : -fmin(own, fair);
}
