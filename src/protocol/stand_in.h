/* A player that moves at once, in the engine's place. */
#pragma once

#include "base/random.h"

#include <largesse/game.h>

typedef struct stand_in {
    /* One of `moves`, which are legal and not empty. */
    lg_move (*choose)(void *context, const lg_game *game, const lg_move_list *moves,
                      lg_random *random);
    void *context;
} stand_in;
