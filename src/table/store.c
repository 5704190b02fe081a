#include "table/store.h"

#include "base/compiler.h"
#include "table/ladder.h"
#include "table/names.h"
#include "table/records.h"

#include <errno.h>
#include <fcntl.h>
#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { BUSY_WAIT_MS = 2000, HEADER_SIZE = 100 };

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

    "ALTER TABLE games ADD white_key TEXT;"
    "ALTER TABLE games ADD black_key TEXT;"
    "ALTER TABLE games ADD ended INTEGER;"       /* NULL unless has_ended_here() */
    "ALTER TABLE games ADD fingerprint INTEGER;" /* of the record */
    "UPDATE games SET white_key = name_key(white), black_key = name_key(black),"
    "  ended = iif(imported OR result = '*' OR"
    "    progress LIKE '{\"moves\":[],%\"ending\":\"none\"%', NULL, created * 1000),"
    "  fingerprint = fingerprint(record);"
    "DROP INDEX games_by_pair;"
    "CREATE INDEX games_by_pair ON games (white_key, black_key, created);"
    "CREATE INDEX games_by_end ON games (ended) WHERE ended IS NOT NULL;"
    "CREATE INDEX games_by_record ON games (fingerprint) WHERE fingerprint IS NOT NULL;",
};

/* Now in milliseconds, but after every earlier end, even if the system's clock was set back. */
#define NEXT_END                                                                                   \
    "max(CAST((julianday() - 2440587.5) * 86400000 AS INTEGER),"                                   \
    " (SELECT ifnull(max(ended), 0) + 1 FROM games WHERE ended IS NOT NULL))"

/* What read_row() expects. */
#define SELECT_GAMES                                                                               \
    "SELECT id, terms, progress, created, version, number, ended, record FROM games"

struct store {
    sqlite3 *db;
    sqlite3_stmt *update; /* prepared once: every move runs it */
    int journal_pages;    /* at the last checkpoint */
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

/* Binds `count` texts, each of which may be NULL and must outlive the statement. */
static sqlite3_stmt *prepare(store *self, const char *sql, const char *const texts[], int count,
                             refusal *why)
{
    sqlite3_stmt *query = NULL;
    if (sqlite3_prepare_v2(self->db, sql, -1, &query, NULL) != SQLITE_OK)
        failed(self, why);
    for (int i = 0; query && i < count; i++)
        sqlite3_bind_text(query, i + 1, texts[i], -1, SQLITE_STATIC);
    return query;
}

static const char *column_text(sqlite3_stmt *query, int column)
{
    const unsigned char *text = sqlite3_column_text(query, column);
    return text ? (const char *)text : "";
}

/* Finalises a query, and reports a step of it that failed. */
static bool finish(store *self, sqlite3_stmt *query, refusal *why)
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
    sqlite3_stmt *query = prepare(self, "PRAGMA user_version", NULL, 0, why);
    *version = query && sqlite3_step(query) == SQLITE_ROW ? sqlite3_column_int(query, 0) : 0;
    return finish(self, query, why) &&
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

static void sql_name_key(sqlite3_context *call, int count, sqlite3_value **values)
{
    (void)count;
    const char *name = (const char *)sqlite3_value_text(values[0]);
    sqlite3_result_text(call, name ? name_key(name) : NULL, -1, free);
}

static void sql_fingerprint(sqlite3_context *call, int count, sqlite3_value **values)
{
    (void)count;
    const char *record = (const char *)sqlite3_value_text(values[0]);
    if (record)
        sqlite3_result_int64(call, record_fingerprint(record));
}

static bool connect_to(store *self, const char *path, refusal *why)
{
    int kind = SQLITE_UTF8 | SQLITE_DETERMINISTIC;
    if (sqlite3_open_v2(path, &self->db, SQLITE_OPEN_READWRITE, NULL) != SQLITE_OK ||
        sqlite3_create_function(self->db, "name_key", 1, kind, NULL, sql_name_key, NULL, NULL) ||
        sqlite3_create_function(self->db, "fingerprint", 1, kind, NULL, sql_fingerprint, NULL,
                                NULL))
        return failed(self, why);
    sqlite3_busy_timeout(self->db, BUSY_WAIT_MS);
    return true;
}

static bool open_file(store *self, const char *path, refusal *why)
{
    /* The file holds the seats' secrets. SQLite gives its other files the same permissions. */
    int file = open(path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (file >= 0)
        close(file);
    else if (errno != EEXIST || access(path, R_OK | W_OK) != 0)
        return lg_fail_errno(&why->error, "cannot write it");
    if (!connect_to(self, path, why) ||
        !run(self, "PRAGMA synchronous = FULL; PRAGMA journal_mode = WAL", why) ||
        !migrate(self, why))
        return false;
    self->update = prepare(self,
                           "UPDATE games SET progress = ?2, result = ?3, version = ?4,"
                           " ended = iif(?5, ifnull(ended, " NEXT_END "), NULL)"
                           " WHERE id = ?1 AND version = ?4 - 1",
                           NULL, 0, why);
    return self->update != NULL;
}

store *store_open(const char *path, lg_error *error)
{
    refusal why;
    store *self = calloc(1, sizeof *self);
    if (self ? open_file(self, path, &why) : refuse_memory(&why))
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

/*
 * Emptying the journal holds up writers, so that waits for a quiet second. It is worth doing: one
 * that a crash left behind would be replayed into whatever file was then put in its place.
 */
void store_checkpoint(store *self)
{
    int pages = 0;
    sqlite3_busy_timeout(self->db, 0);
    sqlite3_wal_checkpoint_v2(self->db, NULL, SQLITE_CHECKPOINT_PASSIVE, &pages, NULL);
    if (pages > 0 && pages == self->journal_pages)
        sqlite3_wal_checkpoint_v2(self->db, NULL, SQLITE_CHECKPOINT_TRUNCATE, NULL, NULL);
    self->journal_pages = pages;
    sqlite3_busy_timeout(self->db, BUSY_WAIT_MS);
}

void *store_backup(const char *path, size_t *size, refusal *why)
{
    store source = {0};
    void *bytes = NULL;
    if (connect_to(&source, path, why) && run(&source, "BEGIN; SELECT 1 FROM games LIMIT 1", why)) {
        sqlite3_int64 length = 0;
        unsigned char *pages = sqlite3_serialize(source.db, "main", &length, 0);
        *size = (size_t)length;
        if (pages && (bytes = malloc(*size)))
            memcpy(bytes, pages, *size);
        else
            refuse_memory(why);
        sqlite3_free(pages);
    }
    sqlite3_close(source.db);
    return bytes;
}

bool store_is_backup(const void *bytes, size_t size)
{
    static const char magic[] = "SQLite format 3";
    return size >= HEADER_SIZE && memcmp(bytes, magic, sizeof magic) == 0;
}

static bool open_bytes(store *self, const void *bytes, size_t size, refusal *why)
{
    if (!connect_to(self, ":memory:", why))
        return false;
    unsigned char *copy = sqlite3_malloc64(size);
    if (!copy)
        return refuse_memory(why);
    memcpy(copy, bytes, size);
    copy[18] = copy[19] = 1; /* these say "WAL", which a database in memory cannot have */
    if (sqlite3_deserialize(self->db, "main", copy, (sqlite3_int64)size, (sqlite3_int64)size,
                            SQLITE_DESERIALIZE_FREEONCLOSE | SQLITE_DESERIALIZE_RESIZEABLE))
        return failed(self, why);
    return run(self, "SELECT progress FROM games LIMIT 1", why) && migrate(self, why);
}

store *store_open_backup(const void *bytes, size_t size, refusal *why)
{
    store *self = calloc(1, sizeof *self);
    if (self ? open_bytes(self, bytes, size, why) : refuse_memory(why))
        return self;
    lg_error_prefix(&why->error, "the backup");
    refuse_input(why);
    store_close(self);
    return NULL;
}

/* Takes the reference. Running out of memory binds NULL, which the schema refuses. */
static void bind_json(sqlite3_stmt *statement, int index, json_t *value)
{
    sqlite3_bind_text(statement, index, json_dumps(value, JSON_COMPACT), -1, free);
    json_decref(value);
}

/* Nobody has won a game that was over in its starting position. */
static bool has_ended_here(const sitting *game)
{
    return game->origin != ORIGIN_IMPORT && sitting_result(game) != LG_ONGOING &&
           (game->game.plies > 0 || game->ending != ENDING_NONE);
}

bool store_put(store *self, const stored_game *kept, refusal *why)
{
    const sitting *game = &kept->game;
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
                                 kept->record};
    sqlite3_stmt *insert = prepare(
        self,
        "REPLACE INTO games (id, variant, white, black, odds, giver, result, record, created,"
        " version, terms, progress, ended, number, imported, fingerprint, white_key, black_key)"
        " VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12,"
        " iif(?14, ifnull(nullif(?13, 0), " NEXT_END "), NULL),"
        " (SELECT number FROM games WHERE id = ?1), ?8 IS NOT NULL, fingerprint(?8),"
        " name_key(?3), name_key(?4))",
        texts, LG_COUNT_OF(texts), why);
    if (!insert)
        return false;
    sqlite3_bind_int64(insert, 9, game->created);
    sqlite3_bind_int(insert, 10, game->version);
    bind_json(insert, 11, terms_to_stored(game));
    bind_json(insert, 12, progress_to_stored(game));
    sqlite3_bind_int64(insert, 13, kept->ended);
    sqlite3_bind_int(insert, 14, has_ended_here(game));
    sqlite3_step(insert);
    return finish(self, insert, why);
}

bool store_add(store *self, const sitting *game, refusal *why)
{
    return store_put(self, &(stored_game){.game = *game}, why);
}

bool store_update(store *self, const sitting *game, refusal *why)
{
    sqlite3_bind_text(self->update, 1, game->id, -1, SQLITE_STATIC);
    bind_json(self->update, 2, progress_to_stored(game));
    sqlite3_bind_text(self->update, 3, lg_result_name(sitting_result(game)), -1, SQLITE_STATIC);
    sqlite3_bind_int(self->update, 4, game->version);
    sqlite3_bind_int(self->update, 5, has_ended_here(game));
    sqlite3_step(self->update);
    if (sqlite3_reset(self->update) != SQLITE_OK)
        return failed(self, why);
    return sqlite3_changes(self->db) > 0 ||
           refuse(why, REFUSED_NOT_NOW, "changed", "another program has changed this game");
}

static bool no_such_game(refusal *why)
{
    return refuse(why, REFUSED_MISSING, "no-such-game", "there is no such game");
}

static bool read_row(sqlite3_stmt *row, sitting *game, refusal *why)
{
    json_t *terms = json_loads(column_text(row, 1), 0, NULL);
    json_t *progress = json_loads(column_text(row, 2), 0, NULL);
    stored_identity identity = {column_text(row, 0), sqlite3_column_int64(row, 3),
                                sqlite3_column_int64(row, 4)};
    bool ok = sitting_from_stored(game, identity, terms, progress, why);
    json_decref(terms);
    json_decref(progress);
    return ok;
}

bool store_has(store *self, const char *id)
{
    refusal ignored;
    sqlite3_stmt *query = prepare(self, "SELECT 1 FROM games WHERE id = ?", &id, 1, &ignored);
    bool found = query && sqlite3_step(query) == SQLITE_ROW;
    sqlite3_finalize(query);
    return found;
}

bool store_load(store *self, const char *id, sitting *game, refusal *why)
{
    sqlite3_stmt *query = prepare(self, SELECT_GAMES " WHERE id = ?", &id, 1, why);
    if (!query)
        return false;
    bool ok = sqlite3_step(query) == SQLITE_ROW ? read_row(query, game, why) : no_such_game(why);
    return finish(self, query, why) && ok;
}

bool store_delete(store *self, const char *id, refusal *why)
{
    sqlite3_stmt *statement = prepare(self, "DELETE FROM games WHERE id = ?", &id, 1, why);
    if (statement)
        sqlite3_step(statement);
    return finish(self, statement, why) && (sqlite3_changes(self->db) > 0 || no_such_game(why));
}

char *store_record(store *self, const char *id)
{
    refusal ignored;
    sqlite3_stmt *query =
        prepare(self, "SELECT record FROM games WHERE id = ? AND imported", &id, 1, &ignored);
    char *record =
        query && sqlite3_step(query) == SQLITE_ROW ? strdup(column_text(query, 0)) : NULL;
    sqlite3_finalize(query);
    return record;
}

#define FILTERED_GAMES                                                                             \
    SELECT_GAMES                                                                                   \
    " WHERE (?1 IS NULL OR instr(white_key, name_key(?1)) OR instr(black_key, name_key(?1)))"      \
    " AND (?2 IS NULL OR variant = ?2)"                                                            \
    " AND (?3 IS NULL OR (?3 = 'playing') = (result = '*' AND NOT imported))"                      \
    " AND number < ifnull(CAST(?4 AS INTEGER), 1 << 62) ORDER BY number"

static bool visit_row(sqlite3_stmt *query, row_visitor *visit, void *context)
{
    refusal ignored;
    stored_game kept = {.ended = sqlite3_column_int64(query, 6)};
    bool whole =
        read_row(query, &kept.game, &ignored) &&
        (kept.game.origin != ORIGIN_IMPORT || (kept.record = strdup(column_text(query, 7))));
    stored_row row = {column_text(query, 0), sqlite3_column_int64(query, 5), whole ? &kept : NULL};
    bool goes_on = visit(context, &row);
    stored_game_destroy(&kept);
    return goes_on;
}

bool store_each_game(store *self, const game_filter *filter, bool newest_first, row_visitor *visit,
                     void *context, refusal *why)
{
    const char *const texts[] = {filter->player, filter->variant, filter->status, filter->before};
    sqlite3_stmt *query = prepare(self, newest_first ? FILTERED_GAMES " DESC" : FILTERED_GAMES,
                                  texts, LG_COUNT_OF(texts), why);
    while (query && sqlite3_step(query) == SQLITE_ROW && visit_row(query, visit, context))
        continue;
    return finish(self, query, why);
}

#define COUNTED_GAMES(condition)                                                                   \
    "SELECT white, black, white_key, black_key, (result = '1-0') - (result = '0-1'),"              \
    " black_key = name_key(?1), odds, giver FROM games WHERE ended IS NOT NULL"                    \
    " AND white_key != '' AND black_key != '' AND white_key != black_key" condition                \
    " ORDER BY ended DESC, number DESC"

static counted_game read_counted(sqlite3_stmt *row)
{
    counted_game game = {.names = {column_text(row, 0), column_text(row, 1)},
                         .keys = {column_text(row, 2), column_text(row, 3)},
                         .score = sqlite3_column_int(row, 4),
                         .first = sqlite3_column_int(row, 5) ? LG_BLACK : LG_WHITE};
    game.on_ladder = lg_odds_from_name(column_text(row, 6), &game.odds, NULL) &&
                     lg_color_from_name(column_text(row, 7), &game.giver, NULL);
    return game;
}

bool store_each_counted(store *self, const char *const pair[2], counted_visitor *visit,
                        void *context, refusal *why)
{
    static const char of_pair[] =
        COUNTED_GAMES(" AND (white_key = name_key(?1) AND black_key = name_key(?2)"
                      " OR white_key = name_key(?2) AND black_key = name_key(?1))");
    sqlite3_stmt *query =
        prepare(self, pair ? of_pair : COUNTED_GAMES(""), pair, pair ? 2 : 0, why);
    for (bool goes_on = query; goes_on && sqlite3_step(query) == SQLITE_ROW;) {
        counted_game game = read_counted(query);
        goes_on = visit(context, &game);
    }
    return finish(self, query, why);
}

static json_t *collect_ids(store *self, sqlite3_stmt *query, refusal *why)
{
    json_t *ids = json_array();
    while (sqlite3_step(query) == SQLITE_ROW)
        json_array_append_new(ids, json_string(column_text(query, 0)));
    if (finish(self, query, why))
        return ids;
    json_decref(ids);
    return NULL;
}

json_t *store_find_played(store *self, const seat seats[2], int64_t since, int64_t until,
                          refusal *why)
{
    sqlite3_stmt *query =
        prepare(self,
                "SELECT id FROM games WHERE white_key = name_key(?1) AND black_key = name_key(?2)"
                " AND created BETWEEN ?3 AND ?4 AND NOT imported ORDER BY number",
                (const char *const[]){seats[LG_WHITE].name, seats[LG_BLACK].name}, 2, why);
    if (!query)
        return NULL;
    sqlite3_bind_int64(query, 3, since);
    sqlite3_bind_int64(query, 4, until);
    return collect_ids(self, query, why);
}

json_t *store_find_imported(store *self, int64_t fingerprint, refusal *why)
{
    sqlite3_stmt *query = prepare(self, "SELECT id FROM games WHERE fingerprint = ?", NULL, 0, why);
    if (!query)
        return NULL;
    sqlite3_bind_int64(query, 1, fingerprint);
    return collect_ids(self, query, why);
}
