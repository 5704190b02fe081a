/* A player's new name, wherever the old one stands. If it is another player's, the two become one.
 */
#pragma once

#include "session/club/roster.h"

/* Changes the games, tournaments and phones in the store, and the roster, which is still to be
 * saved. */
bool club_rename(roster *club, const renaming *order, club_change *change);
