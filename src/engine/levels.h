/*
 * Playing below full strength. A weaker level is not a strong one that throws dice: it looks at
 * fewer positions, loses the thread of a long line, and misjudges what it sees.
 */
#pragma once

#include <largesse/engine.h>

typedef struct handicap {
    uint64_t nodes; /* 0 at full strength */
    int sight;      /* the plies that it can follow, forced or not */
    int haze;       /* the most by which it misjudges a position */
} handicap;

handicap lg_handicap_of(const lg_engine_options *options, lg_variant variant);
