/* A session as the store keeps it: the terms, which never change, and the progress, which does. */
#pragma once

#include "session/store.h"

json_t *stored_terms(const session *game);
json_t *stored_progress(const session *game);

/* The part of the terms that says what is left to the table; NULL when nothing is. */
json_t *stored_adaptation(const session *game);
bool stored_read_adaptation(session *game, const json_t *stored, refusal *why);

/* Gives a session with its start and its seats, and no more. */
bool stored_read_terms(session *game, json_t *terms, refusal *why);

/* It may come from anyone's file, so the moves are replayed and all else is checked. */
bool stored_read(session *game, const store_row *row, json_t *terms, json_t *progress,
                 refusal *why);

/* The last second of the year 9999, beyond which PGN has no dates. */
#define LATEST_DATE INT64_C(253402300799)
