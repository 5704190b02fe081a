/* Proof search inside play: it sees long forced lines well before alpha-beta does. */
#pragma once

#include "engine/search.h"

/*
 * Whether `winner` is proved to win after `move`, or at the root if that is LG_NO_MOVE, before the
 * search's limits. `line`, if not NULL, then gets the proof's main line.
 */
bool lg_prove_win(search *shared, lg_move move, lg_color winner, uint64_t nodes, lg_line *line);
