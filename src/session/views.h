/* A game as the API shows it. Each returns a new reference. */
#pragma once

#include "session/adaptive.h"

#include <jansson.h>

/* {variant, stalemate, start, odds, giver} */
json_t *view_start(const lg_position *start);

/* [{odds, white, black}]: each rung, with its start for either giver. */
json_t *view_odds_ladder(lg_variant variant);

/* {level, odds, giver, first, streak, change} */
json_t *view_choice(const session *game, adaptive_choice choice);

/* The fields of `position`, with what a board marks: {check, victims}. */
json_t *view_position(const lg_game *game);

/* [{uci, san, fen}], one for each ply. */
json_t *view_line(const lg_game *game);

/* A row in a list of games. */
json_t *view_summary(const session *game);

/* The whole state. */
json_t *view_state(const session *game, int64_t now);

/* As much of it as a small board shows. */
json_t *view_board(const session *game, int64_t now);

/* {white, black}: each seat's secret, if it has one. No other view holds a secret. */
json_t *view_secrets(const session *game);
