/*
 * Showing that a side cannot lose, where the search would have to shuffle for fifty moves.
 *
 * Clocks are left aside, and every state is taken to be safe until it is shown to be lost. Each of
 * the attacker's choices is followed, but only one of the holder's, which changes when it fails.
 * If nothing is left to look at, the states still safe are closed under the holder's strategy.
 */
#include "solver/keymap.h"
#include "solver/solve_run.h"
#include "solver/write.h"

enum { NONE = -1, STATES_BETWEEN_LOOKS = 256 };

typedef struct hold_node {
    lg_state state;
    lg_edge verdict; /* a win for the attacker, or else just the holder's move */
    int32_t parents;
    bool is_idle, is_followed;
    bool is_slow; /* its win would break the fifty-move rule */
} hold_node;

/* One in a list of the nodes that are to be looked at again when another is lost. */
typedef struct parent_link {
    int32_t node, next;
} parent_link;

typedef struct hold_search {
    lg_search *search;
    lg_color attacker;
    lg_keymap indexes;
    LG_ARRAY(hold_node) nodes;
    LG_ARRAY(parent_link) parents;
    LG_ARRAY(int32_t) rechecks, queue; /* the first are urgent, as a loss spares further work */
    size_t queue_start;
    lg_error *error;
} hold_search;

/* Where one choice leads. */
typedef struct successor {
    lg_state state;
    lg_edge verdict;
    int32_t node;
    bool is_final, is_slow;
} successor;

static successor look(hold_search *self, const lg_state *state, lg_move choice)
{
    successor seen = {.node = NONE};
    lg_passage passage;
    lg_move replies[LG_MAX_MOVES];
    const lg_solver_game *game = &self->search->game;
    int count = lg_state_advance(game, state, choice, &seen.state, &passage, replies);
    self->search->nodes++;
    seen.state.clock = 0;
    seen.is_final = lg_state_result(game, &seen.state, count, &seen.verdict);
    if (!seen.is_final)
        seen.node = (int32_t)lg_keymap_get(&self->indexes, seen.state.key);
    if (seen.node != NONE) {
        seen.verdict = self->nodes.items[seen.node].verdict;
        seen.is_slow = self->nodes.items[seen.node].is_slow;
    } else if (!seen.is_final) {
        seen.verdict = lg_search_judge(self->search, &seen.state, count);
    }
    if (lg_edge_is_won(seen.verdict) && !passage.reset &&
        lg_edge_reach(seen.verdict) + passage.plies > LG_FIFTY_MOVES) {
        seen.is_slow = true;
        passage = (lg_passage){.plies = LG_FIFTY_MOVES, .reset = true};
    }
    seen.verdict = lg_edge_through(seen.verdict, passage, choice);
    return seen;
}

static bool enqueue(hold_search *self, int32_t index)
{
    self->nodes.items[index].is_idle = false;
    return LG_ARRAY_PUSH(&self->queue, index, self->error);
}

static bool add_node(hold_search *self, const lg_state *state)
{
    int32_t index = (int32_t)self->nodes.count;
    return LG_ARRAY_PUSH(&self->nodes, ((hold_node){*state, .parents = NONE}), self->error) &&
           lg_keymap_set(&self->indexes, state->key, index, self->error) && enqueue(self, index);
}

static bool link_to(hold_search *self, int32_t index, const successor *seen)
{
    if (seen->is_final)
        return true;
    int32_t target = (int32_t)lg_keymap_get(&self->indexes, seen->state.key);
    if (target == NONE) {
        target = (int32_t)self->nodes.count;
        if (!add_node(self, &seen->state))
            return false;
    }
    parent_link link = {index, self->nodes.items[target].parents};
    self->nodes.items[target].parents = (int32_t)self->parents.count;
    return LG_ARRAY_PUSH(&self->parents, link, self->error) &&
           (!self->nodes.items[target].is_idle || enqueue(self, target));
}

static bool mark_lost(hold_search *self, int32_t index, lg_edge win, bool is_slow)
{
    hold_node *lost = &self->nodes.items[index];
    win.busy = (uint8_t)lg_work_level(lg_pn_decode(win.pn[self->attacker]));
    lost->verdict = win;
    lost->is_slow = is_slow;
    /* A steered search must not take a win that was found with no regard for steering. */
    if (!is_slow && !self->search->steering.count)
        lg_search_add_win(self->search, lost->state.key, win, false);
    for (int32_t i = lost->parents; i != NONE; i = self->parents.items[i].next)
        if (!LG_ARRAY_PUSH(&self->rechecks, self->parents.items[i].node, self->error))
            return false;
    return true;
}

static bool attack(hold_search *self, int32_t index, const lg_move *choices, int count)
{
    const lg_state state = self->nodes.items[index].state;
    successor best = {0};
    for (int i = 0; i < count; i++) {
        successor seen = look(self, &state, choices[i]);
        if (lg_edge_wins_for(seen.verdict, self->attacker) &&
            (!lg_edge_is_won(best.verdict) ||
             (seen.is_slow << 8 | seen.verdict.note) < (best.is_slow << 8 | best.verdict.note)))
            best = seen;
        else if (!lg_edge_is_won(best.verdict) && !self->nodes.items[index].is_followed &&
                 !link_to(self, index, &seen))
            return false;
    }
    self->nodes.items[index].is_followed = true;
    return !lg_edge_is_won(best.verdict) || mark_lost(self, index, best.verdict, best.is_slow);
}

/* An end of the game is best, then a state that is a node already, then a hard one. */
static int safety(const hold_search *self, const successor *seen)
{
    return seen->is_final       ? 2 * LG_PN_INFINITE + 2
           : seen->node != NONE ? LG_PN_INFINITE + 1
                                : seen->verdict.pn[self->attacker];
}

static bool defend(hold_search *self, int32_t index, const lg_move *choices, int count)
{
    const lg_state state = self->nodes.items[index].state;
    successor best = {0};
    int best_safety = NONE, reach = 0;
    float size = 1;
    bool is_slow = false;
    for (int i = 0; i < count; i++) {
        successor seen = look(self, &state, choices[i]);
        if (lg_edge_wins_for(seen.verdict, self->attacker)) {
            size += lg_pn_decode(seen.verdict.pn[self->attacker]);
            reach = lg_max(reach, lg_edge_reach(seen.verdict));
            is_slow |= seen.is_slow;
        } else if (safety(self, &seen) > best_safety) {
            best_safety = safety(self, &seen);
            best = seen;
        }
    }
    if (best_safety == NONE)
        return mark_lost(self, index, lg_edge_won(self->attacker, lg_pn_encode(size), reach),
                         is_slow);
    self->nodes.items[index].verdict.move = best.verdict.move;
    return link_to(self, index, &best);
}

static bool is_wanted(const hold_search *self, int32_t index)
{
    for (int32_t i = self->nodes.items[index].parents; i != NONE; i = self->parents.items[i].next)
        if (!lg_edge_is_won(self->nodes.items[self->parents.items[i].node].verdict))
            return true;
    return index == 0;
}

static bool examine_next(hold_search *self)
{
    int32_t index = self->rechecks.count ? self->rechecks.items[--self->rechecks.count]
                                         : self->queue.items[self->queue_start++];
    hold_node *next = &self->nodes.items[index];
    next->is_idle = !is_wanted(self, index);
    if (lg_edge_is_won(next->verdict) || next->is_idle)
        return true;
    lg_move choices[LG_MAX_MOVES];
    int count = lg_state_choices(&self->search->game, &next->state, choices);
    return lg_state_chooser(&next->state) == self->attacker ? attack(self, index, choices, count)
                                                            : defend(self, index, choices, count);
}

static bool write_strategy(const hold_search *self, lg_proof *proof)
{
    for (const hold_node *safe = self->nodes.items; safe < self->nodes.items + self->nodes.count;
         safe++) {
        if (lg_edge_is_won(safe->verdict) || safe->is_idle)
            continue;
        lg_move choices[LG_MAX_MOVES] = {safe->verdict.move};
        int count = lg_state_chooser(&safe->state) != self->attacker ? 1
                    : safe->state.position.rules.variant == LG_TAKEME
                        ? lg_state_choices(&self->search->game, &safe->state, choices)
                        : 0;
        for (int i = 0; i < count; i++)
            if (!lg_write_passage(proof, &self->search->game, safe->state, choices[i], self->error))
                return false;
    }
    return true;
}

static size_t bytes_taken(const hold_search *self)
{
    return self->nodes.capacity * sizeof(hold_node) + self->parents.capacity * sizeof(parent_link) +
           self->indexes.capacity * 2 * sizeof(uint64_t) + self->queue.capacity * sizeof(int32_t);
}

/* Sets `holds` if the root is safe and nothing is left to look at. */
static bool find_closed_set(hold_search *self, lg_solve_run *run, uint64_t nodes, bool *holds)
{
    /* In an ending the graph leaves most of its memory untouched. */
    size_t room = (run->solver->options.hash_mb << 20) /
                  (lg_solve_run_is_ending(run) ? 2 : LG_HOLD_MEMORY_SHARE);
    uint64_t start = lg_solve_run_nodes(run);
    lg_state root = lg_state_of(&self->search->game, &run->position, 0);
    lg_move choices[LG_MAX_MOVES];
    lg_edge result;
    if (lg_state_result(&self->search->game, &root,
                        lg_state_choices(&self->search->game, &root, choices), &result)) {
        *holds = !lg_edge_wins_for(result, self->attacker);
        return true;
    }
    if (!add_node(self, &root))
        return false;
    for (int step = 1; self->rechecks.count || self->queue_start < self->queue.count; step++) {
        if (!examine_next(self))
            return false;
        if (lg_edge_is_won(self->nodes.items[0].verdict) || bytes_taken(self) > room ||
            self->parents.count > INT32_MAX / 2 || lg_solve_run_nodes(run) - start > nodes ||
            (step % STATES_BETWEEN_LOOKS == 0 && lg_solve_run_is_over(run)))
            return true;
    }
    *holds = true;
    return true;
}

bool lg_find_hold(lg_solve_run *run, lg_color holder, uint64_t nodes, lg_proof **proof,
                  lg_error *error)
{
    hold_search self = {.search = run->search, .attacker = lg_opponent(holder), .error = error};
    bool holds = false, ok = find_closed_set(&self, run, nodes, &holds);
    *proof = NULL;
    if (ok && holds) {
        *proof = lg_solve_run_proof(run, LG_CLAIM_HOLD, holder, error);
        ok = *proof && write_strategy(&self, *proof) &&
             lg_proof_finish(*proof, self.search->game.tables, &run->overdue, error);
    }
    if (!ok) {
        lg_proof_destroy(*proof);
        *proof = NULL;
    }
    lg_keymap_clear(&self.indexes);
    free(self.nodes.items);
    free(self.parents.items);
    free(self.rechecks.items);
    free(self.queue.items);
    return ok;
}
