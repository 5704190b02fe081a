/* The solver's store of wins, as an SQLite file. */
#pragma once

#include "solver/win_store.h"

/* The file is made when the first win comes. NULL if there is no memory. */
lg_win_store *sqlite_wins_open(const char *path);

/* NULL is safe. */
void sqlite_wins_close(lg_win_store *store);
