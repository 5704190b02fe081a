/* Solves one class, backwards from its ends and exits. */
#pragma once

#include "tablebase/group.h"
#include "tablebase/workspace.h"

typedef struct lg_solved_class {
    lg_values values;      /* the second side's distances follow the first's in memory */
    lg_bitboard *quiet[2]; /* by word: the positions with no capture */
} lg_solved_class;

typedef struct lg_retrograde_options {
    lg_stalemate stalemate;
    int threads;
    const lg_passes *passes; /* NULL for the fastest */
    const lg_cancel *cancel;
    lg_metric metric; /* for DTM the successors need their distances */
} lg_retrograde_options;

/* The bytes of workspace that a class needs. */
size_t lg_retrograde_memory(const lg_layout *layout, int threads);

/* The solution lies in the workspace, until that is used again. */
bool lg_retrograde(lg_class key, const lg_successors *successors,
                   const lg_retrograde_options *options, lg_workspace *workspace,
                   lg_solved_class *solution, lg_error *error);
