/*
 * A game as an export holds it: its PGN, and tags for what the stored form has besides. People pass
 * such files on, so the seats' secrets stay out.
 */
#pragma once

#include "table/stored_form.h"

#include <largesse/pgn.h>

lg_pgn *export_record(const stored_game *kept, refusal *why);

/* A game on its way into the store. */
typedef struct incoming {
    stored_game kept;
    bool has_own_id;        /* else the record named none, and it has a new one */
    int64_t fingerprint;    /* of the record */
    char replaces[ID_SIZE]; /* an imported copy that makes way for it, or empty */
    bool is_stored;         /* by table_import() */
} incoming;

/* Reads any record. One that a table wrote, and nobody changed, is a game of the table again. */
bool incoming_from_record(incoming *game, const lg_pgn *pgn, refusal *why);

/* Whether `later` has the start, the clocks and all the moves of `game`, and its end if any. */
bool game_leads_to(const sitting *game, const sitting *later);
