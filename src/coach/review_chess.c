/*
 * Judges the moves of a chess game by the expected score of its two players, so that giving a
 * knight to a weaker player does not make the game lost from move one.
 *
 * The model is Elo's curve over the rating gap plus the rating points that the engine's evaluation
 * is worth. It is an estimate, and docs/coach.md says where its numbers come from.
 */
#include "coach/review.h"

#include "base/compiler.h"

#include <largesse/starts.h>

#include <math.h>

enum { ASSUMED_RATING = 1500, YARDSTICK_NODES = 5000, SMALLEST_KNIGHT = 150 };

static const double inaccuracy = 0.08;
static const double mistake = 0.15;
static const double blunder = 0.25;

/* A line through Kaufman's fair pairs at knight odds: 200 points at 1000, 600 at 2100. */
static double points_per_knight(double mean_rating) { return fmax(100, 0.35 * mean_rating - 150); }

/* What this engine, on its own scale, makes of a knight at the start. */
static bool measure_knight(lg_coach *coach, int *centipawns, lg_error *error)
{
    lg_position start = lg_odds_start(LG_ODDS_KNIGHT, LG_WHITE);
    lg_game game = {.positions = &start};
    lg_line best;
    if (!lg_coach_evaluate(coach, &game, &(lg_limits){.nodes = YARDSTICK_NODES}, &best, error))
        return false;
    *centipawns = lg_max(SMALLEST_KNIGHT, -best.score.centipawns);
    return true;
}

static void weigh_players(const lg_review_request *request, lg_review *review, int knight)
{
    int white = request->ratings[LG_WHITE];
    int black = request->ratings[LG_BLACK];
    review->ratings_assumed = white <= 0 || black <= 0;
    double mean = review->ratings_assumed ? ASSUMED_RATING : (white + black) / 2.0;
    double points_per_centipawn = points_per_knight(mean) / knight;
    lg_odds odds;
    lg_color giver;
    if (review->ratings_assumed) {
        /* A position that is merely set up, such as an ending, says nothing of the players. */
        const lg_position *start = review->game->positions;
        bool at_odds =
            lg_odds_of(start, &odds, &giver) ? odds != LG_ODDS_NONE : start->fullmove_number == 1;
        int lead = at_odds ? lg_clamp(review->steps[0].centipawns, -8 * knight, 8 * knight) : 0;
        white = (int)lround(mean - lead * points_per_centipawn / 2);
        black = 2 * ASSUMED_RATING - white;
    }
    review->ratings[LG_WHITE] = white;
    review->ratings[LG_BLACK] = black;
    for (int ply = 0; ply <= review->game->plies; ply++) {
        lg_review_step *step = &review->steps[ply];
        double points = white - black + step->centipawns * points_per_centipawn;
        if (step->evaluated)
            step->expected = 1 / (1 + pow(10, -points / 400));
    }
}

static lg_mark mark_of(const lg_review *review, int ply)
{
    const lg_review_step *step = &review->steps[ply];
    lg_move played = review->game->moves[ply];
    double change = step[1].expected - step[0].expected;
    double lost = review->game->positions[ply].turn == LG_WHITE ? -change : change;
    if (played == LG_NULL_MOVE || played == lg_variation_move(&step->advice, 0) ||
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
    int knight;
    if (!measure_knight(coach, &knight, error))
        return false;
    int64_t share_ms = request->time_ms / (plies + 1);
    lg_limits limits = {.move_time_ms = share_ms > 0 ? share_ms : 1};
    for (int ply = plies; ply >= 0; ply--)
        if (!lg_review_evaluate(coach, review, ply, &limits, error))
            return false;
    weigh_players(request, review, knight);
    for (int ply = 0; ply < plies; ply++)
        review->steps[ply].mark = mark_of(review, ply);
    return true;
}
