/*
 * A game as an export holds it: its PGN, and tags for what the stored form has besides. People pass
 * such files on, so the seats' secrets stay out.
 */
#pragma once

#include "session/session.h"

#include <largesse/pgn.h>

lg_pgn *export_record(const session *game, refusal *why);

/* A game on its way into the store. */
typedef struct incoming {
    session game;
    bool has_own_id;        /* else the record named none, and it has a new one */
    int64_t fingerprint;    /* of the record */
    char replaces[ID_SIZE]; /* an imported copy that makes way for it, or empty */
    bool is_stored;
} incoming;

/* Reads any record. One that the web app wrote, and nobody changed, can be played on. */
bool export_read(incoming *read, const lg_pgn *pgn, const session_host *host, refusal *why);
