/*
 * From "the attacker cannot win" in the graph to a verified proof.
 *
 * A proof has one move for a position, whatever its clock. A higher clock only helps the holder, so
 * a position keeps the move that holds at the lowest clock with which it is reached.
 */
#include "solver/keymap.h"
#include "solver/solve_run.h"
#include "solver/write.h"

typedef struct hold_extraction {
    lg_solve_run *run;
    const lg_solver_game *game;
    lg_color attacker;
    uint64_t until; /* the run's count of nodes at which to give up */
    lg_proof *proof;
    lg_keymap clocks;
    LG_ARRAY(lg_state) queue;
    bool is_given_up;
    lg_error *error;
} hold_extraction;

static bool enqueue(hold_extraction *self, const lg_state *state, int choice_count)
{
    lg_edge result;
    int64_t clock = lg_keymap_get(&self->clocks, state->key);
    if ((clock != LG_KEYMAP_ABSENT && clock <= state->clock) ||
        lg_state_result(self->game, state, choice_count, &result))
        return true;
    return lg_keymap_set(&self->clocks, state->key, state->clock, self->error) &&
           LG_ARRAY_PUSH(&self->queue, *state, self->error);
}

static bool follow(hold_extraction *self, const lg_state *state, lg_move choice)
{
    lg_state next;
    lg_passage passage;
    lg_move replies[LG_MAX_MOVES];
    int count = lg_state_advance(self->game, state, choice, &next, &passage, replies);
    self->run->search->nodes++;
    return lg_write_passage(self->proof, self->game, *state, choice, self->error) &&
           enqueue(self, &next, count);
}

/* If the graph has forgotten how the holder holds here, it is found again. */
static lg_move holding_choice(hold_extraction *self, const lg_state *state)
{
    lg_task task = {*state, self->attacker, .nodes = self->until - lg_solve_run_nodes(self->run)};
    lg_edge verdict = lg_solve_run_run(self->run, task);
    lg_node *node;
    if (!lg_edge_denies(verdict, self->attacker) || verdict.move == LG_BORROWED_WIN)
        return LG_NO_MOVE;
    if (lg_edge_is_won(verdict))
        return lg_state_offers(self->game, state, verdict.move) ? verdict.move : LG_NO_MOVE;
    if (!lg_graph_find(&self->run->search->graph, state, &verdict, &node) && node)
        for (int i = 0; i < node->count; i++) {
            lg_edge edge = LG_LOAD(node->edges[i]);
            if (lg_edge_denies(edge, self->attacker))
                return edge.move;
        }
    return LG_NO_MOVE;
}

static bool visit(hold_extraction *self, const lg_state *state)
{
    if (lg_keymap_get(&self->clocks, state->key) < state->clock)
        return true;
    if (lg_state_chooser(state) != self->attacker) {
        lg_move choice = holding_choice(self, state);
        self->is_given_up = choice == LG_NO_MOVE;
        return self->is_given_up || follow(self, state, choice);
    }
    lg_move choices[LG_MAX_MOVES];
    int count = lg_state_choices(self->game, state, choices);
    for (int i = 0; i < count; i++)
        if (!follow(self, state, choices[i]))
            return false;
    return true;
}

static bool walk(hold_extraction *self)
{
    lg_state root = lg_solve_run_root(self->run);
    lg_move choices[LG_MAX_MOVES];
    size_t room = (self->run->solver->options.hash_mb << 20) / LG_HOLD_MEMORY_SHARE;
    if (!enqueue(self, &root, lg_state_choices(self->game, &root, choices)))
        return false;
    for (size_t i = 0; i < self->queue.count && !self->is_given_up; i++) {
        lg_state state = self->queue.items[i];
        self->is_given_up = lg_solve_run_nodes(self->run) >= self->until ||
                            self->queue.count * sizeof state > room ||
                            lg_solve_run_is_over(self->run);
        if (!self->is_given_up && !visit(self, &state))
            return false;
    }
    return true;
}

bool lg_extract_hold(lg_solve_run *run, lg_color holder, uint64_t nodes, lg_proof **proof,
                     lg_error *error)
{
    hold_extraction self = {.run = run,
                            .game = &run->search->game,
                            .attacker = lg_opponent(holder),
                            .until = lg_solve_run_nodes(run) + nodes,
                            .proof = lg_solve_run_proof(run, LG_CLAIM_HOLD, holder, error),
                            .error = error};
    run->solver->writing = self.proof;
    bool ok = self.proof && walk(&self);
    lg_solve_run_end_writing(run);
    lg_keymap_clear(&self.clocks);
    free(self.queue.items);
    ok = ok &&
         (self.is_given_up || lg_proof_finish(self.proof, self.game->tables, &run->overdue, error));
    *proof = ok && !self.is_given_up ? self.proof : NULL;
    if (!*proof)
        lg_proof_destroy(self.proof);
    return ok;
}
