/* Reading what a request asks to play: the position, the players and their clocks. */
#pragma once

#include "table/sitting.h"

#include <jansson.h>

/* The name under which a level of the computer keeps its score. */
#define COMPUTER_NAME "Largesse level %d"

enum { MAX_CLOCK_SECONDS = 24 * 3600, MAX_INCREMENT_SECONDS = 3600 };

/* Reads `lang`; English without it. */
bool language_from_request(const json_t *request, lg_language *language, refusal *why);

/* Whether the request has any of the members that choose a start. */
bool request_names_start(const json_t *request);

/* Reads `variant`, `stalemate`, `odds`, `giver`, `shuffle` and `fen`. */
bool start_from_request(const json_t *request, lg_position *start, refusal *why);

/* The same, and then plays `moves`. The caller destroys the game. */
bool game_from_request(const json_t *request, lg_game *game, refusal *why);

/* Reads one player into a zeroed seat. */
bool seat_from_request(const json_t *player, seat *place, refusal *why);

/* A game, with `white`, `black` and `seating`. The caller destroys the sitting. */
bool sitting_from_request(const json_t *request, origin source, sitting *out, refusal *why);
