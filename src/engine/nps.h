#pragma once

#include <stdint.h>

/* A search that took under a millisecond counts as one. */
static inline uint64_t lg_nodes_per_second(uint64_t nodes, int64_t time_ms)
{
    return (uint64_t)((double)nodes * 1000 / (double)(time_ms > 0 ? time_ms : 1));
}
