/* The terminal's game as PGN. The computer's seat and level are in its name, "Largesse level 3". */
#include "base/error.h"
#include "base/file.h"
#include "cli/inputs.h"
#include "cli/output.h"
#include "cli/play/terminal.h"
#include "cli/shared_options.h"
#include "notation/pgn_tree.h"
#include "protocol/words.h"
#include "rules/names.h"
#include "session/records.h"
#include "session/stored_form.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char adapts_tag[] = "LargesseAdapts";
enum { ADAPTS_VERSION = 1 };

static bool set_adapts_tag(const session *game, lg_pgn *pgn, lg_error *error)
{
    json_t *adapts = stored_adaptation(game);
    json_object_set_new(adapts, "format", json_integer(ADAPTS_VERSION));
    bool ok = !adapts || record_set_json_tag(pgn, adapts_tag, adapts) || lg_fail_memory(error);
    json_decref(adapts);
    return ok;
}

static bool set_tags(const terminal *self, lg_pgn *pgn, lg_error *error)
{
    return (record_set_players(pgn, &self->game) || lg_fail_memory(error)) &&
           set_adapts_tag(&self->game, pgn, error) &&
           lg_pgn_set_tag(pgn, "Event", "Casual game", error) && lg_pgn_date_today(pgn, error);
}

static char *record_of(const terminal *self, lg_error *error)
{
    lg_pgn *pgn = lg_pgn_from_game(&self->game.game, error);
    if (!pgn)
        return NULL;
    pgn->result = session_result(&self->game);
    char *text = set_tags(self, pgn, error) ? lg_pgn_to_text(pgn, LG_ENGLISH, error) : NULL;
    lg_pgn_destroy(pgn);
    return text;
}

bool terminal_save(const terminal *self, const char *path, lg_error *error)
{
    int file = lg_file_open_to_append(path, error);
    if (file < 0)
        return false;
    char *text = record_of(self, error);
    bool saved = text && lg_file_append(file, path, text, error);
    free(text);
    close(file);
    return saved;
}

static char *folder_of(const terminal *self, char folder[LG_PATH_SIZE])
{
    copy_trimmed(folder, LG_PATH_SIZE, self->kept_path, strrchr(self->kept_path, '/'));
    return folder;
}

/* Apart from the game in hand, so that a game of another kind loses nobody their level. */
static bool last_adaptive_path(const terminal *self, char path[LG_PATH_SIZE], lg_error *error)
{
    return lg_path_format(path, error, "%s/terminal-last-%s.pgn",
                          folder_of(self, (char[LG_PATH_SIZE]){0}),
                          lg_variant_name(terminal_position(self)->rules.variant));
}

static bool keep(const terminal *self, lg_error *error)
{
    char path[LG_PATH_SIZE];
    char *text = record_of(self, error);
    bool kept = text && lg_make_folders(folder_of(self, path), error) &&
                lg_file_write(self->kept_path, text, strlen(text), error);
    if (kept && is_adaptive(&self->game) && session_result(&self->game) != LG_ONGOING)
        kept =
            last_adaptive_path(self, path, error) && lg_file_write(path, text, strlen(text), error);
    free(text);
    return kept;
}

void terminal_note_change(terminal *self)
{
    self->board_is_stale = true;
    if (!self->kept_path[0])
        return;
    lg_error error;
    self->is_kept = keep(self, &error);
    if (!self->is_kept) {
        cli_fail("%s; use \"save FILE\" to keep this game", error.message);
        self->kept_path[0] = '\0';
    }
}

static void read_players(session *game, const lg_pgn *pgn)
{
    const char *event = lg_pgn_get_tag(pgn, "Event");
    if (!event || strcmp(event, "Casual game") != 0)
        return;
    for (lg_color color = LG_WHITE; color <= LG_BLACK; color++) {
        const char *name = lg_pgn_get_tag(pgn, lg_side_title(color));
        int level = name ? computer_level_named(name) : 0;
        game->seats[color] = (seat){.rating = record_rating(pgn, color)};
        if (level)
            computer_take_seat(&game->seats[color], level);
    }
    json_t *adapts = record_json_tag(pgn, adapts_tag);
    if (json_integer_value(json_object_get(adapts, "format")) != ADAPTS_VERSION ||
        !stored_read_adaptation(game, adapts, &(refusal){0}))
        game->adapts = (adaptation){0};
    json_decref(adapts);
    record_read_ending(pgn, game);
}

static lg_pgn *read_last_game(FILE *stream, const char *path, const cli_args *args, lg_error *error)
{
    lg_pgn_options options = args ? cli_pgn_options(args) : lg_pgn_defaults();
    lg_pgn_reader *reader = args ? cli_pgn_reader(args, stream, path, &options, error)
                                 : lg_pgn_reader_create(stream, path, &options, error);
    if (!reader)
        return NULL;
    lg_pgn *last = NULL;
    lg_fail(error, LG_ERROR_SYNTAX, "%s holds no game", path);
    while (lg_pgn_reader_has_more(reader)) {
        lg_pgn_destroy(last);
        last = cli_read_game(reader, error);
    }
    lg_pgn_reader_destroy(reader);
    return last;
}

/* The session keeps its seats unless this program saved the game. */
static bool load(session *into, const char *path, const cli_args *args, refusal *why)
{
    FILE *stream = fopen(path, "rb");
    if (!stream)
        return lg_fail_errno(&why->error, "cannot open %s", path);
    lg_pgn *pgn = read_last_game(stream, path, args, &why->error);
    fclose(stream);
    lg_game game;
    bool loaded = pgn && lg_pgn_main_line(pgn, &game, &why->error) &&
                  session_init(into, &game, into->seats, ORIGIN_HOST, NULL, why);
    if (loaded)
        read_players(into, pgn);
    lg_pgn_destroy(pgn);
    return loaded;
}

bool terminal_load(terminal *self, const char *path, const cli_args *args, refusal *why)
{
    if (!load(&self->game, path, args, why))
        return false;
    for (const seat *place = self->game.seats; place < self->game.seats + 2; place++)
        if (place->level)
            self->computer.options.level = place->level;
        else if (adaptive_is_possible(&self->game))
            self->rating = place->rating;
    return true;
}

bool terminal_load_last_adaptive(const terminal *self, session *last)
{
    char path[LG_PATH_SIZE];
    return self->kept_path[0] && last_adaptive_path(self, path, NULL) &&
           load(last, path, NULL, &(refusal){0});
}
