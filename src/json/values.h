/* The library's values as the commands and the routes spell them. Each returns a new reference. */
#pragma once

#include <largesse/san.h>

#include <jansson.h>

/* Takes both over, and returns `object` with the members of `more`. */
static inline json_t *json_joined(json_t *object, json_t *more)
{
    json_object_update_new(object, more);
    return object;
}

/* A string whatever the bytes are (jansson refuses all but UTF-8), or null for NULL. */
json_t *text_to_json(const char *text);

/* {error} */
json_t *error_to_json(const lg_error *error);

json_t *fen_to_json(const lg_position *position);

/* "e2e3", or null for LG_NO_MOVE. */
json_t *move_to_json(lg_move move);

/* ["e2e3", "b7b5"] */
json_t *line_to_json(const lg_move *moves, int count);

/* {uci, san} */
json_t *named_move_to_json(const lg_position *position, lg_move move, lg_language language);

/* {fen, turn, moves: [{uci, san}], result, reason} of the game's latest position. */
json_t *position_to_json(const lg_game *game, lg_language language);
