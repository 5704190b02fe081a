#include "table/archive.h"

#include "table/export_form.h"
#include "table/records.h"
#include "table/views.h"
#include "json/values.h"

#include <stdlib.h>
#include <string.h>

typedef struct page {
    json_t *games, *damaged;
    json_int_t last;
    bool has_more;
} page;

static bool add_to_page(void *context, const stored_row *row)
{
    page *self = context;
    self->has_more = json_array_size(self->games) == GAMES_PER_PAGE;
    if (self->has_more)
        return false;
    self->last = row->number;
    if (row->kept)
        json_array_append_new(self->games, summary_view(&row->kept->game));
    else
        json_array_append_new(self->damaged, text_to_json(row->id));
    return true;
}

json_t *archive_list(store *games, const game_filter *filter, refusal *why)
{
    page found = {.games = json_array(), .damaged = json_array()};
    bool ok = store_each_game(games, filter, true, add_to_page, &found, why);
    json_t *list = json_pack("{so so so}", "games", found.games, "damaged", found.damaged, "next",
                             found.has_more ? json_integer(found.last) : json_null());
    if (ok)
        return list;
    json_decref(list);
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

typedef struct export_file {
    FILE *stream;
    lg_language language;
    int64_t last; /* the number of the latest row */
} export_file;

static bool write_game(void *context, const stored_row *row)
{
    export_file *self = context;
    refusal ignored;
    lg_pgn *pgn = row->kept ? export_record(row->kept, &ignored) : NULL;
    if (pgn)
        lg_pgn_write(pgn, self->language, self->stream, NULL);
    else
        fprintf(self->stream, "%% Left out: the game %.*s is damaged.\n\n",
                (int)strcspn(row->id, "\r\n"), row->id);
    lg_pgn_destroy(pgn);
    self->last = row->number;
    return !ferror(self->stream);
}

typedef struct salvage {
    export_file *file;
    int64_t written; /* up to this number */
} salvage;

static bool salvage_game(void *context, const stored_row *row)
{
    salvage *self = context;
    return row->number > self->written && write_game(self->file, row);
}

/* A damaged page of the file stops a scan, so the games beyond it are reached from the far end. */
static bool write_games(store *games, const game_filter *filter, export_file *file, refusal *why)
{
    if (store_each_game(games, filter, false, write_game, file, why))
        return true;
    fprintf(file->stream, "%% Left out: some games, because %s.\n\n", why->error.message);
    store_each_game(games, filter, true, salvage_game, &(salvage){file, file->last}, why);
    return file->last > 0;
}

char *archive_export(store *games, const game_filter *filter, lg_language language, refusal *why)
{
    char *all = NULL;
    size_t size;
    export_file file = {.stream = open_memstream(&all, &size), .language = language};
    if (!file.stream) {
        refuse_memory(why);
        return NULL;
    }
    bool is_read = write_games(games, filter, &file, why), is_written = !ferror(file.stream);
    if (((fclose(file.stream) == 0 && is_written) || refuse_memory(why)) && is_read)
        return all;
    free(all);
    return NULL;
}
