/* A sitting as the store keeps it: the terms, which never change, and the progress, which does. */
#pragma once

#include "table/sitting.h"

#include <jansson.h>

json_t *terms_to_stored(const sitting *game);
json_t *progress_to_stored(const sitting *game);

typedef struct stored_identity {
    const char *id;
    int64_t created, version;
} stored_identity;

/* It may come from anyone's file, so the moves are replayed and all else is checked. */
bool sitting_from_stored(sitting *game, stored_identity identity, json_t *terms, json_t *progress,
                         refusal *why);

/* All that is kept of a game. */
typedef struct stored_game {
    sitting game;
    int64_t ended; /* Unix milliseconds; 0 unless it was played to its end at a table */
    char *record;  /* the PGN of an imported game, else NULL */
} stored_game;

/* Leaves it zeroed. */
void stored_game_destroy(stored_game *self);

/* The last second of the year 9999, beyond which PGN has no dates. */
#define LATEST_DATE INT64_C(253402300799)
