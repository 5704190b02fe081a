/* A sitting as the store keeps it: the terms, which never change, and the progress, which does. */
#pragma once

#include "table/sitting.h"

#include <jansson.h>

json_t *terms_to_stored(const sitting *game);
json_t *progress_to_stored(const sitting *game);

/* Fills all but the id, date and version. The moves are replayed, and so checked. */
bool sitting_from_stored(sitting *game, json_t *terms, json_t *progress, refusal *why);
