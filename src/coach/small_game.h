/*
 * The small games of the lessons. The men move as in chess, but there need be no kings, so there is
 * no check and no castling.
 */
#pragma once

#include <largesse/position.h>

typedef enum lg_small_kind {
    /* One side alone moves, until it has stopped on every star and taken every enemy man. */
    LG_SMALL_COLLECT,
    /* Take every enemy man, or bring a pawn to the last rank. A side with no move misses its turn.
     */
    LG_SMALL_RACE,
} lg_small_kind;

typedef struct lg_small_game {
    lg_small_kind kind;
    lg_position position; /* under the rules of antichess, which allow any army */
    lg_bitboard stars;
    lg_result result;
    const char *reason; /* "collected", "stuck", "last-rank", "all-taken" or "blocked"; or NULL */
} lg_small_game;

lg_small_game lg_small_start(lg_small_kind kind, const lg_position *position, lg_bitboard stars);

/* None once the game is over. */
void lg_small_moves(const lg_small_game *game, lg_move_list *list);
void lg_small_play(lg_small_game *game, lg_move move);

/* Ends a game in which the rest can no longer be collected. */
void lg_small_give_up(lg_small_game *game);

enum { LG_SMALL_IMPOSSIBLE = -1, LG_SMALL_UNKNOWN = -2 };

/* The fewest moves that collect everything, and the first of them; or one of the two above. */
int lg_small_fewest(const lg_small_game *game, lg_move *first);

/* In a race that goes on: the choice of a short search. */
lg_move lg_small_best(const lg_small_game *game);

/* The same for a beginner, who wins at once if that is possible, usually captures, and else
 * guesses. */
lg_move lg_small_gentle(const lg_small_game *game, uint64_t seed);
