/* Judges the moves of a chess game by how much of their maker's expected score they gave up. */
#include "coach/review.h"

#include "base/compiler.h"

enum {
    JUDGING_PERCENT = 75, /* of the time; the rest goes to the moves that were missed */
    USUAL_CANDIDATES = 6,
    NODES_PER_MS = 1000,
    MIN_CANDIDATE_NODES = 2000,
};

static const double mistake = 0.15;
static const double blunder = 0.25;

static lg_mark mark_of(const lg_review *review, const lg_review_scale *scale, int ply)
{
    const lg_review_step *step = &review->steps[ply];
    const lg_position *position = &review->game->positions[ply];
    lg_move played = review->game->moves[ply];
    double lost = lg_review_loss(scale, position, step, position + 1, step + 1);
    if (played == LG_NULL_MOVE || played == lg_variation_move(&step->advice, 0) ||
        lost < LG_REVIEW_INACCURACY)
        return LG_MARK_PLAIN;
    return lost >= blunder   ? LG_MARK_BLUNDER
           : lost >= mistake ? LG_MARK_MISTAKE
                             : LG_MARK_INACCURACY;
}

/* A candidate gets a share of the time left, but no more than a position of the game had. */
static uint64_t nodes_for_candidate(int64_t time_ms, int positions, int marked)
{
    int64_t nodes = time_ms * NODES_PER_MS / 100;
    int64_t share = nodes * (100 - JUDGING_PERCENT) / lg_max(1, marked * USUAL_CANDIDATES);
    int64_t most = nodes * JUDGING_PERCENT / positions;
    return (uint64_t)(share < most ? share : most) + MIN_CANDIDATE_NODES;
}

bool lg_review_chess(lg_coach *coach, const lg_review_request *request, lg_review *review,
                     lg_error *error)
{
    int plies = review->game->plies, marked = 0;
    int64_t share_ms = request->time_ms * JUDGING_PERCENT / 100 / (plies + 1);
    lg_limits limits = {.move_time_ms = share_ms > 0 ? share_ms : 1};
    for (int ply = plies; ply >= 0; ply--)
        if (!lg_review_evaluate(coach, review, ply, &limits, error))
            return false;
    lg_review_weigh_players(review, request->ratings);

    lg_review_scale scale = lg_review_scale_of(review);
    for (int ply = 0; ply < plies; ply++) {
        review->steps[ply].mark = mark_of(review, &scale, ply);
        marked += review->steps[ply].mark != LG_MARK_PLAIN;
    }
    uint64_t nodes = nodes_for_candidate(request->time_ms, plies + 1, marked);
    for (int ply = 0; ply < plies; ply++)
        if (review->steps[ply].mark &&
            !lg_review_find_better(coach, review, &scale, ply, nodes, error))
            return false;
    return true;
}
