/* Reading what a request asks to play: the position, the players and their clocks. */
#pragma once

#include "session/session.h"

#include <jansson.h>

enum { MAX_CLOCK_SECONDS = 24 * 3600, MAX_INCREMENT_SECONDS = 3600 };

/* Reads `lang`; English without it. */
bool terms_read_language(const json_t *request, lg_language *language, refusal *why);

/* Whether the request has any of the members that choose a start. */
bool terms_name_start(const json_t *request);

/* Reads `variant`, `stalemate`, `odds`, `giver`, `shuffle` and `fen`. */
bool terms_read_start(const json_t *request, lg_position *start, refusal *why);

/* The same, and then plays `moves`. The caller destroys the game. */
bool terms_read_game(const json_t *request, lg_game *game, refusal *why);

/* Reads one player into a zeroed seat. */
bool terms_read_seat(const json_t *player, seat *place, refusal *why);

/*
 * A game, with `white`, `black` and `seating`. A level or odds that are "auto" are noted in
 * `adapts`, and are still to be chosen. The caller destroys the session.
 */
bool terms_read_session(const json_t *request, origin source, const session_host *host,
                        session *out, refusal *why);
