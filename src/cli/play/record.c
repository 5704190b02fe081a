/* A sitting as PGN. The computer's seat and level are in its name, "Largesse level 3". */
#include "base/error.h"
#include "base/file.h"
#include "cli/inputs.h"
#include "cli/output.h"
#include "cli/play/sitting.h"
#include "cli/shared_options.h"
#include "notation/pgn_tree.h"
#include "protocol/words.h"
#include "rules/names.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool set_tags(const sitting *self, lg_pgn *pgn, lg_error *error)
{
    char computer[32];
    snprintf(computer, sizeof computer, "Largesse level %d", self->computer.options.level);
    for (lg_color color = LG_WHITE; color <= LG_BLACK; color++)
        if (!lg_pgn_set_tag(pgn, lg_side_title(color), self->is_computer[color] ? computer : "?",
                            error))
            return false;
    return lg_pgn_set_tag(pgn, "Event", "Casual game", error) && lg_pgn_date_today(pgn, error);
}

static char *record_of(const sitting *self, lg_error *error)
{
    lg_pgn *pgn = lg_pgn_from_game(&self->game, error);
    if (!pgn)
        return NULL;
    pgn->result = sitting_result(self);
    char *text = set_tags(self, pgn, error) ? lg_pgn_to_text(pgn, LG_ENGLISH, error) : NULL;
    lg_pgn_destroy(pgn);
    return text;
}

bool sitting_save(const sitting *self, const char *path, lg_error *error)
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

static bool keep(const sitting *self, lg_error *error)
{
    char folder[LG_PATH_SIZE];
    copy_trimmed(folder, sizeof folder, self->kept_path, strrchr(self->kept_path, '/'));
    char *text = record_of(self, error);
    bool kept = text && lg_make_folders(folder, error) &&
                lg_file_write(self->kept_path, text, strlen(text), error);
    free(text);
    return kept;
}

void sitting_note_change(sitting *self)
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

static void read_players(sitting *self, const lg_pgn *pgn)
{
    const char *event = lg_pgn_get_tag(pgn, "Event");
    if (!event || strcmp(event, "Casual game") != 0)
        return;
    for (lg_color color = LG_WHITE; color <= LG_BLACK; color++) {
        const char *name = lg_pgn_get_tag(pgn, lg_side_title(color));
        int64_t level;
        self->is_computer[color] = name && take_keyword(&name, "Largesse") &&
                                   take_keyword(&name, "level") && take_integer(&name, &level);
        if (self->is_computer[color])
            self->computer.options.level = narrowed(level, LG_MIN_LEVEL, LG_MAX_LEVEL);
    }
    if (lg_game_outcome(&self->game).result == LG_ONGOING)
        self->agreed = pgn->result;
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

bool sitting_load(sitting *self, const char *path, const cli_args *args, lg_error *error)
{
    FILE *stream = fopen(path, "rb");
    if (!stream)
        return lg_fail_errno(error, "cannot open %s", path);
    lg_pgn *pgn = read_last_game(stream, path, args, error);
    fclose(stream);
    bool loaded = pgn && lg_pgn_main_line(pgn, &self->game, error);
    if (loaded)
        read_players(self, pgn);
    lg_pgn_destroy(pgn);
    return loaded;
}
