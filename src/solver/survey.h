/* Where a search stands: the top of its graph, as a tree of whole moves. */
#pragma once

#include "solver/internal.h"

typedef enum lg_standing {
    LG_STANDING_OPEN,
    LG_STANDING_WON,    /* by the search alone */
    LG_STANDING_PROVED, /* by a verified proof that it has borrowed */
    LG_STANDING_REFUTED,
} lg_standing;

typedef struct lg_branch {
    int parent; /* an earlier branch, or -1 at the root */
    lg_move move;
    lg_standing standing; /* for the attacker */
    float work;           /* in nodes */
    float size;           /* of a win; while it is open, the proof number */
    bool is_current;      /* the search goes this way next */
} lg_branch;

typedef LG_ARRAY(lg_branch) lg_survey;

/* The side that has won, or else has the lower proof number. */
lg_color lg_survey_favourite(const lg_solver *solver, const lg_position *root);

/*
 * Fills an empty survey with about `most` branches: the current line, and then those that have had
 * most work. It has every defence of a position, but leaves out attacks that were hardly tried.
 * A line ends where it repeats. It may be called from a request's on_progress, while the stage is
 * LG_STAGE_SEARCHING.
 */
bool lg_survey_take(const lg_solver *solver, const lg_position *root, lg_color attacker,
                    size_t most, lg_survey *survey, lg_error *error);
