/* Orthodox chess: what a move wins once both sides have captured on its square. */
#pragma once

#include <largesse/position.h>

static inline int lg_exchange_worth(lg_piece piece)
{
    static const int worth[] = {100, 325, 325, 500, 975, 20000, 0};
    return worth[piece];
}

/* Whether it wins at least `threshold`. Pins are ignored. */
bool lg_exchange_reaches(const lg_position *position, lg_move move, int threshold);
