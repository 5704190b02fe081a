/* The engine plays itself, and labels the positions that it meets. */
#pragma once

#include <largesse/engine.h>

typedef struct selfplay_plan {
    lg_rules rules;
    lg_engine_options engine; /* for each game; `threads` is how many run at once */
    uint64_t nodes;           /* for each move */
    uint64_t samples;         /* in the file when it is done, with any that it already has */
    const char *path;
    void (*on_progress)(uint64_t done, uint64_t total);
    lg_cancel cancel;
} selfplay_plan;

bool selfplay_run(const selfplay_plan *plan, lg_error *error);
