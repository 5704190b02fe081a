/* The handlers of the explorer and the repertoire, which read the stored games. */
#pragma once

#include "api/api.h"

bool explore_position(api_request *self);
bool explore_players(api_request *self);
bool explore_games(api_request *self);

/* The body is JSON, but larger than others. */
bool explore_repertoire(api_request *self);
