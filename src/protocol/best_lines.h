/* The latest line of each rank that a search has reported. */
#pragma once

#include "json/values.h"

#include <largesse/engine.h>

/* Start it zeroed but for `wanted`. */
typedef struct best_lines {
    int count, wanted;
    lg_line lines[LG_MAX_MOVES];
} best_lines;

void best_lines_place(best_lines *self, const lg_line *line);

/* What `largesse analyse --json` prints. */
json_t *best_lines_to_json(const best_lines *self, const lg_game *game);
