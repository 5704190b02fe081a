/* Games of chess between rated people, parted for good into those to learn and to test on. */
#pragma once

#include "base/array.h"

#include <largesse/pgn.h>

/* Of every twenty games, the first is held out and the next two are the judge's. */
typedef enum { RATED_TRAINING, RATED_JUDGE, RATED_HELD_OUT, RATED_ALL } rated_part;

typedef struct rated_game {
    lg_game game;
    int ratings[2]; /* by colour */
} rated_game;

/* Start from a zeroed one with `part` set. */
typedef struct rated_games {
    rated_part part;
    size_t offered;
    LG_ARRAY(rated_game) kept;
} rated_games;

/*
 * Keeps the game if it is of the set's part, is orthodox chess, has both ratings and is not bullet.
 * `set` is a rated_games, so that this can visit the games of a file.
 */
bool lg_rated_games_offer(void *set, const lg_pgn *pgn, lg_error *error);

void lg_rated_games_destroy(rated_games *set);
