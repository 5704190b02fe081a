/* Past games: lists, and PGN in and out. These read their own store, and so hold up no move. */
#pragma once

#include "table/store.h"
#include "table/table.h"

enum { GAMES_PER_PAGE = 20 };

/* A NULL member lets every game through. */
typedef struct game_filter {
    const char *player; /* part of either name */
    const char *variant;
    const char *status; /* "playing" or "finished" */
    const char *before; /* the `next` of the page before */
} game_filter;

/* {games, next}, the newest first; `next` is null on the last page. */
json_t *archive_list(store *games, const game_filter *filter, refusal *why);

/* One game, or every game that passes the filter with the oldest first. The caller frees them. */
char *archive_game_to_pgn(store *games, const char *id, lg_language language, refusal *why);
char *archive_to_pgn(store *games, const game_filter *filter, lg_language language, refusal *why);

/* {imported, known, failed, errors}. A bad game is reported, and the next is still read. */
json_t *archive_import(table *into, const char *text, size_t size, const lg_cancel *cancel,
                       refusal *why);
