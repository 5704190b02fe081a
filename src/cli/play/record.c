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

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool set_tags(const terminal *self, lg_pgn *pgn, lg_error *error)
{
    for (lg_color color = LG_WHITE; color <= LG_BLACK; color++) {
        const seat *place = &self->game.seats[color];
        if (!lg_pgn_set_tag(pgn, lg_side_title(color), place->level ? place->name : "?", error))
            return false;
    }
    return lg_pgn_set_tag(pgn, "Event", "Casual game", error) && lg_pgn_date_today(pgn, error);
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

static bool keep(const terminal *self, lg_error *error)
{
    char folder[LG_PATH_SIZE];
    copy_trimmed(folder, sizeof folder, self->kept_path, strrchr(self->kept_path, '/'));
    char *text = record_of(self, error);
    bool kept = text && lg_make_folders(folder, error) &&
                lg_file_write(self->kept_path, text, strlen(text), error);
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

static void read_players(terminal *self, const lg_pgn *pgn)
{
    const char *event = lg_pgn_get_tag(pgn, "Event");
    if (!event || strcmp(event, "Casual game") != 0)
        return;
    for (lg_color color = LG_WHITE; color <= LG_BLACK; color++) {
        const char *name = lg_pgn_get_tag(pgn, lg_side_title(color));
        int level = name ? computer_level_named(name) : 0;
        self->computer.options.level = level ? level : self->computer.options.level;
        terminal_seat(self, color, level);
    }
    record_read_ending(pgn, &self->game);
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

bool terminal_load(terminal *self, const char *path, const cli_args *args, refusal *why)
{
    FILE *stream = fopen(path, "rb");
    if (!stream)
        return lg_fail_errno(&why->error, "cannot open %s", path);
    lg_pgn *pgn = read_last_game(stream, path, args, &why->error);
    fclose(stream);
    lg_game game;
    bool loaded = pgn && lg_pgn_main_line(pgn, &game, &why->error) &&
                  session_init(&self->game, &game, self->game.seats, ORIGIN_HOST, NULL, why);
    if (loaded)
        read_players(self, pgn);
    lg_pgn_destroy(pgn);
    return loaded;
}
