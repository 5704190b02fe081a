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
 * {odds, giver, expected, games}: the rung that suits two ratings, once the pair's latest games
 * have refined them. `color` is that of player 0, or NULL if it is not settled.
 */
json_t *players_fair_odds(store *games, const seat players[2], const lg_color *color, refusal *why);

/*
 * {players: [{name, games, wins, draws, losses, group, needs}]}, the strongest first. A
 * group is those whom games of chess connect; `needs` is the odds to take from its strongest.
 */
json_t *players_ladder(store *games, refusal *why);
