/* The results of a match. Arrays go by player, and scores are the first one's. */
#pragma once

#include "match/referee.h"
#include "match/statistics.h"

enum { MAX_PAIRS = 5000000, MAX_TUNED = 64 };

typedef struct game_entry {
    int half_points;
    game_ending ending;
    int offender; /* where the ending has one */
    int64_t nodes[2], search_ms[2];
} game_entry;

typedef struct pair_entry {
    int index;
    game_entry games[2];
} pair_entry;

typedef struct match_tally {
    pair_counts pairs;
    int64_t wins, draws, losses, adjudicated;
    struct {
        char name[NAME_SIZE];
        int64_t faults[ENDING_COUNT];
        double nodes, search_ms;
    } players[2];
    double tuned[MAX_TUNED]; /* the best guesses so far */
} match_tally;

game_entry game_entry_of(const game_report *report, lg_color first_plays);
void tally_add(match_tally *tally, const pair_entry *pair);
