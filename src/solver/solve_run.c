#include "solver/solve_run.h"

#include "base/clock.h"

enum { REPORT_EVERY_MS = 1000 };

/*
 * Finishing may pass a limit by a part of it and this much more. It needs a bound, as a forgotten
 * win is proved again, and the tablebases that it leaned on may be gone.
 */
enum { GRACE_PART = 8, GRACE_MS = 1000, GRACE_NODES = 1 << 22 };

static int by_key(const void *a, const void *b)
{
    uint64_t x = ((const lg_steering *)a)->position.key, y = ((const lg_steering *)b)->position.key;
    return (x > y) - (x < y);
}

static bool is_over(void *run) { return lg_solve_run_is_over(run); }

static bool is_overdue(void *context)
{
    const lg_solve_run *run = context;
    int64_t limit = run->request->time_ms;
    return lg_cancelled(&run->request->cancel) ||
           (limit && lg_now_ms() - run->start_ms - limit >= limit / GRACE_PART + GRACE_MS);
}

bool lg_solve_run_begin(lg_solve_run *run, lg_solver *solver, const lg_position *position,
                        const lg_solve_request *request, lg_error *error)
{
    lg_search *search = &solver->search;
    *run = (lg_solve_run){.solver = solver,
                          .search = search,
                          .request = request,
                          .position = *position,
                          .start_ms = lg_now_ms(),
                          .start_nodes = search->nodes,
                          .overdue = {is_overdue, run}};
    run->next_report_ms = run->start_ms + REPORT_EVERY_MS;
    if (!lg_solver_adopt_rules(solver, position->rules, error))
        return false;
    if (request->steering_count) {
        run->steering = calloc(request->steering_count, sizeof(lg_steering));
        if (!run->steering)
            return lg_fail_memory(error);
        memcpy(run->steering, request->steering, request->steering_count * sizeof(lg_steering));
        qsort(run->steering, request->steering_count, sizeof(lg_steering), by_key);
    }
    search->steering = run->steering;
    search->steering_count = request->steering_count;
    search->should_stop = is_over;
    search->context = run;
    return true;
}

void lg_solve_run_end(lg_solve_run *run)
{
    free(run->steering);
    run->search->steering = NULL;
    run->search->steering_count = 0;
    run->search->should_stop = NULL;
    run->search->context = NULL;
}

lg_state lg_solve_run_root(const lg_solve_run *run)
{
    return lg_state_of(&run->search->game, &run->position, run->position.halfmove_clock);
}

uint64_t lg_solve_run_nodes(const lg_solve_run *run)
{
    return run->search->nodes - run->start_nodes;
}

static uint64_t nodes_left(const lg_solve_run *run)
{
    uint64_t limit = run->request->nodes, nodes = lg_solve_run_nodes(run);
    if (!limit || limit > UINT64_MAX / 2)
        return UINT64_MAX;
    limit += run->is_finishing ? limit / GRACE_PART + GRACE_NODES : 0;
    return limit > nodes ? limit - nodes : 0;
}

static void report(lg_solve_run *run, int64_t now)
{
    run->next_report_ms = now + REPORT_EVERY_MS;
    if (!run->request->on_progress)
        return;
    run->progress.nodes = lg_solve_run_nodes(run);
    run->progress.time_ms = now - run->start_ms;
    run->progress.memory_permille = lg_graph_permille(&run->search->graph);
    run->request->on_progress(run->request->context, &run->progress);
}

void lg_solve_run_enter(lg_solve_run *run, lg_solve_stage stage)
{
    run->progress.stage = stage;
    report(run, lg_now_ms());
}

bool lg_solve_run_is_over(lg_solve_run *run)
{
    const lg_solve_request *request = run->request;
    int64_t now = lg_now_ms();
    if (now >= run->next_report_ms)
        report(run, now);
    bool is_late = request->time_ms && now - run->start_ms >= request->time_ms;
    return is_overdue(run) || !nodes_left(run) || (is_late && !run->is_finishing);
}

lg_edge lg_solve_run_run(lg_solve_run *run, lg_task task)
{
    uint64_t left = nodes_left(run);
    task.nodes = task.nodes < left ? task.nodes : left;
    return lg_search_run(run->search, &task);
}

lg_edge lg_solve_run_recall(lg_solve_run *run, const lg_state *state, lg_color winner)
{
    lg_edge win;
    lg_node *node;
    if (lg_graph_find(&run->search->graph, state, &win, &node))
        return win;
    /* A checkpoint keeps no borrowed win, so one that is slow to come back may be the book's. */
    lg_task task = {*state, winner, .nodes = lg_solver_nodes_per_lookup(run->solver)};
    while (!lg_edge_settles(win = lg_solve_run_run(run, task), winner) &&
           !lg_solve_run_is_over(run)) {
        lg_solver_consult_book(run->solver, state);
        task.nodes += task.nodes < UINT32_MAX ? task.nodes : 0;
    }
    return win;
}
