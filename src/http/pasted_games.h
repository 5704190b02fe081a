/* The games in a text that someone has pasted. */
#pragma once

#include "json/values.h"

/*
 * A list with a summary or an {error} for each. `rules` are for games that name none. If they are
 * NULL, such a game is antichess unless its start shows it to be chess.
 */
json_t *pasted_games_to_json(const char *text, const lg_rules *rules, lg_error *error);
