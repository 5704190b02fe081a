/* What the solver's two networks learn from, and their objectives. */
#pragma once

#include "solver/edge.h"
#include "train/samples.h"
#include "train/trainer.h"

/* For the guide. Sizes are by colour, and of the whole proof as a search came to see it. */
typedef struct lesson {
    sample board; /* without labels */
    uint16_t move_count;
    lg_pn sizes[2];
} lesson;

enum { LESSON_MOVES = 14 };

/* For the policy: some of the moves of a position with no capture due, and the sizes after each. */
typedef struct move_lesson {
    lesson guessed; /* by the guide */
    uint16_t count;
    lg_move moves[LESSON_MOVES];
    lg_pn sizes[LESSON_MOVES][2];
} move_lesson;

/* For a trainer whose data is an array of lessons, or of move lessons. */
objective guide_objective(int width);
objective policy_objective(int width);
