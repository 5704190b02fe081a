/* The games on the disk, for one thread at a time. A write returns once it is there. */
#pragma once

#include "table/stored_form.h"

#include <largesse/starts.h>

#define STORE_FILE "games.sqlite"

typedef struct store store;

/* Creates the file or brings it up to date. Several stores may share one file. */
store *store_open(const char *path, lg_error *error);
void store_close(store *self);

/* Call it every second. It keeps the file whole without its journal, for whoever copies it. */
void store_checkpoint(store *self);

/* A copy of the file as of one moment, even while it is in use. The caller frees it. */
void *store_backup(const char *path, size_t *size, refusal *why);

/* Opens a private copy of such bytes. */
bool store_is_backup(const void *bytes, size_t size);
store *store_open_backup(const void *bytes, size_t size, refusal *why);

bool store_add(store *self, const sitting *game, refusal *why);

/* Adds a game from elsewhere, or overwrites the one that has its id. */
bool store_put(store *self, const stored_game *kept, refusal *why);

/* Stores the version after the one that is there; any other means that another program wrote. */
bool store_update(store *self, const sitting *game, refusal *why);

bool store_has(store *self, const char *id);
bool store_load(store *self, const char *id, sitting *game, refusal *why);
bool store_delete(store *self, const char *id, refusal *why);

/* The PGN that a game was imported with, to be freed, or NULL. */
char *store_record(store *self, const char *id);

/* Makes several writes one. store_end() keeps them only if `keep`, and says whether it did. */
bool store_begin(store *self, refusal *why);
bool store_end(store *self, bool keep, refusal *why);

/* A NULL member lets every game through. */
typedef struct game_filter {
    const char *player; /* part of either name */
    const char *variant;
    const char *status; /* "playing" or "finished" */
    const char *before; /* a `number` */
} game_filter;

typedef struct stored_row {
    const char *id;
    int64_t number;    /* grows with each game that is added */
    stored_game *kept; /* NULL if it is damaged; a visitor that takes it over zeroes it */
} stored_row;

/* Visits until the visitor returns false, which is no failure. */
typedef bool row_visitor(void *context, const stored_row *row);
bool store_each_game(store *self, const game_filter *filter, bool newest_first, row_visitor *visit,
                     void *context, refusal *why);

/* A game that counts: finished at the table, between two different names. */
typedef struct counted_game {
    const char *names[2], *keys[2]; /* by colour; the keys are name_key()'s */
    int score;                      /* White's: 1, 0 or -1 */
    lg_color first;                 /* the colour of pair[0], if a pair was asked for */
    bool on_ladder;
    lg_odds odds;
    lg_color giver;
} counted_game;

/* Those between two names, or all if `pair` is NULL. The one that ended last comes first. */
typedef bool counted_visitor(void *context, const counted_game *game);
bool store_each_counted(store *self, const char *const pair[2], counted_visitor *visit,
                        void *context, refusal *why);

/* The ids of the games begun at the table from `since` to `until`, with these names by colour. */
json_t *store_find_played(store *self, const seat seats[2], int64_t since, int64_t until,
                          refusal *why);

/* The ids of the imported games whose records have this record_fingerprint(). */
json_t *store_find_imported(store *self, int64_t fingerprint, refusal *why);
