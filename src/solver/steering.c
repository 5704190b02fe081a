/* Where the search does not choose for itself: steering, and the user's advice, which outranks it.
 */
#include "solver/searcher.h"

#include <limits.h>

lg_move lg_steering_move(const lg_search *search, uint64_t key)
{
    int64_t move = lg_keymap_get(&search->steering, key);
    return move == LG_KEYMAP_ABSENT ? LG_NO_MOVE : (lg_move)move;
}

bool lg_search_steer(lg_search *search, lg_steering step, lg_error *error)
{
    if (step.move != LG_NO_MOVE)
        return lg_keymap_set(&search->steering, step.position.key, step.move, error);
    lg_keymap_remove(&search->steering, step.position.key);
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
    lg_move move =
        lg_state_chooser(state) == attacker ? lg_steering_move(search, state->key) : LG_NO_MOVE;
    if (!move && !lg_has_advice(&search->advice, state->key))
        return -1;
    return advised_edge(&search->advice, state, node, attacker, move);
}
