/* How the command line names a search. */
#pragma once

#include "cli/cli.h"

/* The folder in the data folder where `solve` keeps the searches that have no --checkpoint. */
#define SEARCHES_FOLDER "solved"

/* Where it keeps one of that position, less the ending. */
bool search_stem(const cli_args *args, const lg_position *position, char stem[LG_PATH_SIZE],
                 lg_error *error);

/* The operand, or else the checkpoint of the position on the command line. */
bool search_named(const cli_args *args, char path[LG_PATH_SIZE], lg_error *error);

enum { SEARCH_TITLE_SIZE = 256 };

/* --moves as numbered SAN, or NULL if there are none or --fen would be needed to follow them. */
const char *search_title(const cli_args *args, char text[SEARCH_TITLE_SIZE]);
