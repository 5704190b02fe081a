/* When the computer agrees to a draw with a person, in the browser and in the terminal alike. */
#pragma once

#include <stdbool.h>

/* A giver of odds is behind from the first move, so the score alone cannot settle a draw. */
enum { PLIES_BEFORE_A_DRAW = 40 };

/* The score is the computer's own. */
static inline bool computer_accepts_draw(int plies, int centipawns)
{
    return plies >= PLIES_BEFORE_A_DRAW && centipawns <= 0;
}
