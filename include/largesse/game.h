/** @file A line of play from a start position. */
#ifndef LARGESSE_GAME_H
#define LARGESSE_GAME_H

#include <largesse/position.h>

/** Above the longest game of chess that the seventy-five-move rule allows. */
enum { LG_MAX_GAME_PLIES = 20000 };

/** Read its fields freely; change them only through these functions. */
typedef struct lg_game {
    lg_position *positions; /**< `plies + 1` of them, the start first */
    lg_move *moves;         /**< `moves[i]` leads from `positions[i]` to the next */
    int plies;
    int capacity;
} lg_game;

LG_API bool lg_game_init(lg_game *game, const lg_position *start, lg_error *error);
LG_API bool lg_game_init_copy(lg_game *game, const lg_game *source, lg_error *error);

/** Also safe on a zeroed or already destroyed game. */
LG_API void lg_game_destroy(lg_game *game);

/** Adds a legal move, or LG_NULL_MOVE when not in check. A game may play on past a draw. */
LG_API bool lg_game_play(lg_game *game, lg_move move, lg_error *error);

/** Takes back the last move; false if there is none. */
LG_API bool lg_game_undo(lg_game *game);

/** The ending of the latest position, threefold repetition included. */
LG_API lg_outcome lg_game_outcome(const lg_game *game);

/** The latest position. The pointer lasts until the game next changes. */
static inline const lg_position *lg_game_position(const lg_game *game)
{
    return &game->positions[game->plies];
}

#endif
