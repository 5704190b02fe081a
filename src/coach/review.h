/* The two halves of lg_review_game(), and what they share. */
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

/* Once the start is evaluated. A rating that is not given becomes that which makes the odds fair.
 */
lg_odds_outlook lg_review_outlook(const lg_review *review, const int given[2]);

/* Settles the ratings, and turns each opinion's `expected` into that of these two players. */
void lg_review_weigh_players(lg_review *review, const int given[2]);
