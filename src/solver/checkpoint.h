/*
 * A search on disk: the wins in memory and the open nodes that took most work. It belongs to a set
 * of rules and not to a position, and is never trusted, since the verifier checks whatever comes of
 * it.
 */
#pragma once

#include "solver/internal.h"

/* lg_checkpoint_save(), but a failure goes to the solver's listener if it has one. */
bool lg_checkpoint_keep(const lg_solver *solver, const char *path, lg_error *error);

/* Adds to what the solver knows under its present rules. A file that does not exist is empty. */
bool lg_checkpoint_load(lg_solver *solver, const char *path, lg_error *error);
