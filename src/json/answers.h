/* What the solver and the tablebases answer; docs/solver.md and docs/tables.md list the fields. */
#pragma once

#include "json/values.h"

#include <largesse/solver.h>
#include <largesse/tables.h>

json_t *solution_to_json(const lg_solution *solution, double seconds);

json_t *probe_to_json(const lg_position *position, lg_ending ending, const lg_ending_moves *ranked,
                      lg_language language);
