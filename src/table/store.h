/* The games in SQLite, for one thread at a time. A write returns once it is on the disk. */
#pragma once

#include "table/sitting.h"

#include <sqlite3.h>

typedef struct store store;

/* Creates the file or brings it up to date. Several stores may share one file. */
store *store_open(const char *path, lg_error *error);
void store_close(store *self);

/* `record` is the PGN of an imported game, else NULL. An id that is there already adds nothing. */
bool store_add(store *self, const sitting *game, const char *record, bool *added, refusal *why);

/* Stores the version after the one that is there; any other means that a second server wrote. */
bool store_update(store *self, const sitting *game, refusal *why);

bool store_load(store *self, const char *id, sitting *game, refusal *why);
bool store_delete(store *self, const char *id, refusal *why);

/* The PGN that a game was imported with, to be freed, or NULL. */
char *store_record(store *self, const char *id);

/* Makes several writes one. store_end() keeps them only if `keep`, and says whether it did. */
bool store_begin(store *self, refusal *why);
bool store_end(store *self, bool keep, refusal *why);

/* For queries: binds `count` texts, each of which may be NULL and must outlive the statement. */
sqlite3_stmt *store_query(store *self, const char *sql, const char *const texts[], int count,
                          refusal *why);

/* Finalises a query, and reports a step of it that failed. */
bool store_finish(store *self, sqlite3_stmt *query, refusal *why);

static inline const char *column_text(sqlite3_stmt *query, int column)
{
    const unsigned char *text = sqlite3_column_text(query, column);
    return text ? (const char *)text : "";
}
