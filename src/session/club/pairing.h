/* Who plays whom, with which colours and at what odds. */
#pragma once

#include "session/club/ratings.h"
#include "session/club/tournament.h"

/* `players` are by colour, and are places in the names or the entrants that were given. */
typedef LG_ARRAY(pairing) pairings;

/*
 * For those who are free, outside any tournament. Of an odd number, the one who has played most
 * since `today` (Unix milliseconds) gets a bye, which comes last. The caller frees `items`.
 */
bool pair_players(const ratings *rated, const entrant players[], int count, int64_t today,
                  pairings *made, refusal *why);

typedef struct round_request {
    bool late;    /* adds to the latest round, for those who have no game in it */
    bool patient; /* an open evening: two who have just met wait, as long as others are playing */
} round_request;

/* Gives the pairings their round and board, but no games. It is refused if there are none. */
bool pair_round(const tournament *event, const ratings *rated, round_request request,
                pairings *made, refusal *why);

/* In an all-play-all, whether all who are present have been paired with each other. */
bool all_have_met(const tournament *event);
