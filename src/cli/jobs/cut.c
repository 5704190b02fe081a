#include "cli/jobs/cut.h"

#include "base/clock.h"

cut_request cut_request_of(const cli_args *args)
{
    return (cut_request){cli_number(args, "time"), (uint64_t)cli_integer(args, "nodes"),
                         (size_t)cli_integer(args, "count")};
}

/*
 * The earlier moves stay, so that their jobs' results stay of use. After a refutation any of them
 * may be the wrong one, so the search is left to choose again.
 */
bool plan_take_up(const plan *self, worker *work, lg_error *error)
{
    bool is_refuted = false;
    for (size_t i = 0; i < self->jobs.count; i++) {
        job_state state = worker_collect(work, &self->jobs.items[i], error);
        if (cli_interrupted())
            return lg_fail_cancelled(error);
        is_refuted |= state == JOB_REFUTED && i >= self->open_start;
        if (state == JOB_DAMAGED)
            cli_fail("%s", error->message);
    }
    for (size_t i = 0; !is_refuted && i < self->steering.count; i++) {
        const lg_steering *step = &self->steering.items[i];
        if (!cli_solver_steer(&work->solver, &step->position, step->move, error))
            return false;
    }
    return true;
}

static bool cut_frontier(plan *self, worker *work, size_t count, lg_error *error)
{
    cli_solver *solver = &work->solver;
    lg_frontier frontier;
    lg_part_line *lines;
    bool ok = lg_solver_split_with_lines(solver->solver, &self->root.position, self->root.attacker,
                                         &solver->request, count, &frontier, &lines, error) &&
              lg_checkpoint_save(solver->solver, work->checkpoint, error);
    /* The root stays a part only when the attacker cannot win there. */
    if (ok && count > 1 && frontier.part_count == 1 && lines[0].length == 0) {
        frontier.part_count = 0;
        ok = worker_save(work, &(lg_solution){.value = LG_UNKNOWN}, error);
    }
    ok = ok && plan_write(self, &frontier, lines, error);
    lg_frontier_destroy(&frontier);
    free(lines);
    return ok;
}

bool plan_cut(plan *self, worker *work, cut_request request, lg_value *value, lg_error *error)
{
    lg_solution solution = {.value = LG_UNKNOWN};
    work->solver.start_ms = lg_now_ms();
    cli_solver_limit_time(&work->solver, request.seconds);
    work->solver.request.nodes = request.nodes;
    bool ok = worker_search(work, &solution, error) &&
              (cli_solver_is_answered(&work->solver, &solution)
                   ? worker_save(work, &solution, error) &&
                         plan_write(self, &(lg_frontier){0}, NULL, error)
                   : cut_frontier(self, work, request.count, error));
    if (value)
        *value = solution.value;
    lg_proof_destroy(solution.proof);
    return ok;
}

bool plan_cut_again(plan *self, const cli_args *args, cut_request request, lg_error *error)
{
    worker work;
    bool ok = worker_open(&work, args, &self->root, self->line, error) &&
              plan_take_up(self, &work, error) && plan_cut(self, &work, request, NULL, error);
    worker_close(&work);
    return ok;
}
