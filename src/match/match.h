/* A match: pairs of games between two players, several at a time. */
#pragma once

#include "match/openings.h"
#include "match/tuning.h"

#include <jansson.h>

/* Where one game of each pair begins. */
typedef struct match_seating {
    const lg_game *start; /* random moves are added to it, unless there is a list of openings */
    lg_color first_plays;
} match_seating;

typedef struct match_plan {
    player_spec players[2];
    match_seating seatings[2];
    const opening_list *openings; /* or NULL */
    opening_recipe recipe;
    uint64_t seed; /* with the pair's number, it settles each random opening */
    referee_rules referee;
    int64_t patience_ms;
    int pairs;
    int concurrency;
    const sequential_test *test; /* may end the match early; or NULL */
    const tuning *tuning;        /* of the last options of both players; or NULL */
    const char *pgn_path;        /* each of these may be NULL */
    const char *journal_path;
    FILE *log;
} match_plan;

/* Every member may be left zeroed. The first two run on one thread at a time. */
typedef struct match_hooks {
    void (*on_pair)(void *context, const match_tally *tally);
    void (*on_fault)(void *context, const char *message);
    /* How often this process has been suspended. A game that this may have decided is replayed. */
    int (*suspensions)(void *context);
    void *context;
    lg_cancel cancel;
} match_hooks;

/* `tally` counts the finished pairs, a resumed match's too, even after a failure. */
bool match_run(const match_plan *plan, const match_hooks *hooks, match_tally *tally,
               lg_error *error);

/* All that must stay the same when a match resumes. */
json_t *match_plan_to_json(const match_plan *plan);
