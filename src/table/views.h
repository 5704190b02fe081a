/* What anyone may see of a game. No secret passes through here. Each returns a new reference. */
#pragma once

#include "table/sitting.h"

#include <jansson.h>

/* {variant, stalemate, start, odds, giver} */
json_t *start_view(const lg_position *start);

/* [{odds, white, black}]: each rung, with its start for either giver. */
json_t *odds_ladder_view(void);

/* The fields of `position`, with what a board marks: {check, victims}. */
json_t *position_view(const lg_game *game);

/* [{uci, san, fen}], one for each ply. */
json_t *line_view(const lg_game *game);

/* A row in a list of games. */
json_t *summary_view(const sitting *game);

/* The whole state. */
json_t *state_view(const sitting *game, int64_t now);
