#include "cli/solving/sqlite_wins.h"

#include "base/file.h"
#include "cli/output.h"

#include <pthread.h>
#include <sqlite3.h>
#include <stdlib.h>
#include <unistd.h>

enum { VERSION = 1 };

typedef struct sqlite_wins {
    lg_win_store operations;
    char path[LG_PATH_SIZE];
    sqlite3 *db; /* NULL until there is a file, and after a failure */
    sqlite3_stmt *put, *get;
    bool has_failed;
    pthread_mutex_t lock; /* for `get` */
} sqlite_wins;

static void disconnect(sqlite_wins *self)
{
    sqlite3_finalize(self->put);
    sqlite3_finalize(self->get);
    sqlite3_close(self->db);
    self->put = self->get = NULL;
    self->db = NULL;
}

/* The search goes on without. A damaged file is removed, so that the next run has a store again. */
static bool give_up(sqlite_wins *self, const char *reason)
{
    int code = sqlite3_errcode(self->db);
    cli_fail("%s: %s; wins that memory forgets will be searched again", self->path,
             reason ? reason : sqlite3_errmsg(self->db));
    disconnect(self);
    if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB)
        (void)remove(self->path);
    self->has_failed = true;
    return false;
}

static bool run(sqlite_wins *self, const char *sql)
{
    return sqlite3_exec(self->db, sql, NULL, NULL, NULL) == SQLITE_OK || give_up(self, NULL);
}

static bool prepare(sqlite_wins *self, const char *sql, sqlite3_stmt **statement)
{
    return sqlite3_prepare_v2(self->db, sql, -1, statement, NULL) == SQLITE_OK ||
           give_up(self, NULL);
}

/* Hands over the first column of each row. */
static bool each_row(sqlite_wins *self, const char *sql, void (*visit)(void *, uint64_t),
                     void *context)
{
    sqlite3_stmt *query;
    if (!self->db || !prepare(self, sql, &query))
        return false;
    while (sqlite3_step(query) == SQLITE_ROW)
        visit(context, (uint64_t)sqlite3_column_int64(query, 0));
    return sqlite3_finalize(query) == SQLITE_OK || give_up(self, NULL);
}

static void keep_number(void *place, uint64_t number) { *(uint64_t *)place = number; }

/*
 * A rollback journal, since a write-ahead log does not work on NFS. The lock is kept between
 * statements, which makes a look several times as quick.
 */
static bool connect_to_file(sqlite_wins *self)
{
    uint64_t version = 0;
    if (sqlite3_open_v2(self->path, &self->db,
                        SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX, NULL))
        return give_up(self, NULL);
    if (!run(self, "PRAGMA locking_mode = EXCLUSIVE; PRAGMA cache_size = -65536;"
                   "PRAGMA journal_size_limit = 0; PRAGMA synchronous = NORMAL") ||
        !each_row(self, "PRAGMA user_version", keep_number, &version))
        return false;
    if (version > VERSION)
        return give_up(self, "it is from a later Largesse, and is left alone");
    return (version || run(self, "BEGIN; CREATE TABLE wins (key INTEGER PRIMARY KEY, edge INTEGER);"
                                 "PRAGMA user_version = 1; COMMIT")) &&
           prepare(self, "REPLACE INTO wins VALUES (?, ?)", &self->put) &&
           prepare(self, "SELECT edge FROM wins WHERE key = ?", &self->get);
}

static void put(lg_win_store *store, uint64_t key, lg_edge win)
{
    sqlite_wins *self = (sqlite_wins *)store;
    if (self->has_failed || (!self->db && !connect_to_file(self)) ||
        (sqlite3_get_autocommit(self->db) && !run(self, "BEGIN")))
        return;
    sqlite3_int64 edge;
    memcpy(&edge, &win, sizeof edge);
    sqlite3_bind_int64(self->put, 1, (sqlite3_int64)key);
    sqlite3_bind_int64(self->put, 2, edge);
    sqlite3_step(self->put);
    if (sqlite3_reset(self->put) != SQLITE_OK)
        give_up(self, NULL);
}

static void commit(lg_win_store *store)
{
    sqlite_wins *self = (sqlite_wins *)store;
    if (self->db && !sqlite3_get_autocommit(self->db))
        run(self, "COMMIT");
}

static uint64_t count(lg_win_store *store)
{
    uint64_t rows = 0;
    each_row((sqlite_wins *)store, "SELECT count(*) FROM wins", keep_number, &rows);
    return rows;
}

static void each_key(lg_win_store *store, void (*visit)(void *, uint64_t), void *context)
{
    each_row((sqlite_wins *)store, "SELECT key FROM wins", visit, context);
}

static bool get(lg_win_store *store, uint64_t key, lg_edge *win)
{
    sqlite_wins *self = (sqlite_wins *)store;
    bool found = false;
    pthread_mutex_lock(&self->lock);
    if (self->db) {
        sqlite3_bind_int64(self->get, 1, (sqlite3_int64)key);
        if ((found = sqlite3_step(self->get) == SQLITE_ROW))
            memcpy(win, &(sqlite3_int64){sqlite3_column_int64(self->get, 0)}, sizeof *win);
        if (sqlite3_reset(self->get) != SQLITE_OK)
            give_up(self, NULL);
    }
    pthread_mutex_unlock(&self->lock);
    return found;
}

lg_win_store *sqlite_wins_open(const char *path)
{
    sqlite_wins *self = calloc(1, sizeof *self);
    if (!self)
        return NULL;
    self->operations = (lg_win_store){put, commit, count, each_key, get};
    pthread_mutex_init(&self->lock, NULL);
    snprintf(self->path, sizeof self->path, "%s", path);
    if (access(path, F_OK) == 0)
        connect_to_file(self);
    return &self->operations;
}

void sqlite_wins_close(lg_win_store *store)
{
    sqlite_wins *self = (sqlite_wins *)store;
    if (!self)
        return;
    commit(store);
    disconnect(self);
    pthread_mutex_destroy(&self->lock);
    free(self);
}
