#include "solver/inquiry.h"

#include "base/clock.h"

enum { REPORT_EVERY_MS = 1000 };

/*
 * Finishing may pass a limit by a part of it and this much more. It needs a bound, as a forgotten
 * win is proved again, and the tables that it leaned on may be gone.
 */
enum { GRACE_PART = 8, GRACE_MS = 1000, GRACE_NODES = 1 << 22 };

static int by_key(const void *a, const void *b)
{
    uint64_t x = ((const lg_steering *)a)->position.key, y = ((const lg_steering *)b)->position.key;
    return (x > y) - (x < y);
}

static bool is_over(void *inquiry) { return lg_inquiry_is_over(inquiry); }

static bool is_overdue(void *context)
{
    const lg_inquiry *inquiry = context;
    int64_t limit = inquiry->request->time_ms;
    return lg_cancelled(&inquiry->request->cancel) ||
           (limit && lg_now_ms() - inquiry->start_ms - limit >= limit / GRACE_PART + GRACE_MS);
}

bool lg_inquiry_begin(lg_inquiry *inquiry, lg_solver *solver, const lg_position *position,
                      const lg_solve_request *request, lg_error *error)
{
    lg_search *search = &solver->search;
    *inquiry = (lg_inquiry){.solver = solver,
                            .search = search,
                            .request = request,
                            .position = *position,
                            .start_ms = lg_now_ms(),
                            .start_nodes = search->nodes,
                            .overdue = {is_overdue, inquiry}};
    inquiry->next_report_ms = inquiry->start_ms + REPORT_EVERY_MS;
    if (!lg_solver_adopt_rules(solver, position->rules, error))
        return false;
    if (request->steering_count) {
        inquiry->steering = calloc(request->steering_count, sizeof(lg_steering));
        if (!inquiry->steering)
            return lg_fail_memory(error);
        memcpy(inquiry->steering, request->steering, request->steering_count * sizeof(lg_steering));
        qsort(inquiry->steering, request->steering_count, sizeof(lg_steering), by_key);
    }
    search->steering = inquiry->steering;
    search->steering_count = request->steering_count;
    search->should_stop = is_over;
    search->context = inquiry;
    return true;
}

void lg_inquiry_end(lg_inquiry *inquiry)
{
    free(inquiry->steering);
    inquiry->search->steering = NULL;
    inquiry->search->steering_count = 0;
    inquiry->search->should_stop = NULL;
    inquiry->search->context = NULL;
}

lg_state lg_inquiry_root(const lg_inquiry *inquiry)
{
    return lg_state_of(&inquiry->search->referee, &inquiry->position,
                       inquiry->position.halfmove_clock);
}

uint64_t lg_inquiry_nodes(const lg_inquiry *inquiry)
{
    return inquiry->search->nodes - inquiry->start_nodes;
}

static uint64_t nodes_left(const lg_inquiry *inquiry)
{
    uint64_t limit = inquiry->request->nodes, nodes = lg_inquiry_nodes(inquiry);
    if (!limit || limit > UINT64_MAX / 2)
        return UINT64_MAX;
    limit += inquiry->is_finishing ? limit / GRACE_PART + GRACE_NODES : 0;
    return limit > nodes ? limit - nodes : 0;
}

static void report(lg_inquiry *inquiry, int64_t now)
{
    inquiry->next_report_ms = now + REPORT_EVERY_MS;
    if (!inquiry->request->on_progress)
        return;
    inquiry->progress.nodes = lg_inquiry_nodes(inquiry);
    inquiry->progress.time_ms = now - inquiry->start_ms;
    inquiry->progress.memory_permille = lg_graph_permille(&inquiry->search->graph);
    inquiry->request->on_progress(inquiry->request->context, &inquiry->progress);
}

void lg_inquiry_enter(lg_inquiry *inquiry, lg_solve_stage stage)
{
    inquiry->progress.stage = stage;
    report(inquiry, lg_now_ms());
}

bool lg_inquiry_is_over(lg_inquiry *inquiry)
{
    const lg_solve_request *request = inquiry->request;
    int64_t now = lg_now_ms();
    if (now >= inquiry->next_report_ms)
        report(inquiry, now);
    bool is_late = request->time_ms && now - inquiry->start_ms >= request->time_ms;
    return is_overdue(inquiry) || !nodes_left(inquiry) || (is_late && !inquiry->is_finishing);
}

lg_edge lg_inquiry_run(lg_inquiry *inquiry, lg_task task)
{
    uint64_t left = nodes_left(inquiry);
    task.nodes = task.nodes < left ? task.nodes : left;
    return lg_search_run(inquiry->search, &task);
}

lg_edge lg_inquiry_recall(lg_inquiry *inquiry, const lg_state *state, lg_color winner)
{
    lg_edge win;
    lg_node *node;
    if (lg_graph_find(&inquiry->search->graph, state, &win, &node))
        return win;
    return lg_inquiry_run(inquiry, (lg_task){*state, winner, .nodes = UINT64_MAX});
}
