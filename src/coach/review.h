/* The two halves of lg_review_game(), and what they share. */
#pragma once

#include "coach/coach.h"

#include <largesse/review.h>

bool lg_review_antichess(lg_coach *coach, const lg_review_request *request, lg_review *review,
                         lg_error *error);
bool lg_review_chess(lg_coach *coach, const lg_review_request *request, lg_review *review,
                     lg_error *error);
bool lg_review_evaluate(lg_coach *coach, lg_review *review, int ply, const lg_limits *limits,
                        lg_error *error);
