/* Players are names. All that is known of them is worked out from the games played here. */
#pragma once

#include "table/store.h"

#include <jansson.h>

/*
 * {players: [a, b], wins: [a's, b's], draws, next}. `next` is null until they have played a game on
 * the ladder, and then {odds, giver}: one rung harder for the last winner. `giver` is 0, 1 or null.
 */
json_t *players_pair(store *games, const char *a, const char *b, refusal *why);

/*
 * {players: [{name, games, wins, draws, losses, group, needs}]}, the strongest first. A
 * group is those whom games of chess connect; `needs` is the odds to take from its strongest.
 */
json_t *players_ladder(store *games, refusal *why);
