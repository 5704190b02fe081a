#include "table/store.h"

#include "base/compiler.h"
#include "table/ladder.h"
#include "table/stored_form.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { BUSY_WAIT_MS = 2000 };

/* Entry N takes a file from user_version N to N + 1. Add to the list; never edit it. */
static const char *const migrations[] = {
    "CREATE TABLE games ("
    "  number INTEGER PRIMARY KEY,"
    "  id TEXT NOT NULL UNIQUE,"
    "  created INTEGER NOT NULL,"
    "  variant TEXT NOT NULL,"
    "  white TEXT NOT NULL COLLATE NOCASE,"
    "  black TEXT NOT NULL COLLATE NOCASE,"
    "  odds TEXT," /* NULL off the ladder */
    "  giver TEXT,"
    "  imported INTEGER NOT NULL,"
    "  result TEXT NOT NULL,"
    "  version INTEGER NOT NULL,"
    "  terms TEXT NOT NULL,"
    "  progress TEXT NOT NULL,"
    "  record TEXT);"
    "CREATE INDEX games_by_pair ON games (white, black);",
};

struct store {
    sqlite3 *db;
    sqlite3_stmt *update; /* prepared once: every move runs it */
};

static bool failed(store *self, refusal *why)
{
    /* SQLite reports a quota or a limit on file size only as a failed write. */
    int code = sqlite3_extended_errcode(self->db);
    if (code == SQLITE_FULL || code == SQLITE_IOERR_WRITE || code == SQLITE_IOERR_SHMSIZE)
        return refuse(why, REFUSED_STORAGE, "disk-full",
                      "the disk is full or takes no more, so nothing was changed");
    return refuse(why, REFUSED_STORAGE, "storage", "the games cannot be read or written: %s",
                  sqlite3_errmsg(self->db));
}

static bool run(store *self, const char *sql, refusal *why)
{
    return sqlite3_exec(self->db, sql, NULL, NULL, NULL) == SQLITE_OK || failed(self, why);
}

sqlite3_stmt *store_query(store *self, const char *sql, const char *const texts[], int count,
                          refusal *why)
{
    sqlite3_stmt *query = NULL;
    if (sqlite3_prepare_v2(self->db, sql, -1, &query, NULL) != SQLITE_OK)
        failed(self, why);
    for (int i = 0; query && i < count; i++)
        sqlite3_bind_text(query, i + 1, texts[i], -1, SQLITE_STATIC);
    return query;
}

bool store_finish(store *self, sqlite3_stmt *query, refusal *why)
{
    return query && (sqlite3_finalize(query) == SQLITE_OK || failed(self, why));
}

bool store_begin(store *self, refusal *why) { return run(self, "BEGIN IMMEDIATE", why); }

bool store_end(store *self, bool keep, refusal *why)
{
    if (keep && run(self, "COMMIT", why))
        return true;
    sqlite3_exec(self->db, "ROLLBACK", NULL, NULL, NULL);
    return false;
}

static bool read_version(store *self, int *version, refusal *why)
{
    sqlite3_stmt *query = store_query(self, "PRAGMA user_version", NULL, 0, why);
    *version = query && sqlite3_step(query) == SQLITE_ROW ? sqlite3_column_int(query, 0) : 0;
    return store_finish(self, query, why) &&
           ((*version >= 0 && *version <= LG_COUNT_OF(migrations)) ||
            refuse(why, REFUSED_STORAGE, "storage", "it was written by a later Largesse"));
}

static bool migrate(store *self, refusal *why)
{
    int version;
    if (!read_version(self, &version, why))
        return false;
    if (version == LG_COUNT_OF(migrations))
        return true;
    bool ok = store_begin(self, why) && read_version(self, &version, why);
    for (; ok && version < LG_COUNT_OF(migrations); version++) {
        char stamp[40];
        snprintf(stamp, sizeof stamp, "PRAGMA user_version = %d", version + 1);
        ok = run(self, migrations[version], why) && run(self, stamp, why);
    }
    return store_end(self, ok, why);
}

static bool connect_to(store *self, const char *path, refusal *why)
{
    /* The file holds the seats' secrets. SQLite gives its other files the same permissions. */
    int file = open(path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (file >= 0)
        close(file);
    else if (errno != EEXIST || access(path, R_OK | W_OK) != 0)
        return lg_fail_errno(&why->error, "cannot write it");
    if (sqlite3_open_v2(path, &self->db, SQLITE_OPEN_READWRITE, NULL) != SQLITE_OK)
        return failed(self, why);
    sqlite3_busy_timeout(self->db, BUSY_WAIT_MS);
    if (!run(self, "PRAGMA synchronous = FULL; PRAGMA journal_mode = WAL", why) ||
        !migrate(self, why))
        return false;
    self->update = store_query(self,
                               "UPDATE games SET progress = ?2, result = ?3, version = ?4"
                               " WHERE id = ?1 AND version = ?4 - 1",
                               NULL, 0, why);
    return self->update != NULL;
}

store *store_open(const char *path, lg_error *error)
{
    refusal why;
    store *self = calloc(1, sizeof *self);
    if (self ? connect_to(self, path, &why) : refuse_memory(&why))
        return self;
    lg_error_set(error, LG_ERROR_IO, "%s: %s", path, why.error.message);
    store_close(self);
    return NULL;
}

void store_close(store *self)
{
    if (!self)
        return;
    sqlite3_finalize(self->update);
    sqlite3_close(self->db);
    free(self);
}

/* Takes the reference. Running out of memory binds NULL, which the schema refuses. */
static void bind_json(sqlite3_stmt *statement, int index, json_t *value)
{
    sqlite3_bind_text(statement, index, json_dumps(value, JSON_COMPACT), -1, free);
    json_decref(value);
}

bool store_add(store *self, const sitting *game, const char *record, bool *added, refusal *why)
{
    const lg_position *start = game->game.positions;
    lg_odds odds;
    lg_color giver;
    bool on_ladder = ladder_odds_of(start, &odds, &giver);
    const char *const texts[] = {game->id,
                                 lg_variant_name(start->rules.variant),
                                 game->seats[LG_WHITE].name,
                                 game->seats[LG_BLACK].name,
                                 on_ladder ? lg_odds_name(odds) : NULL,
                                 on_ladder ? lg_color_name(giver) : NULL,
                                 lg_result_name(sitting_result(game)),
                                 record};
    sqlite3_stmt *insert = store_query(
        self,
        "INSERT INTO games (id, variant, white, black, odds, giver, result, record, imported,"
        " created, version, terms, progress)"
        " VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?8 IS NOT NULL, ?9, ?10, ?11, ?12)"
        " ON CONFLICT (id) DO NOTHING",
        texts, LG_COUNT_OF(texts), why);
    if (!insert)
        return false;
    sqlite3_bind_int64(insert, 9, game->created);
    sqlite3_bind_int(insert, 10, game->version);
    bind_json(insert, 11, terms_to_stored(game));
    bind_json(insert, 12, progress_to_stored(game));
    sqlite3_step(insert);
    if (added)
        *added = sqlite3_changes(self->db) > 0;
    return store_finish(self, insert, why);
}

bool store_update(store *self, const sitting *game, refusal *why)
{
    sqlite3_bind_text(self->update, 1, game->id, -1, SQLITE_STATIC);
    bind_json(self->update, 2, progress_to_stored(game));
    sqlite3_bind_text(self->update, 3, lg_result_name(sitting_result(game)), -1, SQLITE_STATIC);
    sqlite3_bind_int(self->update, 4, game->version);
    sqlite3_step(self->update);
    if (sqlite3_reset(self->update) != SQLITE_OK)
        return failed(self, why);
    return sqlite3_changes(self->db) > 0 ||
           refuse(why, REFUSED_NOT_NOW, "changed", "another server has changed this game");
}

static bool no_such_game(refusal *why)
{
    return refuse(why, REFUSED_MISSING, "no-such-game", "there is no such game");
}

static bool read_row(sqlite3_stmt *row, const char *id, sitting *game, refusal *why)
{
    json_t *terms = json_loads(column_text(row, 0), 0, NULL);
    json_t *progress = json_loads(column_text(row, 1), 0, NULL);
    bool ok = sitting_from_stored(game, terms, progress, why);
    json_decref(terms);
    json_decref(progress);
    snprintf(game->id, ID_SIZE, "%s", id);
    game->created = sqlite3_column_int64(row, 2);
    game->version = sqlite3_column_int(row, 3);
    return ok;
}

bool store_load(store *self, const char *id, sitting *game, refusal *why)
{
    sqlite3_stmt *query = store_query(
        self, "SELECT terms, progress, created, version FROM games WHERE id = ?", &id, 1, why);
    if (!query)
        return false;
    bool ok =
        sqlite3_step(query) == SQLITE_ROW ? read_row(query, id, game, why) : no_such_game(why);
    return store_finish(self, query, why) && ok;
}

bool store_delete(store *self, const char *id, refusal *why)
{
    sqlite3_stmt *statement = store_query(self, "DELETE FROM games WHERE id = ?", &id, 1, why);
    if (statement)
        sqlite3_step(statement);
    return store_finish(self, statement, why) &&
           (sqlite3_changes(self->db) > 0 || no_such_game(why));
}

char *store_record(store *self, const char *id)
{
    refusal ignored;
    sqlite3_stmt *query =
        store_query(self, "SELECT record FROM games WHERE id = ? AND imported", &id, 1, &ignored);
    char *record =
        query && sqlite3_step(query) == SQLITE_ROW ? strdup(column_text(query, 0)) : NULL;
    sqlite3_finalize(query);
    return record;
}
