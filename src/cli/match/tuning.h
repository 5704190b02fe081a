/* `match --tune`: reading it, and showing what it has found. */
#pragma once

#include "cli/cli.h"
#include "match/match.h"

/* After the rest of the plan, whose players it gives the options. */
bool match_read_tuning(const cli_args *args, match_plan *plan, tuning *tuned, lg_error *error);

void match_print_tuned(const tuning *tuned, const double *values);
json_t *match_tuned_to_json(const tuning *tuned, const double *values);
