/* Judges the moves of a chess game by how much of their maker's expected score they gave up. */
#include "coach/review.h"

#include <math.h>

static const double inaccuracy = 0.08;
static const double mistake = 0.15;
static const double blunder = 0.25;

/* The game as it is for its players, and as it would be were it fair. */
typedef struct outlooks {
    lg_odds_outlook own, fair;
} outlooks;

static double expected_in(const lg_odds_outlook *outlook, const lg_review *review, int ply)
{
    const lg_review_step *step = &review->steps[ply];
    return step->evaluated
               ? lg_odds_expected_at(outlook, &review->game->positions[ply], step->centipawns)
               : step->expected;
}

/* In a mismatch the result is hardly in doubt, but a queen that is left hanging is still a blunder.
 */
static double loss_by(const outlooks *both, const lg_review *review, int ply)
{
    double sign = review->game->positions[ply].turn == LG_WHITE ? 1 : -1;
    return fmax(
        sign * (expected_in(&both->own, review, ply) - expected_in(&both->own, review, ply + 1)),
        sign * (expected_in(&both->fair, review, ply) - expected_in(&both->fair, review, ply + 1)));
}

static lg_mark mark_of(const lg_review *review, int ply, double lost)
{
    lg_move played = review->game->moves[ply];
    if (played == LG_NULL_MOVE || played == lg_variation_move(&review->steps[ply].advice, 0) ||
        lost < inaccuracy)
        return LG_MARK_PLAIN;
    return lost >= blunder   ? LG_MARK_BLUNDER
           : lost >= mistake ? LG_MARK_MISTAKE
                             : LG_MARK_INACCURACY;
}

bool lg_review_chess(lg_coach *coach, const lg_review_request *request, lg_review *review,
                     lg_error *error)
{
    int plies = review->game->plies;
    int64_t share_ms = request->time_ms / (plies + 1);
    lg_limits limits = {.move_time_ms = share_ms > 0 ? share_ms : 1};
    for (int ply = plies; ply >= 0; ply--)
        if (!lg_review_evaluate(coach, review, ply, &limits, error))
            return false;
    lg_review_weigh_players(review, request->ratings);
    outlooks both = {lg_review_outlook(review, review->ratings),
                     lg_review_outlook(review, (int[2]){0})};
    for (int ply = 0; ply < plies; ply++)
        review->steps[ply].mark = mark_of(review, ply, loss_by(&both, review, ply));
    return true;
}
