#include "solver/solve_run.h"

#include "base/clock.h"
#include "proof/store.h"
#include "solver/checkpoint.h"

enum { REPORT_EVERY_MS = 1000 };

/* A large checkpoint is written less often, so that it takes only a part of the time. */
enum { SAVE_EVERY_MS = 120000, SAVE_AT_LEAST_EVERY_MS = 300000, SAVING_PART = 50 };

/*
 * Finishing may pass a limit by a part of it and this much more. It needs a bound, as a forgotten
 * win is proved again, and the tablebases that it leaned on may be gone.
 */
enum { GRACE_PART = 8, GRACE_MS = 1000, GRACE_NODES = 1 << 22 };

static bool has_new_advice(const lg_solve_run *run)
{
    const lg_advice_list *latest = &run->solver->advice, *taken = &run->search->advice;
    bool differs = latest->count != taken->count;
    for (size_t i = 0; !differs && i < latest->count; i++) {
        lg_advice a = latest->items[i], b = taken->items[i];
        differs = a.key != b.key || a.move != b.move || a.is_set_aside != b.is_set_aside;
    }
    return differs;
}

static bool ends_turn(void *context)
{
    lg_solve_run *run = context;
    return lg_solve_run_is_over(run) || has_new_advice(run) || run->solver->new_steering.count;
}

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
    if (search->game.basis.fifty_moves_off)
        run->position.halfmove_clock = 0;
    if (!lg_solver_adopt_rules(solver, position->rules, error) ||
        !lg_steer_as_asked(&search->steering, request, error))
        return false;
    search->should_stop = ends_turn;
    search->context = run;
    search->graph.overflow.least_level = LG_LEVEL_WORTH_SEEKING;
    return true;
}

void lg_solve_run_end(lg_solve_run *run)
{
    lg_keymap_clear(&run->search->steering);
    run->solver->new_steering.count = 0;
    run->search->should_stop = NULL;
    run->search->context = NULL;
}

static void note_saved(lg_solve_run *run, int64_t took_ms)
{
    int64_t wait = took_ms * SAVING_PART;
    run->save_every_ms = run->solver->save_every_ms      ? run->solver->save_every_ms
                         : wait < SAVE_EVERY_MS          ? SAVE_EVERY_MS
                         : wait > SAVE_AT_LEAST_EVERY_MS ? SAVE_AT_LEAST_EVERY_MS
                                                         : wait;
    run->saved_ms = lg_now_ms();
    run->saved_nodes = run->search->nodes;
}

bool lg_solve_run_resume(lg_solve_run *run, lg_error *error)
{
    const char *path = run->request->checkpoint;
    if (path && !lg_checkpoint_load(run->solver, path, error))
        return false;
    run->is_resumed = path != NULL;
    note_saved(run, 0);
    return true;
}

static void save_if_older(lg_solve_run *run, int64_t age_ms)
{
    int64_t start = lg_now_ms();
    if (!run->is_resumed || run->search->nodes == run->saved_nodes ||
        start - run->saved_ms < age_ms)
        return;
    lg_checkpoint_keep(run->solver, run->request->checkpoint, NULL); /* the next try may succeed */
    note_saved(run, lg_now_ms() - start);
}

/* If there is no memory for it, the earlier advice stands. */
static void take_up_advice(lg_solve_run *run)
{
    const lg_advice_list *latest = &run->solver->advice;
    lg_advice_list *taken = &run->search->advice;
    if (!LG_ARRAY_ROOM(taken, latest->count, NULL))
        return;
    for (taken->count = 0; taken->count < latest->count; taken->count++)
        taken->items[taken->count] = latest->items[taken->count];
}

void lg_solver_take_up_steering(lg_solver *solver)
{
    lg_steering_list *waiting = &solver->new_steering;
    for (size_t i = 0; i < waiting->count; i++)
        lg_steer(&solver->search.steering, waiting->items[i], NULL);
    waiting->count = 0;
}

lg_proof *lg_solve_run_proof(const lg_solve_run *run, lg_claim claim, lg_color prover,
                             lg_error *error)
{
    return lg_proof_create_on(run->search->game.basis, &run->position, claim, prover, error);
}

bool lg_solve_run_is_ending(const lg_solve_run *run)
{
    return lg_count_men(&run->position) <=
           (run->search->game.basis.five_men ? LG_TABLES_MAX_MEN + 1 : LG_PROOF_TABLE_MEN);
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
    limit += run->solver->writing ? limit / GRACE_PART + GRACE_NODES : 0;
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
    /* The next stage may be long and have no turns, or be the one that runs out of memory. */
    save_if_older(run, run->save_every_ms / 4);
    run->search->graph.overflow.least_level = 0;
    run->progress.stage = stage;
    report(run, lg_now_ms());
}

void lg_solve_run_end_writing(lg_solve_run *run)
{
    lg_solve_run_enter(run, LG_STAGE_VERIFYING);
    run->solver->writing = NULL;
}

bool lg_solve_run_is_over(lg_solve_run *run)
{
    const lg_solve_request *request = run->request;
    int64_t now = lg_now_ms();
    if (now >= run->next_report_ms)
        report(run, now);
    bool is_late = request->time_ms && now - run->start_ms >= request->time_ms;
    return is_overdue(run) || !nodes_left(run) || (is_late && !run->solver->writing);
}

lg_edge lg_solve_run_run(lg_solve_run *run, lg_task task)
{
    uint64_t left = nodes_left(run);
    left = task.nodes < left ? task.nodes : left;
    for (;;) {
        uint64_t start = run->search->nodes;
        task.nodes = left < LG_TURN_NODES ? left : LG_TURN_NODES;
        take_up_advice(run);
        lg_solver_take_up_steering(run->solver);
        lg_edge verdict = lg_search_run(run->search, &task);
        save_if_older(run, run->save_every_ms);
        uint64_t spent = run->search->nodes - start;
        if (spent >= left || lg_task_is_done(&task, verdict) || lg_solve_run_is_over(run))
            return verdict;
        left -= spent;
    }
}

/* A checkpoint keeps no borrowed win, so one that is slow to come back may be the book's. */
static lg_edge prove_again(lg_solve_run *run, const lg_state *state, lg_color winner)
{
    lg_edge win;
    lg_task task = {*state, winner, .nodes = lg_solver_nodes_per_lookup(run->solver)};
    while (!lg_edge_settles(win = lg_solve_run_run(run, task), winner) &&
           !lg_solve_run_is_over(run)) {
        lg_solver_consult_book(run->solver, state);
        task.nodes += task.nodes < UINT32_MAX ? task.nodes : 0;
    }
    return win;
}

lg_edge lg_solve_run_recall(lg_solve_run *run, const lg_state *state, lg_color winner)
{
    lg_edge win;
    lg_node *node;
    if (!lg_graph_find(&run->search->graph, state, &win, &node))
        win = prove_again(run, state, winner);
    /* It is part of a proof now, which a resumed run will have to write again. */
    if (run->is_resumed)
        lg_graph_keep_win(&run->search->graph, state->key);
    return win;
}
