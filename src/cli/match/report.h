/* How `match` shows its results. `test` may be NULL. */
#pragma once

#include "match/tally.h"

#include <jansson.h>

void match_show_progress(const match_tally *tally, const sequential_test *test, int pairs);
void match_print(const match_tally *tally, const sequential_test *test);
json_t *match_to_json(const match_tally *tally, const sequential_test *test);
