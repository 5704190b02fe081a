/* What the coach's routes keep between requests, and what they are asked now. */
#pragma once

#include "api/api.h"
#include "coach/coach.h"

#include <largesse/book.h>

typedef struct coach_state {
    lg_coach *coach;
    lg_book *book;
    searcher analyst;
    lg_proof *proof; /* the host's own, once it is verified */
    int proof_number;

    api_request *request;
    lg_error *error; /* the request's */
    int64_t deadline_ms;
    lg_cancel cancel;

    /* Of a request about a line of play. */
    lg_game game;
    const lg_position *position; /* the latest */
    lg_tables *tables;           /* NULL where its rules have none */
    int time_ms;
} coach_state;

/*
 * Takes a request up. All work is cancelled after `time_ms`, or as soon as whoever asked has gone,
 * so a page that moves on frees the coach at once. NULL leaves the cause in the request's error.
 */
coach_state *coach_state_take(api_request *request, int64_t time_ms);

/* A request's `fifty_moves`: "on", which is the default, or "off". */
bool coach_read_rule(api_request *request, bool *is_off);

/* Its `aim`: LG_WIN for "win", which is the default, or LG_DRAW for "hold". */
bool coach_read_aim(api_request *request, lg_value *aim);

/*
 * One round of the analysis board, which goes on from the round before: {lines, moves}, for the
 * side to move. `lines` are the engine's opinions, as {score, decided, depth, line, san}. `moves`
 * are facts, as {uci, san, value, proof_size, dtz}, and null in chess.
 */
json_t *analysis_to_json(coach_state *self);

/* coach_proving.c and coach_endings.c. docs/openings.md and docs/tablebases.md give the fields. */
json_t *proving_of(coach_state *self);
json_t *ending_stats_of(coach_state *self);
json_t *ending_probe_of(coach_state *self);
json_t *ending_exercise_of(coach_state *self);
