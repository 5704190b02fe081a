/* Fits the network of people to the moves of rated games. */
#pragma once

#include "people/rated_games.h"
#include "train/fit.h"

typedef struct people_plan {
    fit_plan fit;
    size_t searched; /* how many positions get the deeper lookahead, for one more epoch */
    void (*on_progress)(uint64_t done, uint64_t total);
} people_plan;

/* Errors are the cross-entropy of the move played, in nats. */
bool fit_people(const people_plan *plan, const rated_games *games, fit_result *result,
                lg_error *error);
