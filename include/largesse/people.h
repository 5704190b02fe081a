/** @file A model of people: how likely a player of some rating is to make each move of chess. */
#ifndef LARGESSE_PEOPLE_H
#define LARGESSE_PEOPLE_H

#include <largesse/game.h>

/** Ratings are lichess's. The model takes any outside this range to be at its nearer end. */
enum { LG_PEOPLE_MIN_RATING = 800, LG_PEOPLE_MAX_RATING = 2400 };

typedef struct lg_prediction {
    lg_move move;
    double probability;
} lg_prediction;

/** One thread may use it at a time. What it answers does not depend on what it was asked before. */
typedef struct lg_people lg_people;

/** `network_path` is a file from `largesse train people`, or NULL for the built-in model. */
LG_API lg_people *lg_people_create(const char *network_path, lg_error *error);

/** Also safe on NULL. */
LG_API void lg_people_destroy(lg_people *people);

/**
 * Lists every legal move of the game's latest position, the likeliest first, and returns their
 * number: 0 if there is none, or the game is not orthodox chess. The earlier moves count too.
 */
LG_API int lg_people_predict(lg_people *people, const lg_game *game, int rating,
                             lg_prediction moves[LG_MAX_MOVES]);

/** The same with no search beyond captures: many times as fast, and a little less like people. */
LG_API int lg_people_glance(lg_people *people, const lg_game *game, int rating,
                            lg_prediction moves[LG_MAX_MOVES]);

#endif
