/* Choosing, among sound moves, the one that a weaker opponent is likeliest to answer badly. */
#pragma once

#include "engine/search.h"

/* Goes on from the leader's finished search until the limits, and may replace `best`'s move. */
void lg_set_traps(worker *self, lg_line *best);
