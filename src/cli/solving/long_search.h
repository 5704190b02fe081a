/* What a search with a checkpoint does besides: it stores wins, tells its status and takes advice.
 */
#pragma once

#include "cli/solving/adviser.h"
#include "cli/status/status_file.h"

typedef struct long_search long_search;

/* The last two may be NULL. Whatever fails, now or later, is reported and done without. */
long_search *long_search_open(lg_solver *solver, const char *checkpoint,
                              const lg_position *position, const char *name, adviser *engine);

/* These are safe on NULL. The first is for a request's on_progress. */
void long_search_note(long_search *self, const lg_solve_progress *progress, lg_question question);
void long_search_end(long_search *self, const lg_solution *solution, lg_question question,
                     bool is_answered);
void long_search_close(long_search *self);
