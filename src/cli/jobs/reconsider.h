/* Changing a plan's moves without a refutation, as a poor one can make jobs that never end. */
#pragma once

#include "cli/jobs/plan.h"

/*
 * Whether the plan should be cut again: the user has advised against a move, or the search at its
 * root has since turned to another, which then replaces it.
 */
bool plan_reconsider(plan *self);

/* Records as advice the plan's moves that the user gave, so that no search overrules them. */
void plan_pin_moves(const plan *self, const lg_steering *given, size_t count);
