/*
 * Showing that a side cannot lose, where the search would have to shuffle for fifty moves.
 *
 * Clocks are left aside, and every state is taken to be safe until it is shown to be lost. Each of
 * the attacker's choices is followed, but only one of the holder's, which changes when it fails.
 * If nothing is left to look at, the states still safe are closed under the holder's strategy.
 */
#include "solver/inquiry.h"
#include "solver/keymap.h"
#include "solver/write.h"

enum { NONE = -1, STATES_BETWEEN_LOOKS = 256 };

typedef struct post {
    lg_state state;
    lg_edge verdict; /* a win for the attacker, or else just the holder's move */
    int32_t watchers;
    bool is_idle, is_followed;
    bool is_slow; /* its win would break the fifty-move rule */
} post;

/* One in a list of the posts that are to be looked at again when another falls. */
typedef struct watcher {
    int32_t post, next;
} watcher;

typedef struct siege {
    lg_search *search;
    lg_color attacker;
    lg_keymap indexes;
    LG_ARRAY(post) posts;
    LG_ARRAY(watcher) watchers;
    LG_ARRAY(int32_t) alarms, queue; /* the first are urgent, as a loss spares further work */
    size_t queue_start;
    lg_error *error;
} siege;

/* Where one choice leads. */
typedef struct outlook {
    lg_state state;
    lg_edge verdict;
    int32_t post;
    bool is_final, is_slow;
} outlook;

static outlook look(siege *self, const lg_state *state, lg_move choice)
{
    outlook seen = {.post = NONE};
    lg_passage passage;
    lg_move replies[LG_MAX_MOVES];
    const lg_referee *referee = &self->search->referee;
    int count = lg_state_advance(referee, state, choice, &seen.state, &passage, replies);
    self->search->nodes++;
    seen.state.clock = 0;
    seen.is_final = lg_state_result(referee, &seen.state, count, &seen.verdict);
    if (!seen.is_final)
        seen.post = (int32_t)lg_keymap_get(&self->indexes, seen.state.key);
    if (seen.post != NONE) {
        seen.verdict = self->posts.items[seen.post].verdict;
        seen.is_slow = self->posts.items[seen.post].is_slow;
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

static bool enqueue(siege *self, int32_t index)
{
    self->posts.items[index].is_idle = false;
    return LG_ARRAY_PUSH(&self->queue, index, self->error);
}

static bool add_post(siege *self, const lg_state *state)
{
    int32_t index = (int32_t)self->posts.count;
    return LG_ARRAY_PUSH(&self->posts, ((post){*state, .watchers = NONE}), self->error) &&
           lg_keymap_set(&self->indexes, state->key, index, self->error) && enqueue(self, index);
}

static bool watch(siege *self, int32_t index, const outlook *seen)
{
    if (seen->is_final)
        return true;
    int32_t target = (int32_t)lg_keymap_get(&self->indexes, seen->state.key);
    if (target == NONE) {
        target = (int32_t)self->posts.count;
        if (!add_post(self, &seen->state))
            return false;
    }
    watcher link = {index, self->posts.items[target].watchers};
    self->posts.items[target].watchers = (int32_t)self->watchers.count;
    return LG_ARRAY_PUSH(&self->watchers, link, self->error) &&
           (!self->posts.items[target].is_idle || enqueue(self, target));
}

static bool fall(siege *self, int32_t index, lg_edge win, bool is_slow)
{
    post *fallen = &self->posts.items[index];
    win.busy = (uint8_t)lg_work_level(lg_cost_number(win.cost[self->attacker]));
    fallen->verdict = win;
    fallen->is_slow = is_slow;
    if (!is_slow)
        lg_search_add_win(self->search, fallen->state.key, win, false);
    for (int32_t i = fallen->watchers; i != NONE; i = self->watchers.items[i].next)
        if (!LG_ARRAY_PUSH(&self->alarms, self->watchers.items[i].post, self->error))
            return false;
    return true;
}

static bool attack(siege *self, int32_t index, const lg_move *choices, int count)
{
    const lg_state state = self->posts.items[index].state;
    outlook best = {0};
    for (int i = 0; i < count; i++) {
        outlook seen = look(self, &state, choices[i]);
        if (lg_edge_wins_for(seen.verdict, self->attacker) &&
            (!lg_edge_is_won(best.verdict) ||
             (seen.is_slow << 8 | seen.verdict.note) < (best.is_slow << 8 | best.verdict.note)))
            best = seen;
        else if (!lg_edge_is_won(best.verdict) && !self->posts.items[index].is_followed &&
                 !watch(self, index, &seen))
            return false;
    }
    self->posts.items[index].is_followed = true;
    return !lg_edge_is_won(best.verdict) || fall(self, index, best.verdict, best.is_slow);
}

/* An end of the game is best, then a state that is on the books already, then a hard one. */
static int safety(const siege *self, const outlook *seen)
{
    return seen->is_final       ? 2 * LG_COST_NEVER + 2
           : seen->post != NONE ? LG_COST_NEVER + 1
                                : seen->verdict.cost[self->attacker];
}

static bool defend(siege *self, int32_t index, const lg_move *choices, int count)
{
    const lg_state state = self->posts.items[index].state;
    outlook best = {0};
    int best_safety = NONE, reach = 0;
    float size = 1;
    bool is_slow = false;
    for (int i = 0; i < count; i++) {
        outlook seen = look(self, &state, choices[i]);
        if (lg_edge_wins_for(seen.verdict, self->attacker)) {
            size += lg_cost_number(seen.verdict.cost[self->attacker]);
            reach = lg_max(reach, lg_edge_reach(seen.verdict));
            is_slow |= seen.is_slow;
        } else if (safety(self, &seen) > best_safety) {
            best_safety = safety(self, &seen);
            best = seen;
        }
    }
    if (best_safety == NONE)
        return fall(self, index, lg_edge_won(self->attacker, lg_cost_of(size), reach), is_slow);
    self->posts.items[index].verdict.move = best.verdict.move;
    return watch(self, index, &best);
}

static bool is_wanted(const siege *self, int32_t index)
{
    for (int32_t i = self->posts.items[index].watchers; i != NONE; i = self->watchers.items[i].next)
        if (!lg_edge_is_won(self->posts.items[self->watchers.items[i].post].verdict))
            return true;
    return index == 0;
}

static bool examine_next(siege *self)
{
    int32_t index = self->alarms.count ? self->alarms.items[--self->alarms.count]
                                       : self->queue.items[self->queue_start++];
    post *next = &self->posts.items[index];
    next->is_idle = !is_wanted(self, index);
    if (lg_edge_is_won(next->verdict) || next->is_idle)
        return true;
    lg_move choices[LG_MAX_MOVES];
    int count = lg_state_choices(&self->search->referee, &next->state, choices);
    return lg_state_chooser(&next->state) == self->attacker ? attack(self, index, choices, count)
                                                            : defend(self, index, choices, count);
}

static bool write_strategy(const siege *self, lg_proof *proof)
{
    for (const post *safe = self->posts.items; safe < self->posts.items + self->posts.count;
         safe++) {
        if (lg_edge_is_won(safe->verdict) || safe->is_idle)
            continue;
        lg_move choices[LG_MAX_MOVES] = {safe->verdict.move};
        int count = lg_state_chooser(&safe->state) != self->attacker ? 1
                    : safe->state.position.rules.variant == LG_TAKEME
                        ? lg_state_choices(&self->search->referee, &safe->state, choices)
                        : 0;
        for (int i = 0; i < count; i++)
            if (!lg_write_passage(proof, &self->search->referee, safe->state, choices[i],
                                  self->error))
                return false;
    }
    return true;
}

static size_t bytes_taken(const siege *self)
{
    return self->posts.capacity * sizeof(post) + self->watchers.capacity * sizeof(watcher) +
           self->indexes.capacity * 2 * sizeof(uint64_t) + self->queue.capacity * sizeof(int32_t);
}

/* Sets `holds` if the root is safe and nothing is left to look at. */
static bool besiege(siege *self, lg_inquiry *inquiry, uint64_t nodes, bool *holds)
{
    size_t room = (inquiry->solver->options.hash_mb << 20) / LG_HOLD_MEMORY_SHARE;
    uint64_t start = lg_inquiry_nodes(inquiry);
    lg_state root = lg_state_of(&self->search->referee, &inquiry->position, 0);
    lg_move choices[LG_MAX_MOVES];
    lg_edge result;
    if (lg_state_result(&self->search->referee, &root,
                        lg_state_choices(&self->search->referee, &root, choices), &result)) {
        *holds = !lg_edge_wins_for(result, self->attacker);
        return true;
    }
    if (!add_post(self, &root))
        return false;
    for (int step = 1; self->alarms.count || self->queue_start < self->queue.count; step++) {
        if (!examine_next(self))
            return false;
        if (lg_edge_is_won(self->posts.items[0].verdict) || bytes_taken(self) > room ||
            self->watchers.count > INT32_MAX / 2 || lg_inquiry_nodes(inquiry) - start > nodes ||
            (step % STATES_BETWEEN_LOOKS == 0 && lg_inquiry_is_over(inquiry)))
            return true;
    }
    *holds = true;
    return true;
}

bool lg_find_hold(lg_inquiry *inquiry, lg_color holder, uint64_t nodes, lg_proof **proof,
                  lg_error *error)
{
    siege self = {.search = inquiry->search, .attacker = lg_opponent(holder), .error = error};
    bool holds = false, ok = besiege(&self, inquiry, nodes, &holds);
    *proof = NULL;
    if (ok && holds) {
        *proof = lg_proof_create(&inquiry->position, LG_CLAIM_HOLD, holder, error);
        ok = *proof && write_strategy(&self, *proof) &&
             lg_proof_finish(*proof, self.search->referee.tables, &inquiry->overdue, error);
    }
    if (!ok) {
        lg_proof_destroy(*proof);
        *proof = NULL;
    }
    free(self.indexes.slots);
    free(self.posts.items);
    free(self.watchers.items);
    free(self.alarms.items);
    free(self.queue.items);
    return ok;
}
