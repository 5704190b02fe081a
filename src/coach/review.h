/* The parts of lg_review_game(), and what they share. */
#pragma once

#include "coach/coach.h"

#include <largesse/odds.h>
#include <largesse/review.h>

bool lg_review_antichess(lg_coach *coach, const lg_review_request *request, lg_review *review,
                         lg_error *error);
bool lg_review_chess(lg_coach *coach, const lg_review_request *request, lg_review *review,
                     lg_error *error);
bool lg_review_evaluate(lg_coach *coach, lg_review *review, int ply, const lg_limits *limits,
                        lg_error *error);

/* Antichess: whether the engine thinks an unmarked move gave away much. Nothing is proved. */
bool lg_review_swings(const lg_review *review, int ply);

/* Makes the engine's line the opinion of a step in which `turn` is to move. */
void lg_review_note_opinion(lg_review_step *step, lg_color turn, const lg_line *line);

/* Settles the ratings, and turns each opinion's `expected` into that of these two players. */
void lg_review_weigh_players(lg_review *review, const int given[2]);

/* What losses in chess are measured by: the game as it is, and as it would be were it fair. */
typedef struct lg_review_scale {
    lg_odds_outlook own, fair;
} lg_review_scale;

/* The least loss that is marked. */
#define LG_REVIEW_INACCURACY 0.08

/* Once the players are weighed. */
lg_review_scale lg_review_scale_of(const lg_review *review);

/* The expected score that a move from one position to another gives up. */
double lg_review_loss(const lg_review_scale *scale, const lg_position *from,
                      const lg_review_step *before, const lg_position *to,
                      const lg_review_step *after);

/* One for each step. They follow the steps in memory, since the public structs cannot grow. */
static inline lg_better_move *lg_review_better_moves(const lg_review *review)
{
    return (lg_better_move *)(review->steps + review->game->plies + 1);
}

/* For a marked move of chess. Each other move that it tries gets `nodes`. */
bool lg_review_find_better(lg_coach *coach, const lg_review *review, const lg_review_scale *scale,
                           int ply, uint64_t nodes, lg_error *error);
