#include "server/sqlite_store.h"

#include "base/compiler.h"
#include "session/records.h"

#include <errno.h>
#include <fcntl.h>
#include <sqlite3.h>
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

    "ALTER TABLE games ADD white_key TEXT;"
    "ALTER TABLE games ADD black_key TEXT;"
    "ALTER TABLE games ADD ended INTEGER;"       /* NULL unless played to its end */
    "ALTER TABLE games ADD fingerprint INTEGER;" /* of the record */
    "UPDATE games SET white_key = name_key(white), black_key = name_key(black),"
    "  ended = iif(imported OR result = '*' OR"
    "    progress LIKE '{\"moves\":[],%\"ending\":\"none\"%', NULL, created * 1000),"
    "  fingerprint = fingerprint(record);"
    "DROP INDEX games_by_pair;"
    "CREATE INDEX games_by_pair ON games (white_key, black_key, created);"
    "CREATE INDEX games_by_end ON games (ended) WHERE ended IS NOT NULL;"
    "CREATE INDEX games_by_record ON games (fingerprint) WHERE fingerprint IS NOT NULL;",

    "CREATE TABLE documents (id TEXT PRIMARY KEY NOT NULL, body TEXT NOT NULL);",
};

typedef struct sqlite_store {
    store operations;
    sqlite3 *db;
    int journal_pages; /* at the last checkpoint */
} sqlite_store;

static bool failed(sqlite_store *self, refusal *why)
{
    /* SQLite reports a quota or a limit on file size only as a failed write. */
    int code = sqlite3_extended_errcode(self->db);
    if (code == SQLITE_FULL || code == SQLITE_IOERR_WRITE || code == SQLITE_IOERR_SHMSIZE)
        return refuse(why, REFUSED_STORAGE, "disk-full",
                      "the disk is full or takes no more, so nothing was changed");
    return refuse(why, REFUSED_STORAGE, "storage", "the games cannot be read or written: %s",
                  sqlite3_errmsg(self->db));
}

static bool run(sqlite_store *self, const char *sql, refusal *why)
{
    return sqlite3_exec(self->db, sql, NULL, NULL, NULL) == SQLITE_OK || failed(self, why);
}

/* The connection keeps each statement, since preparing one costs more than running it. */
static sqlite3_stmt *prepare(sqlite_store *self, const char *sql, refusal *why)
{
    sqlite3_stmt *query = NULL;
    while ((query = sqlite3_next_stmt(self->db, query)) && strcmp(sqlite3_sql(query), sql) != 0)
        continue;
    if (!query && sqlite3_prepare_v2(self->db, sql, -1, &query, NULL) != SQLITE_OK)
        failed(self, why);
    return query;
}

/* Readies a query for its next use, and reports a step of it that failed. */
static bool finish(sqlite_store *self, sqlite3_stmt *query, refusal *why)
{
    return query && (sqlite3_reset(query) == SQLITE_OK || failed(self, why));
}

static bool execute(sqlite_store *self, sqlite3_stmt *statement, refusal *why)
{
    if (statement)
        sqlite3_step(statement);
    return finish(self, statement, why);
}

static bool begin(store *opened, refusal *why)
{
    return run((sqlite_store *)opened, "BEGIN IMMEDIATE", why);
}

static bool end(store *opened, bool keep, refusal *why)
{
    sqlite_store *self = (sqlite_store *)opened;
    if (keep && run(self, "COMMIT", why))
        return true;
    sqlite3_exec(self->db, "ROLLBACK", NULL, NULL, NULL);
    return false;
}

/* In the order of store_row. */
#define SELECT_ROWS                                                                                \
    "SELECT id, number, created, ended, version, terms, progress, record, fingerprint, variant,"   \
    " result, odds, giver, white, black, white_key, black_key FROM games WHERE "

static const char *text_or_null(sqlite3_stmt *query, int column)
{
    return (const char *)sqlite3_column_text(query, column);
}

static const char *text(sqlite3_stmt *query, int column)
{
    return text_or_null(query, column) ? text_or_null(query, column) : "";
}

static store_row read_row(sqlite3_stmt *query)
{
    return (store_row){text(query, 0),
                       sqlite3_column_int64(query, 1),
                       sqlite3_column_int64(query, 2),
                       sqlite3_column_int64(query, 3),
                       sqlite3_column_int64(query, 4),
                       text(query, 5),
                       text(query, 6),
                       text_or_null(query, 7),
                       sqlite3_column_int64(query, 8),
                       text(query, 9),
                       text(query, 10),
                       text_or_null(query, 11),
                       text_or_null(query, 12),
                       {text(query, 13), text(query, 14)},
                       {text(query, 15), text(query, 16)}};
}

static const char *sql_for(const store_query *query)
{
    switch (query->index) {
    case STORE_BY_ID: return SELECT_ROWS "id = ?1";
    case STORE_BY_RECORD: return SELECT_ROWS "fingerprint = ?3";
    case STORE_BY_PAIR:
        return SELECT_ROWS "white_key = ?1 AND black_key = ?2 AND created BETWEEN ?3 AND ?4"
                           " ORDER BY number";
    case STORE_BY_END:
        if (!query->keys[0])
            return SELECT_ROWS "ended IS NOT NULL ORDER BY ended DESC, number DESC";
        return SELECT_ROWS "ended IS NOT NULL AND (white_key = ?1 AND black_key = ?2 OR"
                           " white_key = ?2 AND black_key = ?1) ORDER BY ended DESC, number DESC";
    default:
        return query->backwards ? SELECT_ROWS "number <= ?4 ORDER BY number DESC"
                                : SELECT_ROWS "number <= ?4 ORDER BY number";
    }
}

/* Binds the texts and then the numbers, from ?1 on. A statement need not use them all. */
static void bind(sqlite3_stmt *statement, const char *const texts[], int text_count,
                 const int64_t numbers[], int number_count)
{
    for (int i = 0; statement && i < text_count; i++)
        sqlite3_bind_text(statement, 1 + i, texts[i], -1, SQLITE_STATIC);
    for (int i = 0; statement && i < number_count; i++)
        sqlite3_bind_int64(statement, 1 + text_count + i, numbers[i]);
}

static bool scan(store *opened, const store_query *query, store_visitor *visit, void *context,
                 refusal *why)
{
    sqlite_store *self = (sqlite_store *)opened;
    sqlite3_stmt *rows = prepare(self, sql_for(query), why);
    bind(rows, query->keys, 2, (int64_t[]){query->least, query->most}, 2);
    for (bool goes_on = rows; goes_on && sqlite3_step(rows) == SQLITE_ROW;) {
        store_row row = read_row(rows);
        goes_on = visit(context, &row);
    }
    return finish(self, rows, why);
}

static const char put_sql[] =
    "REPLACE INTO games (id, progress, result, terms, record, variant, odds, giver, white, black,"
    " white_key, black_key, version, ended, created, fingerprint, imported, number)"
    " VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, nullif(?14, 0), ?15,"
    " iif(?5 IS NULL, NULL, ?16), ?5 IS NOT NULL, (SELECT number FROM games WHERE id = ?1))";
static const char update_sql[] =
    "UPDATE games SET progress = ?2, result = ?3, version = ?13, ended = nullif(?14, 0)"
    " WHERE id = ?1 AND version = ?13 - 1";

static bool write_row(store *opened, const store_row *row, store_mode mode, refusal *why)
{
    sqlite_store *self = (sqlite_store *)opened;
    sqlite3_stmt *statement = prepare(self, mode == STORE_UPDATE ? update_sql : put_sql, why);
    const char *const texts[] = {row->id,       row->progress, row->result,  row->terms,
                                 row->record,   row->variant,  row->odds,    row->giver,
                                 row->names[0], row->names[1], row->keys[0], row->keys[1]};
    const int64_t numbers[] = {row->version, row->ended, row->created, row->fingerprint};
    bind(statement, texts, LG_COUNT_OF(texts), numbers, LG_COUNT_OF(numbers));
    return execute(self, statement, why) &&
           (sqlite3_changes(self->db) > 0 ||
            refuse(why, REFUSED_NOT_NOW, "changed", "another program has changed this game"));
}

static bool remove_row(store *opened, const char *id, refusal *why)
{
    sqlite_store *self = (sqlite_store *)opened;
    sqlite3_stmt *statement = prepare(self, "DELETE FROM games WHERE id = ?1", why);
    bind(statement, &id, 1, NULL, 0);
    return execute(self, statement, why);
}

static bool scan_documents(store *opened, const char *id, document_visitor *visit, void *context,
                           refusal *why)
{
    sqlite_store *self = (sqlite_store *)opened;
    sqlite3_stmt *rows = prepare(self,
                                 id ? "SELECT id, body FROM documents WHERE id = ?1"
                                    : "SELECT id, body FROM documents",
                                 why);
    bind(rows, &id, 1, NULL, 0);
    while (rows && sqlite3_step(rows) == SQLITE_ROW && visit(context, text(rows, 0), text(rows, 1)))
        continue;
    return finish(self, rows, why);
}

static bool write_document(store *opened, const char *id, const char *body, refusal *why)
{
    sqlite_store *self = (sqlite_store *)opened;
    sqlite3_stmt *statement = prepare(self,
                                      body ? "REPLACE INTO documents VALUES (?1, ?2)"
                                           : "DELETE FROM documents WHERE id = ?1",
                                      why);
    bind(statement, (const char *[]){id, body}, 2, NULL, 0);
    return execute(self, statement, why);
}

static bool read_version(sqlite_store *self, int *version, refusal *why)
{
    sqlite3_stmt *query = prepare(self, "PRAGMA user_version", why);
    *version = query && sqlite3_step(query) == SQLITE_ROW ? sqlite3_column_int(query, 0) : 0;
    return finish(self, query, why) &&
           ((*version >= 0 && *version <= LG_COUNT_OF(migrations)) ||
            refuse(why, REFUSED_STORAGE, "storage", "it was written by a later Largesse"));
}

static bool migrate(sqlite_store *self, refusal *why)
{
    int version;
    if (!read_version(self, &version, why))
        return false;
    if (version == LG_COUNT_OF(migrations))
        return true;
    bool ok = begin(&self->operations, why) && read_version(self, &version, why);
    for (; ok && version < LG_COUNT_OF(migrations); version++) {
        char stamp[40];
        snprintf(stamp, sizeof stamp, "PRAGMA user_version = %d", version + 1);
        ok = run(self, migrations[version], why) && run(self, stamp, why);
    }
    return end(&self->operations, ok, why);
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

static bool connect_to(sqlite_store *self, const char *path, refusal *why)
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

static bool open_file(sqlite_store *self, const char *path, refusal *why)
{
    /* The file holds the seats' secrets. SQLite gives its other files the same permissions. */
    int file = open(path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (file >= 0)
        close(file);
    else if (errno != EEXIST || access(path, R_OK | W_OK) != 0)
        return lg_fail_errno(&why->error, "cannot write it");
    return connect_to(self, path, why) &&
           run(self, "PRAGMA synchronous = FULL; PRAGMA journal_mode = WAL", why) &&
           migrate(self, why);
}

void sqlite_store_close(store *opened)
{
    sqlite_store *self = (sqlite_store *)opened;
    if (!self)
        return;
    while (self->db && sqlite3_next_stmt(self->db, NULL))
        sqlite3_finalize(sqlite3_next_stmt(self->db, NULL));
    sqlite3_close(self->db);
    free(self);
}

/*
 * Emptying the journal holds up writers, so that waits for a quiet second. It is worth doing: one
 * that a crash left behind would be replayed into whatever file was then put in its place.
 */
void sqlite_store_checkpoint(store *opened)
{
    sqlite_store *self = (sqlite_store *)opened;
    int pages = 0;
    sqlite3_busy_timeout(self->db, 0);
    sqlite3_wal_checkpoint_v2(self->db, NULL, SQLITE_CHECKPOINT_PASSIVE, &pages, NULL);
    if (pages > 0 && pages == self->journal_pages)
        sqlite3_wal_checkpoint_v2(self->db, NULL, SQLITE_CHECKPOINT_TRUNCATE, NULL, NULL);
    self->journal_pages = pages;
    sqlite3_busy_timeout(self->db, BUSY_WAIT_MS);
}

bool sqlite_store_back_up(const char *path, lg_buffer *bytes, refusal *why)
{
    sqlite_store source = {0};
    sqlite3_int64 size = 0;
    bool ok =
        connect_to(&source, path, why) && run(&source, "BEGIN; SELECT 1 FROM games LIMIT 1", why);
    unsigned char *pages = ok ? sqlite3_serialize(source.db, "main", &size, 0) : NULL;
    if (pages)
        lg_buffer_add(bytes, pages, (size_t)size);
    ok = ok && ((pages && !bytes->failed) || refuse_memory(why));
    sqlite3_free(pages);
    sqlite3_close(source.db);
    return ok;
}

static bool open_bytes(sqlite_store *self, const void *bytes, size_t size, refusal *why)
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

static bool back_up(store *opened, lg_buffer *bytes, refusal *why)
{
    const char *path = sqlite3_db_filename(((sqlite_store *)opened)->db, "main");
    return sqlite_store_back_up(path, bytes, why);
}

static store *open_backup(const void *bytes, size_t size, refusal *why)
{
    sqlite_store *self = calloc(1, sizeof *self);
    if (self ? open_bytes(self, bytes, size, why) : refuse_memory(why)) {
        self->operations =
            (store){scan, .close = sqlite_store_close, .scan_documents = scan_documents};
        return &self->operations;
    }
    lg_error_prefix(&why->error, "the backup");
    refuse_input(why);
    sqlite_store_close((store *)self);
    return NULL;
}

store *sqlite_store_open(const char *path, lg_error *error)
{
    refusal why;
    sqlite_store *self = calloc(1, sizeof *self);
    if (self ? open_file(self, path, &why) : refuse_memory(&why)) {
        self->operations = (store){scan,
                                   write_row,
                                   remove_row,
                                   begin,
                                   end,
                                   back_up,
                                   open_backup,
                                   .scan_documents = scan_documents,
                                   .write_document = write_document};
        return &self->operations;
    }
    lg_error_set(error, LG_ERROR_IO, "%s: %s", path, why.error.message);
    sqlite_store_close((store *)self);
    return NULL;
}
