/*
 * The explorer: what was played in a position, over many games. Each ply is one word, of the
 * position's hash and the move, and a query reads them all. That takes a few milliseconds for five
 * million plies, and lets games be added with no index to keep in order.
 */
#pragma once

#include "base/array.h"
#include "base/stored.h"
#include "notation/buffer.h"

#include <largesse/game.h>

extern const lg_format lg_explorer_format;

typedef struct lg_game_heading {
    const char *names[2]; /* by colour */
    const char *keys[2];  /* what all spellings of each name share */
    const char *link;     /* by which the game is found again */
    int64_t date;         /* Unix seconds, or 0 */
    lg_result result;
} lg_game_heading;

typedef struct lg_explored_game {
    int64_t date;
    uint32_t first_ply, text; /* where its plies begin, and its heading's five texts */
    uint32_t plies;
    uint8_t result, variant, spare[2];
} lg_explored_game;

/* A zeroed one is empty. One that was read from a file borrows its bytes, and cannot grow. */
typedef struct lg_explorer {
    LG_ARRAY(uint64_t) plies;
    LG_ARRAY(lg_explored_game) games;
    lg_buffer text;
    const void *mapped;
    size_t mapped_size;
} lg_explorer;

void lg_explorer_destroy(lg_explorer *explorer);

bool lg_explorer_add(lg_explorer *explorer, const lg_game *game, const lg_game_heading *heading,
                     lg_error *error);

/* Its texts last until the explorer changes. */
lg_game_heading lg_explorer_heading(const lg_explorer *explorer, const lg_explored_game *game);

/* The word of a ply, and the part of it that stands for the position. */
uint64_t lg_explorer_word(const lg_position *position, lg_move move);
static inline uint64_t lg_word_position(uint64_t word) { return word & ~(uint64_t)UINT16_MAX; }

enum { LG_EITHER_COLOR = -1 };

typedef struct lg_game_filter {
    const char *player; /* a key, or NULL for anyone */
    int color;          /* that player's, or LG_EITHER_COLOR */
} lg_game_filter;

bool lg_explorer_passes(const lg_explorer *explorer, const lg_explored_game *game,
                        lg_game_filter filter);

enum { LG_LINKED_GAMES = 5 };

typedef struct lg_move_tally {
    uint32_t games;
    uint32_t results[LG_DRAWN + 1]; /* by lg_result */
    lg_game_heading latest[LG_LINKED_GAMES];
} lg_move_tally;

void lg_tally_add(lg_move_tally *tally, const lg_explorer *explorer, const lg_explored_game *game);

/* Start it zeroed. */
typedef struct lg_exploration {
    uint32_t games; /* in which a move was played here */
    lg_move_list legal;
    lg_move_tally tallies[LG_MAX_MOVES]; /* in the order of `legal` */
} lg_exploration;

/* Adds an explorer's games. Each counts once for a move, however often it played it there. */
void lg_explore(const lg_explorer *explorer, const lg_position *position, lg_game_filter filter,
                lg_exploration *found);

/* The places in `legal` of the moves that were played, the commonest first. Returns their number.
 */
int lg_exploration_order(const lg_exploration *found, int order[LG_MAX_MOVES]);

/* A file is a cache of one source: `stamp` says which, and `failures` how many of its games were
 * bad. */
bool lg_explorer_save(const lg_explorer *explorer, const char *path, uint64_t stamp,
                      uint32_t failures, lg_error *error);
bool lg_explorer_load(lg_explorer *explorer, const char *path, uint64_t stamp, uint32_t *failures,
                      lg_error *error);
