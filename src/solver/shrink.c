/*
 * Searching for a smaller proof. From the top down, each of the winner's moves competes with the
 * others, for an effort in proportion to the proof below it. Only true wins are ever stored, so the
 * graph is sound wherever this stops.
 */
#include "solver/keymap.h"
#include "solver/solve_run.h"

#include <math.h>

enum {
    LEVELS = 8, /* about how many of the winner's choices lie above a typical part of a proof */
    MOST_EFFORT = 1000,
    LEAST_SIZE = 3 * LG_PN_OCTAVE, /* smaller proofs do not repay a search */
};

typedef struct option {
    lg_state state;
    lg_passage passage;
    lg_move choice;
    lg_edge verdict;
} option;

typedef struct shrinking {
    lg_solve_run *run;
    lg_color winner;
    float effort; /* in nodes, for each state of the proof */
    lg_keymap visited;
    LG_ARRAY(option) options; /* a stack */
    bool failed;
    lg_error *error;
} shrinking;

/* Pushes the state's options, and returns their number. */
static int push_options(shrinking *self, const lg_state *state)
{
    const lg_search *search = self->run->search;
    lg_move choices[LG_MAX_MOVES], replies[LG_MAX_MOVES];
    int count = lg_state_choices(&search->game, state, choices);
    self->failed |= !LG_ARRAY_ROOM(&self->options, (size_t)count, self->error);
    for (int i = 0; i < count && !self->failed; i++) {
        option *next = &self->options.items[self->options.count++];
        next->choice = choices[i];
        int replies_count = lg_state_advance(&search->game, state, choices[i], &next->state,
                                             &next->passage, replies);
        next->verdict = lg_search_judge(search, &next->state, replies_count);
    }
    return self->failed ? 0 : count;
}

/* What an option would add to the proof: nothing if it leads into a part that is there already. */
static int added_size(const shrinking *self, const option *candidate)
{
    bool is_shared = lg_keymap_get(&self->visited, candidate->state.key) == true;
    return is_shared ? 0 : candidate->verdict.pn[self->winner];
}

/* The open option that looks cheapest, and the proof number at which another would look cheaper. */
static option *next_rival(const shrinking *self, option *options, int count, int *give_up_at)
{
    option *best = NULL;
    for (option *rival = options; rival < options + count; rival++) {
        int pn = rival->verdict.pn[self->winner];
        if (lg_edge_settles(rival->verdict, self->winner) || pn >= *give_up_at)
            continue;
        int other_pn = best ? best->verdict.pn[self->winner] : LG_PN_INFINITE;
        *give_up_at = lg_min(*give_up_at, lg_max(pn, other_pn) + LG_PN_OCTAVE / 2);
        best = pn < other_pn ? rival : best;
    }
    return best;
}

/* The index of the option with the smallest proof that can be found. */
static int choose(shrinking *self, option *options, int count, lg_edge win)
{
    option *best = options;
    while (best + 1 < options + count && best->choice != win.move)
        best++;
    best->verdict = lg_solve_run_recall(self->run, &best->state, self->winner);
    uint64_t start = lg_solve_run_nodes(self->run);
    for (;;) {
        for (option *rival = options; rival < options + count; rival++)
            if (lg_edge_wins_for(rival->verdict, self->winner) &&
                added_size(self, rival) < added_size(self, best))
                best = rival;
        int size = added_size(self, best), give_up_at = lg_min(size, LG_PN_MAX);
        uint64_t budget = (uint64_t)fminf(self->effort * lg_pn_decode(size), 1e18F);
        uint64_t spent = lg_solve_run_nodes(self->run) - start;
        option *rival = size >= LEAST_SIZE && spent < budget && !lg_solve_run_is_over(self->run)
                            ? next_rival(self, options, count, &give_up_at)
                            : NULL;
        if (!rival)
            return (int)(best - options);
        rival->verdict = lg_solve_run_run(
            self->run, (lg_task){rival->state, self->winner, budget - spent, give_up_at, false});
    }
}

/* Returns the state's win as it then stands, or no win if the limits were reached. */
static lg_edge shrink(shrinking *self, const lg_state *state)
{
    lg_edge win = lg_solve_run_recall(self->run, state, self->winner);
    if (!lg_edge_wins_for(win, self->winner) || win.pn[self->winner] == 0 ||
        win.move == LG_BORROWED_WIN || self->failed ||
        lg_keymap_get(&self->visited, state->key) != LG_KEYMAP_ABSENT)
        return win;
    self->failed |= !lg_keymap_set(&self->visited, state->key, false, self->error);

    size_t base = self->options.count;
    int first = 0, end = push_options(self, state), reach = 0;
    if (end && lg_state_chooser(state) == self->winner) {
        first = choose(self, &self->options.items[base], end, win);
        end = first + 1;
    }
    float size = 1;
    lg_edge edge = {0};
    for (int i = first; i < end; i++) {
        option followed = self->options.items[base + i];
        edge = lg_edge_through(shrink(self, &followed.state), followed.passage, followed.choice);
        if (!lg_edge_wins_for(edge, self->winner))
            break;
        size += lg_pn_decode(edge.pn[self->winner]);
        reach = lg_max(reach, lg_edge_reach(edge));
    }
    self->options.count = base;
    if (!lg_edge_wins_for(edge, self->winner))
        return edge;

    lg_edge smaller = lg_edge_won(self->winner, lg_pn_encode(size), reach);
    smaller.move = edge.move;
    smaller.busy = (uint8_t)lg_min(win.busy + 4, LG_WORK_LEVELS - 1); /* worth keeping now */
    lg_search_add_win(self->run->search, state->key, smaller, true);
    self->failed |= !lg_keymap_set(&self->visited, state->key, true, self->error);
    return smaller;
}

bool lg_shrink_win(lg_solve_run *run, lg_color winner, uint64_t nodes, lg_error *error)
{
    lg_state root = lg_solve_run_root(run);
    lg_edge win = lg_solve_run_recall(run, &root, winner);
    float effort = (float)nodes / (LEVELS * lg_pn_decode(win.pn[winner]));
    shrinking self = {
        .run = run, .winner = winner, .effort = fminf(effort, MOST_EFFORT), .error = error};
    lg_solve_run_enter(run, LG_STAGE_SHRINKING);
    shrink(&self, &root);
    lg_keymap_clear(&self.visited);
    free(self.options.items);
    return !self.failed;
}
