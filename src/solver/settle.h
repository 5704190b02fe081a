/* Finding a position's value: sharing the work between the two sides' wins and their holds. */
#pragma once

#include "solver/solve_run.h"

typedef struct lg_finding {
    lg_edge verdict;
    bool denied[2];     /* by colour: shown to have no win */
    lg_proof *holds[2]; /* by colour: a verified strategy that avoids losing, or NULL */
} lg_finding;

/* Works until the question is answered or a limit is reached. The caller destroys the holds. */
bool lg_settle(lg_solve_run *run, lg_finding *finding, lg_error *error);
