/*
 * Asking the book during a search. A lookup costs as much as hundreds of nodes, so it is not made
 * at each leaf: between turns, a walk from the root looks up the root's children, and
 * the nodes that have proved hard.
 */
#include "proof/book.h"
#include "solver/internal.h"

#include <math.h>

enum {
    LEAST_NODES = 1 << 14,
    NODES_PER_CHUNK = 64, /* the more chunks there are, the more a lookup reads in vain */
    MOST_REMEMBERED = 1 << 20,
};

static lg_position position_of(const lg_state *state)
{
    lg_position position = state->position;
    position.halfmove_clock = state->clock;
    return position;
}

/* The roots of the book's files cost nothing to know, so they go into the graph at once. */
static void take_in_new_files(lg_solver *solver)
{
    lg_consultation *self = &solver->consultation;
    const lg_book_section *section = lg_book_section_for(solver->book, solver->rules);
    for (; self->files < section->files.count; self->files++) {
        const lg_proof_file *file = &section->files.items[self->files].header;
        lg_position root = file->root;
        root.rules = solver->rules;
        lg_solver_borrow(solver, &root, file->prover, file->size);
        self->chunks += file->chunk_count;
        lg_keymap_clear(&self->work);
    }
    if (self->work.count > MOST_REMEMBERED)
        lg_keymap_clear(&self->work);
}

uint64_t lg_solver_nodes_per_lookup(const lg_solver *solver)
{
    const lg_consultation *self = &solver->consultation;
    return self->files ? LEAST_NODES + self->chunks * NODES_PER_CHUNK : UINT64_MAX;
}

static void look_up(lg_solver *solver, const lg_state *state)
{
    lg_position position = position_of(state);
    lg_value value = lg_book_probe(solver->book, &position, NULL);
    if (value != LG_UNKNOWN)
        lg_solver_borrow(solver, &position,
                         value == LG_WIN ? position.turn : lg_opponent(position.turn), 1);
}

/* Nodes move whenever the graph is added to, so the walk keeps no pointer to one. */
static lg_node *open_node(const lg_solver *solver, const lg_state *state)
{
    lg_edge win;
    lg_node *node;
    return lg_graph_find(&solver->search.graph, state, &win, &node) ? NULL : node;
}

/* Checks the moves of a node from a checkpoint, and records a win that its edges add up to. */
static void back_up(lg_solver *solver, const lg_state *state)
{
    lg_search_run(&solver->search, &(lg_task){*state, lg_state_chooser(state), .nodes = 0});
}

static void consult(lg_solver *solver, const lg_state *state, int depth);

static void consult_below(lg_solver *solver, const lg_state *state, int depth, int index,
                          lg_edge edge)
{
    lg_state child;
    lg_passage passage;
    lg_move choices[LG_MAX_MOVES];
    lg_edge win;
    lg_node *node;
    lg_state_advance(&solver->search.game, state, edge.move, &child, &passage, choices);
    consult(solver, &child, depth + 1);
    if (lg_graph_find(&solver->search.graph, &child, &win, &node) &&
        (node = open_node(solver, state))) {
        win.busy = 0;
        LG_STORE(node->edges[index], lg_edge_through(win, passage, edge.move));
    }
}

static void consult(lg_solver *solver, const lg_state *state, int depth)
{
    lg_keymap *seen = &solver->consultation.work;
    lg_node *node = open_node(solver, state);
    int64_t work = node ? (int64_t)fminf(LG_LOAD(node->work), 1e18f) : 0;
    /* A position has a node for each clock, and where men shuffle there are countless ways to each.
     */
    uint64_t key = state->key + state->clock;
    int64_t before = lg_keymap_get(seen, key);
    bool is_hard = depth == 0 || (uint64_t)work >= lg_solver_nodes_per_lookup(solver);
    if ((!is_hard && depth > 1) || work == before || !lg_keymap_set(seen, key, work, NULL))
        return;
    if (before == LG_KEYMAP_ABSENT)
        look_up(solver, state);
    if (!is_hard)
        return;
    back_up(solver, state);
    for (int i = 0; (node = open_node(solver, state)) && i < node->count; i++) {
        lg_edge edge = LG_LOAD(node->edges[i]);
        if (!lg_edge_is_won(edge))
            consult_below(solver, state, depth, i, edge);
    }
    back_up(solver, state);
}

void lg_solver_consult_book(lg_solver *solver, const lg_state *root)
{
    if (!solver->book || solver->search.game.goal != LG_GOAL_WIN)
        return;
    take_in_new_files(solver);
    if (solver->consultation.files)
        consult(solver, root, 0);
}

void lg_solver_forget_book(lg_solver *solver)
{
    lg_keymap_clear(&solver->consultation.work);
    solver->consultation = (lg_consultation){0};
}
