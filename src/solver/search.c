/* Running a search: its threads, its limits, and the pauses in which the graph makes room. */
#include "solver/searcher.h"

#include "base/error.h"
#include "base/threads.h"

#include <stdlib.h>

enum {
    SLICE_NODES = 4096, /* between two looks at the limits, each from the root */
    SOLO_NODES = 16384, /* less work than this does not repay starting threads */
    BYTES_PER_THREAD = 1 << 20,
};

typedef struct run {
    lg_search *search;
    const lg_task *task;
    uint64_t until; /* the search's count of nodes at which the threads stop */
    atomic_bool paused, finished;
} run;

static void reset_cursors(lg_search *search)
{
    for (int i = 0; i < search->thread_count; i++)
        search->searchers[i].cursor = (lg_graph_cursor){0};
}

static void forget_killers(lg_search *search)
{
    for (int i = 0; i < search->thread_count; i++)
        memset(&search->searchers[i].killers, 0, sizeof(lg_killers));
}

bool lg_search_init(lg_search *search, int threads, size_t bytes, lg_error *error)
{
    bytes = bytes < BYTES_PER_THREAD ? BYTES_PER_THREAD : bytes;
    if ((size_t)threads > bytes / BYTES_PER_THREAD)
        threads = (int)(bytes / BYTES_PER_THREAD);
    *search = (lg_search){.thread_count = threads};
    search->searchers = aligned_alloc(_Alignof(lg_searcher), threads * sizeof(lg_searcher));
    if (!search->searchers)
        return lg_fail_memory(error);
    for (int i = 0; i < threads; i++) {
        search->searchers[i].search = search;
        search->searchers[i].nodes = 0;
        search->searchers[i].path = NULL;
    }
    forget_killers(search);
    reset_cursors(search);
    if (lg_graph_init(&search->graph, bytes, error))
        return true;
    lg_search_destroy(search);
    return false;
}

void lg_search_destroy(lg_search *search)
{
    lg_graph_destroy(&search->graph);
    lg_keymap_clear(&search->steering);
    free(search->advice.items);
    search->advice = (lg_advice_list){0};
    free(search->searchers);
    search->searchers = NULL;
}

void lg_search_clear(lg_search *search)
{
    lg_graph_clear(&search->graph);
    forget_killers(search);
    reset_cursors(search);
}

static void make_room_if_full(lg_search *search)
{
    bool is_full = false;
    for (int i = 0; i < search->thread_count; i++)
        is_full |= search->searchers[i].cursor.is_full;
    if (is_full) {
        lg_graph_make_room(&search->graph);
        reset_cursors(search);
    }
}

void lg_search_add_win(lg_search *search, uint64_t key, lg_edge win, bool replace)
{
    lg_graph_add_win(&search->graph, &search->searchers[0].cursor, key, win, replace);
    make_room_if_full(search);
}

void lg_search_add_node(lg_search *search, const lg_node *node)
{
    lg_graph_cursor *cursor = &search->searchers[0].cursor;
    lg_node *copy = lg_graph_allocate(&search->graph, cursor, node->count);
    if (copy) {
        memcpy(copy, node, (LG_NODE_WORDS + node->count) * sizeof(uint64_t));
        LG_STORE(copy->is_unchecked, true);
        lg_graph_publish(&search->graph, cursor, copy);
    }
    make_room_if_full(search);
}

static lg_edge judge_by_node(lg_search *search, const lg_state *state, lg_color attacker)
{
    lg_edge verdict = {0};
    search->searchers[0].attacker = attacker;
    while (!lg_dfpn(&search->searchers[0], state, 0, 0, &verdict))
        make_room_if_full(search);
    return verdict;
}

void lg_search_deny(lg_search *search, const lg_state *state, lg_color color)
{
    lg_edge edge = judge_by_node(search, state, color);
    lg_node *node;
    if (!lg_graph_find(&search->graph, state, &edge, &node) && node) {
        for (int i = 0; i < node->count; i++) {
            edge = LG_LOAD(node->edges[i]);
            if (!lg_edge_is_won(edge))
                edge.pn[color] = LG_PN_INFINITE;
            LG_STORE(node->edges[i], edge);
        }
        LG_STORE(node->work, lg_work_at_level(LG_WORK_LEVELS - 1));
        judge_by_node(search, state, color);
    }
    make_room_if_full(search);
}

static int threshold_of(const lg_task *task)
{
    return task->give_up_at ? task->give_up_at : LG_PN_INFINITE;
}

bool lg_task_is_done(const lg_task *task, lg_edge verdict)
{
    return lg_edge_settles(verdict, task->attacker) ||
           verdict.pn[task->attacker] >= threshold_of(task);
}

/* Searches up to `nodes` from the root, and says whether the task is done. */
static bool work_slice(lg_searcher *self, const lg_task *task, uint64_t nodes, lg_edge *verdict)
{
    uint64_t start = self->nodes;
    self->attacker = task->attacker;
    bool judged = lg_dfpn(self, &task->root, threshold_of(task), start + nodes, verdict);
    self->search->nodes += self->nodes - start;
    return judged && lg_task_is_done(task, *verdict);
}

static void work(void *context, int index)
{
    run *shared = context;
    lg_search *search = shared->search;
    lg_searcher *self = &search->searchers[index];
    for (uint64_t nodes; !shared->paused && (nodes = search->nodes) < shared->until;) {
        uint64_t left = shared->until - nodes;
        lg_edge verdict = {0};
        if (work_slice(self, shared->task, left < SLICE_NODES ? left : SLICE_NODES, &verdict) ||
            (index == 0 && search->should_stop && search->should_stop(search->context)))
            shared->finished = true;
        if (shared->finished || self->cursor.is_full)
            shared->paused = true;
    }
}

/* The steering move while that might win, or else the chooser's cheapest choice. */
static lg_move most_promising(const lg_search *search, const lg_state *state)
{
    lg_edge best = lg_edge_drawn();
    lg_node *node;
    if (lg_graph_find(&search->graph, state, &best, &node) || !node)
        return best.move;
    lg_color chooser = lg_state_chooser(state);
    int steered = lg_steered_edge(search, state, node, chooser);
    for (int i = 0; i < node->count; i++) {
        lg_edge edge = LG_LOAD(node->edges[i]);
        if (steered < 0 ? edge.pn[chooser] < best.pn[chooser] : i == steered)
            best = edge;
    }
    return best.move;
}

lg_edge lg_search_run(lg_search *search, const lg_task *task)
{
    lg_searcher *first = &search->searchers[0];
    lg_edge verdict;
    int choice_count = lg_state_choices(&search->game, &task->root, first->choices);
    if (lg_state_result(&search->game, &task->root, choice_count, &verdict))
        return verdict;

    search->root_clock = task->root.clock;
    uint64_t start = search->nodes;
    uint64_t end = task->nodes > UINT64_MAX - start ? UINT64_MAX : start + task->nodes;
    run shared = {.search = search, .task = task};
    while (!shared.finished && search->nodes < end) {
        bool warming_up = search->nodes < start + SOLO_NODES && start + SOLO_NODES < end;
        int threads =
            task->alone || warming_up || task->nodes <= SOLO_NODES ? 1 : search->thread_count;
        for (int i = 0; i < threads; i++)
            search->searchers[i].has_company = threads > 1;
        shared.until = warming_up ? start + SOLO_NODES : end;
        shared.paused = false;
        lg_run_parallel(threads, work, &shared);
        make_room_if_full(search);
    }

    verdict = judge_by_node(search, &task->root, task->attacker);
    if (!lg_edge_is_won(verdict))
        verdict.move = most_promising(search, &task->root);
    make_room_if_full(search);
    return verdict;
}
