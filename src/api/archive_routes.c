/* Past games, as lists and as files. These read the archive, and so hold up no move. */
#include "api/routes.h"
#include "base/compiler.h"
#include "session/club/transfer.h"
#include "session/export_form.h"
#include "session/import.h"
#include "session/records.h"

#include <stdlib.h>
#include <string.h>

enum { GAMES_PER_PAGE = 20, MAX_IMPORT_BYTES = 32 << 20 };

typedef struct game_filter {
    char *player; /* part of either name's key, or NULL */
    char *name;   /* all of one */
    const char *variant;
    int status;
    store_visitor *visit;
    void *context;
} game_filter;

enum { ANY_STATUS = -1, PLAYING, FINISHED };

static bool visit_if_wanted(void *context, const store_row *row)
{
    const game_filter *self = context;
    int status = strcmp(row->result, "*") == 0 && !row->record ? PLAYING : FINISHED;
    bool wanted = (!self->player || strstr(row->keys[LG_WHITE], self->player) ||
                   strstr(row->keys[LG_BLACK], self->player)) &&
                  (!self->name || strcmp(row->keys[LG_WHITE], self->name) == 0 ||
                   strcmp(row->keys[LG_BLACK], self->name) == 0) &&
                  (!self->variant || strcmp(self->variant, row->variant) == 0) &&
                  (self->status == ANY_STATUS || self->status == status);
    return !wanted || self->visit(self->context, row);
}

/* Visits the games that the request's `player`, `name`, `variant`, `status` and `before` let
 * through. */
static bool scan(api_request *self, bool newest_first, store_visitor *visit, void *context)
{
    static const char *const statuses[] = {"playing", "finished", NULL};
    game_filter filter = {.status = ANY_STATUS, .visit = visit, .context = context};
    const char *player = NULL, *name = NULL, *before = NULL;
    if (!field_word(self->fields, "status", statuses, &filter.status, &self->why) ||
        !field_text(self->fields, "player", &player, &self->why) ||
        !field_text(self->fields, "name", &name, &self->why) ||
        !field_text(self->fields, "variant", &filter.variant, &self->why) ||
        !field_text(self->fields, "before", &before, &self->why))
        return false;
    int64_t end = before ? strtoll(before, NULL, 10) : INT64_MAX;
    store_query query = {STORE_BY_NUMBER, .most = end > 0 ? end - 1 : 0, .backwards = newest_first};
    filter.player = player ? name_key(player) : NULL;
    filter.name = name ? name_key(name) : NULL;
    bool ok =
        self->api->archive->scan(self->api->archive, &query, visit_if_wanted, &filter, &self->why);
    free(filter.player);
    free(filter.name);
    return ok;
}

typedef struct page {
    json_t *games, *damaged;
    json_int_t last;
    bool has_more;
} page;

static bool add_to_page(void *context, const store_row *row)
{
    page *self = context;
    self->has_more = json_array_size(self->games) == GAMES_PER_PAGE;
    if (self->has_more)
        return false;
    self->last = row->number;
    session game;
    refusal ignored;
    if (store_read_row(row, &game, &ignored))
        json_array_append_new(self->games, view_summary(&game));
    else
        json_array_append_new(self->damaged, text_to_json(row->id));
    session_destroy(&game);
    return true;
}

static bool list_games(api_request *self)
{
    page found = {.games = json_array(), .damaged = json_array()};
    bool ok = scan(self, true, add_to_page, &found);
    return reply_json(self, json_pack("{so so so?}", "games", found.games, "damaged", found.damaged,
                                      "next", found.has_more ? json_integer(found.last) : NULL)) &&
           ok;
}

void reply_add_record(lg_buffer *file, lg_pgn *pgn, lg_language language)
{
    char *text = lg_pgn_to_text(pgn, language, NULL);
    file->failed |= !text;
    if (text)
        lg_buffer_add(file, text, strlen(text));
    free(text);
    lg_pgn_destroy(pgn);
}

bool reply_pgn(api_request *self, const char *name)
{
    self->file_type = "application/x-chess-pgn; charset=utf-8";
    snprintf(self->file_name, sizeof self->file_name, "%s.pgn", name);
    return !self->file.failed || refuse_memory(&self->why);
}

static bool get_pgn(api_request *self)
{
    lg_language language;
    session game;
    if (!terms_read_language(self->fields, &language, &self->why) ||
        !store_load(self->api->archive, self->id, &game, &self->why))
        return false;
    lg_pgn *pgn = record_from_session(&game, &self->why);
    session_destroy(&game);
    if (!pgn)
        return false;
    reply_add_record(&self->file, pgn, language);
    return reply_pgn(self, self->id);
}

typedef struct export_file {
    lg_buffer *text;
    lg_language language;
    int64_t last;          /* the number of the latest row */
    int64_t salvage_after; /* where a first scan stopped */
} export_file;

/* Readers of PGN skip such a line. */
static void note_left_out(export_file *self, const char *format, const char *detail)
{
    char line[2 * sizeof(lg_error)];
    snprintf(line, sizeof line, format, lg_min((int)strcspn(detail, "\r\n"), sizeof(lg_error)),
             detail);
    lg_buffer_add(self->text, line, strlen(line));
}

static bool export_game(void *context, const store_row *row)
{
    export_file *self = context;
    if (row->number <= self->salvage_after)
        return false;
    refusal ignored;
    session game;
    lg_pgn *pgn = store_read_row(row, &game, &ignored) ? export_record(&game, &ignored) : NULL;
    session_destroy(&game);
    if (pgn)
        reply_add_record(self->text, pgn, self->language);
    else
        note_left_out(self, "%% Left out: the game %.*s is damaged.\n\n", row->id);
    self->last = row->number;
    return !self->text->failed;
}

/* Only an export of everything has the club, whose tournaments need all their games. */
static void export_club(api_request *self, export_file *file)
{
    refusal why;
    bool is_all = !field_find(self->fields, "player") && !field_find(self->fields, "name") &&
                  !field_find(self->fields, "variant") && !field_find(self->fields, "status") &&
                  !field_find(self->fields, "before");
    if (is_all && !club_export(self->api->archive, file->text, &why))
        note_left_out(file, "%% Left out: some of the club, because %.*s.\n\n", why.error.message);
}

/* A damaged page of a file stops a scan, so the games beyond it are reached from the far end. */
static bool export_games(api_request *self)
{
    export_file file = {.text = &self->file};
    if (!terms_read_language(self->fields, &file.language, &self->why))
        return false;
    export_club(self, &file);
    if (scan(self, false, export_game, &file))
        return reply_pgn(self, "largesse");
    note_left_out(&file, "%% Left out: some games, because %.*s.\n\n", self->why.error.message);
    file.salvage_after = file.last;
    scan(self, true, export_game, &file);
    return file.last > 0 && reply_pgn(self, "largesse");
}

static bool import_games(api_request *self)
{
    static const char *const answers[] = {"false", "true", NULL};
    int counts = false;
    return field_word(self->fields, "count", answers, &counts, &self->why) &&
           reply_json(self,
                      import_file(self->api->games, self->api->archive, lg_buffer_text(&self->body),
                                  self->body.length, counts, &self->closing, &self->why));
}

static bool back_up_games(api_request *self)
{
    store *games = self->api->archive;
    if (!games->back_up)
        return refuse(&self->why, REFUSED_MISSING, "no-backups", "only a server can make a backup");
    self->file_type = "application/vnd.sqlite3";
    strcpy(self->file_name, "largesse.sqlite");
    return games->back_up(games, &self->file, &self->why);
}

const route archive_routes[] = {
    {"GET", "/api/games/*/pgn", get_pgn, .lane = LANE_ARCHIVE},
    {"GET", "/api/games", list_games, .lane = LANE_ARCHIVE},
    {"GET", "/api/export", export_games, LANE_ARCHIVE, .host_only = true},
    {"POST", "/api/import", import_games, LANE_ARCHIVE, .host_only = true,
     .file_limit = MAX_IMPORT_BYTES},
    {"GET", "/api/backup", back_up_games, LANE_ARCHIVE, .host_only = true},
    {0},
};
