/*
 * The engine as a search's adviser. It chooses the attacker's move wherever much work has been
 * spent: there a false lead costs most, and the guide, which learned from small searches, errs
 * most.
 */
#pragma once

#include "solver/survey.h"

typedef struct adviser adviser;

/* It speaks on positions that have had `least_work` nodes. `cancel` ends its thinking. */
adviser *adviser_create(lg_solver *solver, uint64_t least_work, lg_cancel cancel, lg_error *error);
void adviser_destroy(adviser *self);

/* Steers the solver in a survey of `root`, where the position is new or its work has grown. */
bool adviser_advise(adviser *self, const lg_survey *survey, const lg_position *root,
                    lg_color attacker, lg_error *error);
