/* What the explorer finds. docs/openings.md lists the fields. */
#pragma once

#include "coach/repertoire.h"
#include "json/values.h"

/* {link, white, black, date, result} */
json_t *heading_to_json(const lg_game_heading *heading);

/* {fen, games, moves}, with the moves in the order of lg_exploration_order(). */
json_t *exploration_to_json(const lg_position *position, const lg_exploration *found,
                            lg_language language);

/* The first `most`, each with its position as `fen`. */
json_t *departures_to_json(const lg_departures *departures, size_t most);
