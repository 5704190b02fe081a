/* Cutting what is left of a proof into parts that can be searched apart. */
#include "solver/frontier.h"

#include "solver/solve_run.h"

/*
 * A look at each part settles the many easy ones, and steadies the choice of attack. It takes a
 * hundredth of the search so far, within these bounds.
 */
enum { LEAST_LOOK_NODES = 20, MOST_LOOK_NODES = 100000 };

typedef struct part {
    lg_state state;
    int urgency;
    lg_part_line line;
} part;

typedef struct splitter {
    lg_solve_run run;
    lg_color attacker;
    uint64_t look_nodes;
    LG_ARRAY(part) parts;
    lg_steering_list steering;
    lg_error *error;
} splitter;

static int by_urgency(const void *a, const void *b)
{
    const part *x = a, *y = b;
    if (x->urgency != y->urgency)
        return y->urgency - x->urgency;
    return (x->state.key > y->state.key) - (x->state.key < y->state.key);
}

/* Adds the whole moves that lg_state_advance() plays. */
static bool extend_line(const splitter *self, lg_state state, lg_move choice, part *next)
{
    const lg_solver_game *game = &self->run.search->game;
    lg_move choices[LG_MAX_MOVES] = {choice};
    do {
        lg_state before = state;
        lg_state_step(game, &before, choices[0], &state, &(lg_passage){0});
        if (next->line.length == LG_MAX_SOLUTION_LINE)
            return lg_fail(self->error, LG_ERROR_LIMIT, "a part may lie %d plies deep at most",
                           LG_MAX_SOLUTION_LINE);
        if (state.stage == LG_CHOOSING_MOVE)
            next->line.moves[next->line.length++] = choices[0];
    } while (lg_state_choices(game, &state, choices) == 1 && state.clock < LG_FIFTY_MOVES);
    return true;
}

static bool add_part(splitter *self, const part *parent, lg_move choice)
{
    part next = *parent;
    lg_passage passage;
    lg_move choices[LG_MAX_MOVES];
    lg_search *search = self->run.search;
    lg_state_advance(&search->game, &parent->state, choice, &next.state, &passage, choices);
    lg_edge verdict =
        lg_search_run(search, &(lg_task){next.state, self->attacker, .nodes = self->look_nodes});
    if (lg_edge_wins_for(verdict, self->attacker))
        return true;
    /* Half a capture in Take Me is no position, so it cannot stay a part. */
    next.urgency = next.state.stage == LG_CHOOSING_MOVE ? verdict.pn[self->attacker] : 1 << 20;
    for (part *twin = self->parts.items; twin < self->parts.items + self->parts.count; twin++)
        if (twin->state.key == next.state.key) {
            twin->state.clock = (uint8_t)lg_max(twin->state.clock, next.state.clock);
            return true;
        }
    return extend_line(self, parent->state, choice, &next) &&
           LG_ARRAY_PUSH(&self->parts, next, self->error);
}

/* Replaces the first part by those that it leads to. One that the attacker cannot win stays. */
static bool open_first(splitter *self)
{
    const part first = self->parts.items[0];
    lg_state state = first.state;
    lg_search *search = self->run.search;
    lg_edge verdict =
        lg_search_run(search, &(lg_task){state, self->attacker, .nodes = self->look_nodes});
    if (lg_edge_denies(verdict, self->attacker) && state.stage == LG_CHOOSING_MOVE) {
        self->parts.items[0].urgency = -1;
        return true;
    }
    self->parts.items[0] = self->parts.items[--self->parts.count];
    if (lg_edge_settles(verdict, self->attacker))
        return true;

    lg_move choices[LG_MAX_MOVES] = {verdict.move};
    int count = 1;
    if (lg_state_chooser(&state) != self->attacker)
        count = lg_state_choices(&search->game, &state, choices);
    else if (state.stage == LG_CHOOSING_MOVE &&
             !LG_ARRAY_PUSH(&self->steering, ((lg_steering){state.position, verdict.move}),
                            self->error))
        return false;
    for (int i = 0; i < count; i++)
        if (!add_part(self, &first, choices[i]))
            return false;
    return true;
}

static bool cut(splitter *self, size_t wanted)
{
    if (!LG_ARRAY_PUSH(&self->parts, ((part){.state = lg_solve_run_root(&self->run)}), self->error))
        return false;
    while (self->parts.count && self->parts.items[0].urgency >= 0 &&
           (self->parts.count < wanted || self->parts.items[0].state.stage != LG_CHOOSING_MOVE)) {
        if (lg_solve_run_is_over(&self->run))
            return lg_fail_cancelled(self->error);
        if (!open_first(self))
            return false;
        qsort(self->parts.items, self->parts.count, sizeof(part), by_urgency);
    }
    return true;
}

static bool hand_over_parts(const splitter *self, lg_frontier *frontier, lg_part_line **lines)
{
    if (!(frontier->parts = calloc(self->parts.count + 1, sizeof *frontier->parts)) ||
        !(*lines = calloc(self->parts.count + 1, sizeof **lines)))
        return lg_fail_memory(self->error);
    for (size_t i = 0; i < self->parts.count; i++) {
        frontier->parts[i] = self->parts.items[i].state.position;
        frontier->parts[i].halfmove_clock = self->parts.items[i].state.clock;
        (*lines)[i] = self->parts.items[i].line;
    }
    frontier->part_count = self->parts.count;
    return true;
}

bool lg_solver_split_with_lines(lg_solver *solver, const lg_position *root, lg_color attacker,
                                const lg_solve_request *request, size_t wanted,
                                lg_frontier *frontier, lg_part_line **lines, lg_error *error)
{
    *lines = NULL;
    splitter self = {.attacker = attacker, .error = error};
    uint64_t look = LEAST_LOOK_NODES + solver->search.nodes / 100;
    self.look_nodes = look < MOST_LOOK_NODES ? look : MOST_LOOK_NODES;
    lg_solve_request unlimited = request ? *request : (lg_solve_request){0};
    unlimited.time_ms = 0;
    unlimited.nodes = 0;
    bool ok = lg_solve_run_begin(&self.run, solver, root, &unlimited, error) && cut(&self, wanted);
    lg_solve_run_end(&self.run);
    *frontier =
        (lg_frontier){.steering = self.steering.items, .steering_count = self.steering.count};
    ok = ok && hand_over_parts(&self, frontier, lines);
    free(self.parts.items);
    return ok;
}

bool lg_solver_split(lg_solver *solver, const lg_position *root, lg_color attacker,
                     const lg_solve_request *request, size_t wanted, lg_frontier *frontier,
                     lg_error *error)
{
    lg_part_line *lines;
    bool ok = lg_solver_split_with_lines(solver, root, attacker, request, wanted, frontier, &lines,
                                         error);
    free(lines);
    return ok;
}

void lg_frontier_destroy(lg_frontier *frontier)
{
    free(frontier->parts);
    free(frontier->steering);
    *frontier = (lg_frontier){0};
}
