#include "cli/inputs.h"

#include "base/error.h"
#include "cli/output.h"
#include "cli/shared_options.h"
#include "cli/signals.h"
#include "notation/text_source.h"

#include <string.h>

FILE *cli_open_input(const char *path, const char **name, lg_error *error)
{
    bool piped = strcmp(path, "-") == 0;
    *name = piped ? "standard input" : path;
    FILE *stream = piped ? stdin : fopen(path, "rb");
    if (!stream)
        lg_fail_errno(error, "cannot open %s", path);
    return stream;
}

void cli_close_input(FILE *stream)
{
    if (stream && stream != stdin)
        fclose(stream);
}

lg_pgn_reader *cli_pgn_reader(const cli_args *args, FILE *stream, const char *name,
                              const lg_pgn_options *options, lg_error *error)
{
    const char *encoding = cli_text(args, "encoding");
    lg_pgn_reader *reader = lg_pgn_reader_create(stream, name, options, error);
    if (!reader || (encoding && !lg_pgn_reader_set_encoding(reader, encoding, error))) {
        lg_pgn_reader_destroy(reader);
        return NULL;
    }
    if (cli_given(args, "variant"))
        lg_pgn_reader_prefer_rules(reader);
    return reader;
}

lg_pgn *cli_read_game(lg_pgn_reader *reader, lg_error *error)
{
    lg_pgn *pgn = lg_pgn_read(reader, error);
    if (lg_pgn_reader_warning(reader))
        cli_fail("warning: %s", lg_pgn_reader_warning(reader));
    return pgn;
}

bool cli_check_encoding(const cli_args *args, lg_error *error)
{
    const char *encoding = cli_text(args, "encoding");
    lg_text_source text = {0};
    bool known = !encoding || lg_text_set_encoding(&text, encoding, error);
    lg_text_destroy(&text);
    return known;
}

typedef struct walk {
    const cli_args *args;
    cli_game_visitor *visit_game;
    cli_position_visitor *visit_position;
    void *context;
    int status;
} walk;

static bool may_go_on(void) { return !cli_interrupted() && cli_flush(); }

/* What Ctrl-C or a closed output broke off is no fault of the input. */
static void report(walk *self, const lg_error *error)
{
    if (may_go_on())
        self->status = cli_report_item(error, cli_given(self->args, "json"));
}

/* No error, since a filter may rightly pass nothing on; but a failed export looks the same. */
static void warn_of_emptiness(const char *name)
{
    if (may_go_on())
        cli_fail("%s is empty", name);
}

static bool read_games(walk *self, FILE *stream, const char *name, lg_error *error)
{
    lg_pgn_options options = cli_pgn_options(self->args);
    lg_pgn_reader *reader = cli_pgn_reader(self->args, stream, name, &options, error);
    if (!reader)
        return false;
    if (!lg_pgn_reader_has_more(reader))
        warn_of_emptiness(name);
    while (may_go_on() && lg_pgn_reader_has_more(reader)) {
        lg_pgn *pgn = cli_read_game(reader, error);
        if (!pgn || cli_interrupted()) { /* which may have cut the game short */
            report(self, error);
        } else if (!self->visit_game(self->context, pgn, error)) {
            lg_error_prefix(error, "%s, line %ld", name, pgn->line);
            report(self, error);
        }
        lg_pgn_destroy(pgn);
    }
    lg_pgn_reader_destroy(reader);
    return true;
}

static bool read_positions(walk *self, FILE *stream, const char *name, lg_error *error)
{
    const char *encoding = cli_text(self->args, "encoding");
    lg_epd_reader *reader = lg_epd_reader_create(stream, name, cli_rules(self->args), error);
    if (!reader || (encoding && !lg_epd_reader_set_encoding(reader, encoding, error))) {
        lg_epd_reader_destroy(reader);
        return false;
    }
    if (!lg_epd_reader_has_more(reader))
        warn_of_emptiness(name);
    while (may_go_on() && lg_epd_reader_has_more(reader)) {
        lg_epd epd;
        if (!lg_epd_read(reader, &epd, error) || cli_interrupted()) {
            report(self, error);
        } else if (!self->visit_position(self->context, &epd, error)) {
            lg_error_prefix(error, "%s, line %ld", name, epd.line);
            report(self, error);
        }
    }
    lg_epd_reader_destroy(reader);
    return true;
}

static bool read_file(walk *self, const char *path, lg_error *error)
{
    const char *name;
    FILE *stream = cli_open_input(path, &name, error);
    if (!stream)
        return false;
    bool read = self->visit_game ? read_games(self, stream, name, error)
                                 : read_positions(self, stream, name, error);
    cli_close_input(stream);
    return read;
}

static int read_files(walk *self)
{
    cli_catch_interrupt_as_filter();
    lg_error error;
    for (int i = 0; i < self->args->operand_count && may_go_on(); i++)
        if (!read_file(self, self->args->operands[i], &error))
            report(self, &error);
    if (!cli_interrupted())
        return self->status;
    lg_error_set(&error, LG_ERROR_CANCELLED, "interrupted; the results so far are whole");
    return cli_report(&error);
}

int cli_each_game(const cli_args *args, cli_game_visitor *visit, void *context)
{
    return read_files(&(walk){.args = args, .visit_game = visit, .context = context});
}

int cli_each_position(const cli_args *args, cli_position_visitor *visit, void *context)
{
    return read_files(&(walk){.args = args, .visit_position = visit, .context = context});
}
