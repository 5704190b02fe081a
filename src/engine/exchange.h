/* Orthodox chess: what a move wins once both sides have captured on its square. */
#pragma once

#include <largesse/position.h>

int lg_exchange_worth(lg_piece piece);

/* Whether it wins at least `threshold`. Pins are ignored. */
bool lg_exchange_reaches(const lg_position *position, lg_move move, int threshold);
