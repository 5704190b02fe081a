/* Writing the search's choices into a proof, which knows only whole moves. */
#pragma once

#include "proof/build.h"
#include "solver/state.h"

/* A choice of the prover's, whatever its stage. */
bool lg_write_choice(lg_proof *proof, const lg_state *state, lg_move choice, lg_error *error);

/* The prover's part of a choice by either side and of the forced ones after it. */
bool lg_write_passage(lg_proof *proof, const lg_solver_game *game, lg_state state, lg_move choice,
                      lg_error *error);
