/* What the solver and the model of people answer. Their manuals list the fields. */
#pragma once

#include "json/values.h"

#include <largesse/people.h>
#include <largesse/solver.h>

json_t *solution_to_json(const lg_solution *solution, double seconds);

json_t *predictions_to_json(const lg_position *position, const lg_prediction *moves, int count,
                            lg_language language);
