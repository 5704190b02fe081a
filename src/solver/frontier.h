/* Cutting what is left of a proof into parts that can be searched apart. */
#pragma once

#include "solver/internal.h"

/* If the attacker plays `steering` and wins from every part, it wins from the root. */
typedef struct lg_frontier {
    LG_ARRAY(lg_position) parts; /* the hardest first */
    LG_ARRAY(lg_steering) steering;
} lg_frontier;

/*
 * Follows the attacker's most promising choices, always opening the hardest part further, until
 * there are `wanted` parts or none can be opened. The caller frees both arrays, whatever happens.
 */
bool lg_find_frontier(lg_solver *solver, const lg_position *root, lg_color attacker,
                      const lg_solve_request *request, size_t wanted, lg_frontier *frontier,
                      lg_error *error);
