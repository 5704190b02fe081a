/* A tournament's games: beginning them, calling them off, and who holds their seats. */
#pragma once

#include "session/club/pairing.h"
#include "session/club/phones.h"

/*
 * Stores a game for each pairing, and adds them to the tournament, which is still to be saved. One
 * is on screens if both players can be, and else on a wooden board.
 */
bool round_begin(tournament *event, const pairings *made, const phones *devices,
                 club_change *change);

/* Deletes the latest round's games, played or not. */
bool round_undo(tournament *event, club_change *change);

/* Deletes the games in which nothing has happened. */
bool rounds_drop_unplayed(tournament *event, club_change *change);

/* Gives that player's seats new secrets in the games that are in play, so that the old open none.
 */
bool rounds_change_secrets(const tournament *event, const char *name, club_change *change);
