#include "proof/walk.h"

#include "base/array.h"

enum { VISITS_BETWEEN_POLLS = 4096 };

typedef struct walk {
    LG_ARRAY(lg_visit) path;
    LG_ARRAY(lg_move) waiting; /* the next to follow is the last */
    unsigned visits;
} walk;

static bool enter(walk *state, const lg_walker *walker, lg_error *error)
{
    if (++state->visits % VISITS_BETWEEN_POLLS == 0 && lg_cancelled(walker->cancel))
        return lg_fail_cancelled(error);
    lg_visit *visit = &state->path.items[state->path.count - 1];
    lg_move_list moves;
    moves.count = 0;
    if (!walker->enter(walker->context, visit, &moves, error) ||
        !LG_ARRAY_ROOM(&state->waiting, (size_t)moves.count, error))
        return false;
    visit->branches = moves.count;
    while (moves.count > 0)
        state->waiting.items[state->waiting.count++] = moves.moves[--moves.count];
    return true;
}

static bool step(walk *state, const lg_walker *walker, lg_error *error)
{
    if (!LG_ARRAY_ROOM(&state->path, 1, error))
        return false;
    lg_visit *visit = &state->path.items[state->path.count - 1];
    if (visit->branches_met == visit->branches) {
        state->path.count--;
        return !walker->leave || walker->leave(walker->context, visit, error);
    }
    visit->branches_met++;
    lg_visit *next = &state->path.items[state->path.count++];
    *next =
        (lg_visit){.position = visit->position, .depth = visit->depth + 1, .entry = LG_NO_ENTRY};
    next->captured = lg_proof_play(&next->position, state->waiting.items[--state->waiting.count]);
    return enter(state, walker, error);
}

bool lg_walk(const lg_position *root, const lg_walker *walker, lg_error *error)
{
    walk state = {0};
    lg_visit first = {.position = *root, .entry = LG_NO_ENTRY};
    bool ok = LG_ARRAY_PUSH(&state.path, first, error) && enter(&state, walker, error);
    while (ok && state.path.count > 0)
        ok = step(&state, walker, error);
    free(state.path.items);
    free(state.waiting.items);
    return ok;
}
