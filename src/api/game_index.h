/* The explorer of the stored games, which follows the store. It is for LANE_ARCHIVE. */
#pragma once

#include "api/api.h"
#include "coach/explorer.h"

typedef struct game_index game_index;

void game_index_destroy(game_index *self);

/*
 * Takes in the games that have ended since the last call, with each one's id as its link. A large
 * store takes several calls, newest games first, and `is_whole` says when it is done.
 */
const lg_explorer *game_index_update(api_request *request, bool *is_whole);
