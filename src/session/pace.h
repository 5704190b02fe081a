/* How long the computer takes over a move, when its opponent likes it to take a human moment. */
#pragma once

#include "session/session.h"

/* No pause takes the computer's clock below this. */
enum { PACE_RESERVE_MS = 10000 };

/* From the start of the actor's turn until it makes `move`. The search is part of that time. */
int pace_thinking_ms(const session *game, lg_move move, uint64_t seed);
