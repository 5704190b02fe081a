/* Past games, as lists and as PGN. These read their own store, and so hold up no move. */
#pragma once

#include "table/store.h"

enum { GAMES_PER_PAGE = 20 };

/* {games, damaged, next}, the newest first; `next` is null on the last page. */
json_t *archive_list(store *games, const game_filter *filter, refusal *why);

/* The caller frees it. */
char *archive_game_to_pgn(store *games, const char *id, lg_language language, refusal *why);

/*
 * Every game that passes the filter, the oldest first, for the caller to free. Whatever is damaged
 * leaves a line that begins "% Left out:", which readers of PGN skip.
 */
char *archive_export(store *games, const game_filter *filter, lg_language language, refusal *why);
