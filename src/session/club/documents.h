/*
 * What a club keeps beside its games, as JSON with a `format`: the roster, the phones, and each
 * tournament under its id. Only one thread writes them, so what it has read stays true.
 */
#pragma once

#include "session/games.h"

#define ROSTER_DOCUMENT "roster"
#define PHONES_DOCUMENT "phones"

/* {id: text}, or NULL. */
json_t *documents_read_all(store *from, refusal *why);

/* NULL for one that is damaged, or of a later format. */
json_t *document_parse(const char *id, const char *text, refusal *why);

/* Leaves `*document` NULL if there is none. */
bool document_load(store *from, const char *id, json_t **document, refusal *why);

/* Takes the document over, and adds its format. */
bool document_save(store *into, const char *id, json_t *document, refusal *why);

bool document_damaged(const char *id, refusal *why);

/* Writes to documents and games that happen all together or not at all, under the host's lock. */
typedef struct club_change {
    open_games *games;
    store *store;
    int64_t now;
    json_t *rewritten, *tournaments; /* the ids of which to tell, as keys */
    refusal *why;
} club_change;

/* End it even if it has not begun. That keeps the writes only if `ok`, and says whether it did. */
bool change_begin(club_change *self, open_games *games, refusal *why);
bool change_end(club_change *self, bool ok);

/* Stores and destroys what games_copy() gave. */
bool change_rewrite_game(club_change *self, session *copy);
bool change_remove_game(club_change *self, const char *id);
