/* For files that games and results are added to as they finish. */
#pragma once

#include <largesse/pgn.h>

/* Opens a file for append_whole(), creating it if need be. Returns a descriptor, or -1. */
int open_to_append(const char *path, lg_error *error);

/* Adds all of `text` to the end of a file, or leaves the file as it was. */
bool append_whole(int descriptor, const char *path, const char *text, lg_error *error);

bool date_game_today(lg_pgn *pgn, lg_error *error);
