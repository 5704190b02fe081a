/* lg_solver_split(), with the moves that lead to each part. */
#pragma once

#include <largesse/solver.h>

typedef struct lg_part_line {
    int length;
    lg_move moves[LG_MAX_SOLUTION_LINE];
} lg_part_line;

/* `lines` gets one for each part, from the root. The caller frees them even after a failure. */
bool lg_solver_split_with_lines(lg_solver *solver, const lg_position *root, lg_color attacker,
                                const lg_solve_request *request, size_t wanted,
                                lg_frontier *frontier, lg_part_line **lines, lg_error *error);
