/* Seeded random games, for property tests. */
#pragma once

#include "base/random.h"

#include <largesse/position.h>

/* Plays a random move, or starts a new game if this one is over. */
static inline void wander(lg_position *position, lg_random *random)
{
    lg_move_list legal;
    lg_legal_moves(position, &legal);
    if (lg_position_outcome(position).result == LG_ONGOING)
        lg_play(position, legal.moves[lg_random_below(random, legal.count)]);
    else
        *position = lg_position_start(position->rules);
}
