#include "table/archive.h"

#include "base/compiler.h"
#include "table/records.h"
#include "table/views.h"
#include "json/values.h"

#include <stdlib.h>
#include <string.h>

enum { IMPORT_BATCH = 50, MAX_ERRORS_SHOWN = 20 };

#define FILTERED_GAMES                                                                             \
    "SELECT id, number FROM games"                                                                 \
    " WHERE (?1 IS NULL OR instr(lower(white), lower(?1)) OR instr(lower(black), lower(?1)))"      \
    " AND (?2 IS NULL OR variant = ?2)"                                                            \
    " AND (?3 IS NULL OR (?3 = 'playing') = (result = '*' AND NOT imported))"                      \
    " AND number < ifnull(CAST(?4 AS INTEGER), 1 << 62) ORDER BY number"

static sqlite3_stmt *select_games(store *games, const char *sql, const game_filter *filter,
                                  refusal *why)
{
    const char *status = filter->status;
    if (status && strcmp(status, "playing") != 0 && strcmp(status, "finished") != 0) {
        refuse(why, REFUSED_INPUT, "bad-input", "\"status\" must be playing or finished");
        return NULL;
    }
    const char *const texts[] = {filter->player, filter->variant, status, filter->before};
    return store_query(games, sql, texts, LG_COUNT_OF(texts), why);
}

json_t *archive_list(store *games, const game_filter *filter, refusal *why)
{
    sqlite3_stmt *query = select_games(games, FILTERED_GAMES " DESC", filter, why);
    json_t *rows = json_array();
    json_int_t last = 0;
    bool more = false;
    while (query && (more = sqlite3_step(query) == SQLITE_ROW) &&
           json_array_size(rows) < GAMES_PER_PAGE) {
        sitting game;
        last = sqlite3_column_int64(query, 1);
        if (store_load(games, column_text(query, 0), &game, why)) { /* damage hides only itself */
            json_array_append_new(rows, summary_view(&game));
            sitting_destroy(&game);
        }
    }
    if (store_finish(games, query, why))
        return json_pack("{so so}", "games", rows, "next", more ? json_integer(last) : json_null());
    json_decref(rows);
    return NULL;
}

/* An imported game goes out with all the tags, comments and variations that it came with. */
static lg_pgn *load_record(store *games, const char *id, refusal *why)
{
    char *text = store_record(games, id);
    lg_pgn *pgn = NULL;
    sitting game;
    if (text) {
        pgn = record_from_text(text, why);
    } else if (store_load(games, id, &game, why)) {
        pgn = record_from_sitting(&game, why);
        sitting_destroy(&game);
    }
    free(text);
    return pgn;
}

char *archive_game_to_pgn(store *games, const char *id, lg_language language, refusal *why)
{
    lg_pgn *pgn = load_record(games, id, why);
    char *text = pgn ? lg_pgn_to_text(pgn, language, NULL) : NULL;
    if (pgn && !text)
        refuse_memory(why);
    lg_pgn_destroy(pgn);
    return text;
}

char *archive_to_pgn(store *games, const game_filter *filter, lg_language language, refusal *why)
{
    char *all = NULL;
    size_t size;
    FILE *stream = open_memstream(&all, &size);
    if (!stream) {
        refuse_memory(why);
        return NULL;
    }
    sqlite3_stmt *query = select_games(games, FILTERED_GAMES, filter, why);
    bool ok = query != NULL;
    while (ok && sqlite3_step(query) == SQLITE_ROW) {
        lg_pgn *pgn = load_record(games, column_text(query, 0), why);
        ok = pgn && (lg_pgn_write(pgn, language, stream, NULL) || refuse_memory(why));
        lg_pgn_destroy(pgn);
    }
    ok = store_finish(games, query, why) && ok;
    ok = (fclose(stream) == 0 || refuse_memory(why)) && ok;
    if (ok)
        return all;
    free(all);
    return NULL;
}

typedef struct import {
    sitting games[IMPORT_BATCH];
    char *records[IMPORT_BATCH];
    int count; /* in the batch */
    int read, added, failed;
    json_t *errors;
} import;

static void read_one(import *self, lg_pgn_reader *reader)
{
    refusal why;
    lg_pgn *pgn = lg_pgn_read(reader, &why.error);
    char *record = pgn ? lg_pgn_to_text(pgn, LG_ENGLISH, &why.error) : NULL;
    if (record && sitting_from_record(&self->games[self->count], pgn, record, &why)) {
        self->records[self->count++] = record;
        self->read++;
    } else {
        free(record);
        if (self->failed++ < MAX_ERRORS_SHOWN)
            json_array_append_new(self->errors, text_to_json(why.error.message));
    }
    lg_pgn_destroy(pgn);
}

static bool store_batch(import *self, table *into, refusal *why)
{
    bool ok = table_import(into, self->games, self->records, self->count, &self->added, why);
    while (self->count > 0) {
        sitting_destroy(&self->games[--self->count]);
        free(self->records[self->count]);
    }
    return ok;
}

json_t *archive_import(table *into, const char *text, size_t size, const lg_cancel *cancel,
                       refusal *why)
{
    lg_pgn_reader *reader = lg_pgn_reader_from_memory(text, size, "PGN", NULL, &why->error);
    if (!reader) {
        refuse_input(why);
        return NULL;
    }
import work = {.errors = json_array() };
    bool ok = true;
    while (ok && !lg_cancelled(cancel) && lg_pgn_reader_has_more(reader)) {
        while (work.count < IMPORT_BATCH && lg_pgn_reader_has_more(reader))
            read_one(&work, reader);
        ok = store_batch(&work, into, why);
    }
    lg_pgn_reader_destroy(reader);
    if (ok)
        return json_pack("{si si si so}", "imported", work.added, "known", work.read - work.added,
                         "failed", work.failed, "errors", work.errors);
    json_decref(work.errors);
    lg_error_prefix(&why->error, "after %d games", work.added);
    return NULL;
}
