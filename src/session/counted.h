/* A game that counts: one with an end in the store, between two different names. */
#pragma once

#include "session/store.h"

#include <largesse/starts.h>

typedef struct counted_game {
    int score;      /* White's: 1, 0 or -1 */
    lg_color first; /* the colour of a pair's first player */
    bool on_ladder;
    lg_odds odds;
    lg_color giver;
} counted_game;

/* False for a row that does not count. `first` is a name's key, or NULL. */
bool counted_read(const store_row *row, lg_variant variant, const char *first, counted_game *game);

/* Sets just `odds` and `giver`, for any row. False if it is on no ladder. */
bool counted_read_odds(const store_row *row, counted_game *game);
