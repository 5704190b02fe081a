/*
 * The engine as a search's adviser. It chooses the attacker's move wherever much work has been
 * spent: there a false lead costs most, and the guide, which learned from small searches, errs
 * most.
 */
#pragma once

#include "solver/survey.h"

typedef struct adviser adviser;

/* It speaks on positions that have had `least_work` nodes. `cancel` ends its thinking. */
adviser *adviser_create(const lg_solver *solver, uint64_t least_work, lg_cancel cancel,
                        lg_error *error);
void adviser_destroy(adviser *self);

/*
 * Adds its choices in a survey of `root` to the solver's advice, but for positions where the user
 * has chosen. It thinks first where it is new to a position, or the work there has grown enough.
 */
bool adviser_advise(adviser *self, lg_solver *solver, const lg_survey *survey,
                    const lg_position *root, lg_color attacker, lg_error *error);
