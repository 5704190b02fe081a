/* Every route, and the handlers that have files of their own. */
#pragma once

#include "http/request.h"

/* It ends with {0}. */
extern const route coach_routes[];

/* Sets the request's `route` and `id`, or refuses. */
bool route_find(request *self, const char *method, const char *path);

/* The page's own files. */
bool asset_exists(const char *path);
bool reply_asset(request *self, const char *path);
