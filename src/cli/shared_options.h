/* What the options that several commands take come to. They are checked before a command runs. */
#pragma once

#include "base/file.h"
#include "cli/arguments.h"

#include <largesse/pgn.h>

/* The start that --odds names, when that side gives them. */
bool cli_odds_start(const cli_args *args, lg_color giver, lg_position *start, lg_error *error);

/* --variant (antichess unless --odds implies chess) and --stalemate. */
lg_rules cli_rules(const cli_args *args);

bool cli_fifty_moves_off(const cli_args *args);

lg_language cli_language(const cli_args *args);

/* Initialises `game` from the position options, with --moves played. */
bool cli_game(const cli_args *args, lg_game *game, lg_error *error);

/* Just the position that they lead to. */
bool cli_position(const cli_args *args, lg_position *position, lg_error *error);

/* Whether a start or moves were given, which a command that reads a FILE instead should refuse. */
bool cli_position_given(const cli_args *args);

/* How to read PGN under --variant, --stalemate and --lang. */
lg_pgn_options cli_pgn_options(const cli_args *args);

/* --threads and --hash (in MB), or what suits the command when they are not given. */
int cli_threads(const cli_args *args, int fallback);
size_t cli_hash_mb(const cli_args *args, size_t fallback);

/* The path of `name` in the data folder, or of that folder for NULL. Nothing is created. */
bool cli_data_path(const cli_args *args, const char *name, char path[LG_PATH_SIZE],
                   lg_error *error);

/* Refuses combinations that contradict each other. */
bool cli_check_shared_options(const cli_args *args, lg_error *error);

/* Writes a record that has just been made, and destroys it. NULL is its maker's failure. */
bool cli_print_pgn(const cli_args *args, lg_pgn *pgn, lg_error *error);
