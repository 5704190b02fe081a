/* How the solving of a class is divided among threads and laid out in memory. */
#pragma once

#include "tablebase/retrograde.h"

static inline int lg_outer_pawns(const lg_layout *layout)
{
    return lg_min(layout->pawns, layout->men - 2);
}

/* How many of `threads` work on groups of their own. */
int lg_group_threads(const lg_layout *layout, int threads);

/*
 * Lays out the solution and those threads' groups from `base`, and returns the size of it all. With
 * NULL it only measures.
 */
size_t lg_plan_workspace(const lg_layout *layout, int threads, char *base,
                         lg_solved_class *solution, lg_group **groups);
