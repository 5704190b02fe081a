/* The openings that people play in antichess, for the levels below full strength. */
#pragma once

#include "base/random.h"

#include <largesse/position.h>

/*
 * Draws one of the `allowed` moves, as often as people play it here. A move that the book of proofs
 * shows to be an error has its count multiplied by `error_weight`. LG_NO_MOVE if none is known.
 */
lg_move lg_draw_antichess_opening(const lg_position *position, const lg_move_list *allowed,
                                  double error_weight, lg_random *random);
