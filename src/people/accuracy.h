/* How often the model of people names the move that was played. */
#pragma once

#include "people/rated_games.h"

#include <largesse/people.h>

/* The first band is all below 1000, and the last all from 2200. */
enum { BAND_WIDTH = 200, RATING_BANDS = 8 };

/* Maia's published accuracy is past move 5, for these ratings. */
enum { OPENING_PLIES = 10, CLUB_LOW = 800, CLUB_HIGH = 2100 };

typedef struct accuracy {
    int positions, first, among_three;
    double surprise; /* the sum of -log p of the move played */
} accuracy;

typedef struct accuracy_test {
    lg_people *people;
    bool glances;
    size_t positions; /* about how many to try, taken at random from those past move 5 */
    void (*on_progress)(uint64_t done, uint64_t total);
    lg_cancel cancel;
    accuracy by_band[RATING_BANDS], club;
} accuracy_test;

bool lg_test_accuracy(accuracy_test *test, const rated_games *games, lg_error *error);
