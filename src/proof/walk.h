/* A depth-first walk whose stack is on the heap, so that no file can overflow it. */
#pragma once

#include "proof/strategy.h"

enum { LG_NO_ENTRY = -1 };

typedef struct lg_visit {
    lg_position position;
    bool captured;    /* by the move that led here */
    int branches;     /* how many moves lead on from here */
    int branches_met; /* how many of them have been entered */
    int depth;        /* 0 at the root; the visit's ancestors lie before it in memory */

    /* For the walker's own use: LG_NO_ENTRY and zeros on entering. */
    int32_t entry;
    int quiet_run;
    int plies;
    double weight;
    bool in_ending;
    size_t first_token, token_count;
} lg_visit;

typedef struct lg_walker {
    /* Lists the moves to follow. The list is empty at first. */
    bool (*enter)(void *context, lg_visit *visit, lg_move_list *moves, lg_error *error);
    /* Follows the last of them, for every visit; may be NULL. */
    bool (*leave)(void *context, lg_visit *visit, lg_error *error);
    void *context;
    const lg_cancel *cancel;
} lg_walker;

bool lg_walk(const lg_position *root, const lg_walker *walker, lg_error *error);

static inline lg_visit *lg_visit_parent(lg_visit *visit) { return visit->depth ? visit - 1 : NULL; }

/* Ends a branch: `return lg_walk_no_further(moves)`. */
static inline bool lg_walk_no_further(lg_move_list *moves)
{
    moves->count = 0;
    return true;
}

/* What a position's quiet run adds to that of the one before it. */
static inline int lg_quiet_run_before(const lg_position *position, int quiet_run)
{
    return position->halfmove_clock == 0 ? 0 : quiet_run + 1;
}
