/* Reading the files that a command's operands name; "-" is standard input. */
#pragma once

#include "cli/arguments.h"

#include <largesse/epd.h>
#include <largesse/pgn.h>

/* `name` receives what messages call it. */
FILE *cli_open_input(const char *path, const char **name, lg_error *error);
/* Also safe on NULL. */
void cli_close_input(FILE *stream);

/* A reader of the user's games, under --encoding and with --variant put before the Event. */
lg_pgn_reader *cli_pgn_reader(const cli_args *args, FILE *stream, const char *name,
                              const lg_pgn_options *options, lg_error *error);

/* lg_pgn_read(), with any warning about the game printed. */
lg_pgn *cli_read_game(lg_pgn_reader *reader, lg_error *error);

/* Refuses an --encoding that iconv does not know. */
bool cli_check_encoding(const cli_args *args, lg_error *error);

/*
 * Each hands every item of every file to `visit` and returns the exit status. A bad item, or one
 * that `visit` refuses, is reported (as {error} under --json) and the next is still read. Ctrl-C
 * and a closed output stop it between items.
 */
typedef bool cli_game_visitor(void *context, const lg_pgn *pgn, lg_error *error);
int cli_each_game(const cli_args *args, cli_game_visitor *visit, void *context);

typedef bool cli_position_visitor(void *context, const lg_epd *epd, lg_error *error);
int cli_each_position(const cli_args *args, cli_position_visitor *visit, void *context);
