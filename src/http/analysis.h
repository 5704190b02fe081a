/* One round of the analysis board. The engine and the solver both go on from the round before. */
#pragma once

#include "coach/coach.h"
#include "table/pool.h"

#include <jansson.h>

typedef struct analyst {
    lg_coach *coach;
    worker *worker;
    lg_tables *tables; /* NULL where the rules have none */
    lg_cancel cancel;
} analyst;

/*
 * {lines, moves}. `lines` are the engine's opinions, as {score, decided, depth, line, san}. `moves`
 * are facts, as {uci, san, value, proof_size, dtz}, and null in chess. All is for the side to move.
 */
json_t *analysis_to_json(const analyst *who, const lg_game *game, int time_ms, lg_error *error);
