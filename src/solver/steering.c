/* Where the search does not choose for itself: steering, and the user's advice, which outranks it.
 */
#include "solver/searcher.h"

#include <limits.h>

lg_move lg_steering_move(const lg_keymap *steering, uint64_t key)
{
    int64_t move = lg_keymap_get(steering, key);
    return move == LG_KEYMAP_ABSENT ? LG_NO_MOVE : (lg_move)move;
}

/* Adds the steering that each quiet answer to `step` meets, unless it has been seen. */
static bool add_sequels(const lg_keymap *steering, lg_steering step, lg_keymap *seen,
                        lg_steering_list *steps, lg_error *error)
{
    lg_move_list answers;
    if (!lg_is_legal(&step.position, step.move))
        return true;
    lg_play(&step.position, step.move);
    if (step.position.halfmove_clock == 0)
        return true;
    lg_legal_moves(&step.position, &answers);
    for (int i = 0; i < answers.count; i++) {
        lg_steering next = {step.position, LG_NO_MOVE};
        lg_play(&next.position, answers.moves[i]);
        next.move = lg_steering_move(steering, next.position.key);
        if (next.move == LG_NO_MOVE || next.position.halfmove_clock == 0 ||
            lg_keymap_get(seen, next.position.key) != LG_KEYMAP_ABSENT)
            continue;
        if (!lg_keymap_set(seen, next.position.key, 0, error) || !LG_ARRAY_PUSH(steps, next, error))
            return false;
    }
    return true;
}

/*
 * Steering that the defender can bring back to where it began never wins, and only the fifty-move
 * rule would show that, after all the quiet play that fits into it.
 */
static bool drop_if_circular(lg_keymap *steering, lg_steering step, lg_error *error)
{
    lg_keymap seen = {0};
    lg_steering_list steps = {0};
    bool ok = add_sequels(steering, step, &seen, &steps, error);
    while (ok && steps.count > 0)
        ok = add_sequels(steering, steps.items[--steps.count], &seen, &steps, error);
    if (lg_keymap_get(&seen, step.position.key) != LG_KEYMAP_ABSENT)
        lg_keymap_remove(steering, step.position.key);
    lg_keymap_clear(&seen);
    free(steps.items);
    return ok;
}

bool lg_steer(lg_keymap *steering, lg_steering step, lg_error *error)
{
    if (step.move != LG_NO_MOVE)
        return lg_keymap_set(steering, step.position.key, step.move, error) &&
               drop_if_circular(steering, step, error);
    lg_keymap_remove(steering, step.position.key);
    return true;
}

bool lg_steer_as_asked(lg_keymap *steering, const lg_solve_request *request, lg_error *error)
{
    for (size_t i = 0; i < request->steering_count; i++) {
        lg_steering step = request->steering[i];
        if (!lg_steering_move(steering, step.position.key) && !lg_steer(steering, step, error))
            return false;
    }
    return true;
}

/* In Take Me any capture of the same man is the same choice. */
static bool is_same_choice(const lg_position *position, lg_move a, lg_move b)
{
    if (position->rules.variant != LG_TAKEME || !lg_is_capture(position, a))
        return a == b;
    return lg_move_victim(position, a) == lg_move_victim(position, b);
}

const lg_advice *lg_advice_on(const lg_advice_list *list, const lg_position *position, lg_move move)
{
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i].key == position->key &&
            is_same_choice(position, move, list->items[i].move))
            return &list->items[i];
    return NULL;
}

/*
 * Moves that are steered to come first and those set aside last. Among equals it takes the cheapest
 * attack, or the defence that has had least work. It is -1 if the advice makes no difference.
 */
static int advised_edge(const lg_advice_list *list, const lg_state *state, const lg_node *node,
                        lg_color attacker, lg_move steering)
{
    enum { RANK = 1 << 16 };
    int best = INT_MAX, index = -1;
    bool matters = false;
    for (int i = 0; i < node->count; i++) {
        lg_edge edge = LG_LOAD(node->edges[i]);
        if (lg_edge_settles(edge, attacker))
            continue;
        const lg_advice *advice = lg_advice_on(list, &state->position, edge.move);
        bool is_steering = steering && is_same_choice(&state->position, edge.move, steering);
        int rank = advice ? 3 * advice->is_set_aside : is_steering ? 1 : 2;
        int cost = lg_state_chooser(state) == attacker ? edge.pn[attacker] : edge.note + edge.busy;
        matters |= rank != 2;
        index = rank * RANK + cost < best ? i : index;
        best = lg_min(best, rank * RANK + cost);
    }
    return matters ? index : -1;
}

bool lg_has_advice(const lg_advice_list *list, uint64_t key)
{
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i].key == key)
            return true;
    return false;
}

int lg_steered_edge(const lg_search *search, const lg_state *state, const lg_node *node,
                    lg_color attacker)
{
    lg_move move = lg_state_chooser(state) == attacker
                       ? lg_steering_move(&search->steering, state->key)
                       : LG_NO_MOVE;
    if (!move && !lg_has_advice(&search->advice, state->key))
        return -1;
    return advised_edge(&search->advice, state, node, attacker, move);
}
