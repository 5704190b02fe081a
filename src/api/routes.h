/* For handlers. Each sets the reply and returns true, or sets `why` and returns false. */
#pragma once

#include "api/api.h"
#include "session/fields.h"
#include "session/terms.h"
#include "session/views.h"
#include "json/values.h"

#include <largesse/pgn.h>

/* Each ends with {0}. */
extern const route game_routes[], archive_routes[], player_routes[], record_routes[],
    coach_routes[], lesson_routes[], adaptive_routes[], search_routes[];

extern const route result_routes[], roster_routes[], phone_routes[], tournament_routes[];

/* Takes the value over. NULL stands for a failure that `why` already describes. */
static inline bool reply_json(api_request *self, json_t *value)
{
    self->json = value;
    return value != NULL;
}

/* For a game that leaves something to the table, by that player's earlier ones. In LANE_GAMES. */
bool choose_difficulty(api_request *self, const session *game, adaptive_choice *choice);

/* The game whose ladder is meant: chess, unless the request names another. */
bool read_ladder_variant(api_request *self, lg_variant *variant);

/* Add a record, which they take over, to the reply; and make that a file of PGN. */
void reply_add_record(lg_buffer *file, lg_pgn *pgn, lg_language language);
bool reply_pgn(api_request *self, const char *name);

/* Takes both over, and returns the object with the record's text as `pgn`. */
json_t *record_attach(json_t *object, lg_pgn *pgn);
