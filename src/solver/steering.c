#include "solver/searcher.h"

static lg_move steering_move(const lg_search *search, uint64_t key)
{
    size_t low = 0, high = search->steering_count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (search->steering[middle].position.key < key)
            low = middle + 1;
        else
            high = middle;
    }
    bool found = low < search->steering_count && search->steering[low].position.key == key;
    return found ? search->steering[low].move : LG_NO_MOVE;
}

/* In Take Me any capture of the same man is the same choice. */
static bool is_same_choice(const lg_position *position, lg_move a, lg_move b)
{
    if (position->rules.variant != LG_TAKEME || !lg_is_capture(position, a))
        return a == b;
    return lg_move_victim(position, a) == lg_move_victim(position, b);
}

int lg_steered_edge(const lg_search *search, const lg_state *state, const lg_node *node)
{
    lg_move move = steering_move(search, state->key);
    for (int i = 0; move && i < node->count; i++) {
        lg_edge edge = LG_LOAD(node->edges[i]);
        if (is_same_choice(&state->position, edge.move, move))
            return lg_edge_settles(edge, lg_state_chooser(state)) ? -1 : i;
    }
    return -1;
}
