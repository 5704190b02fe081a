#include "cli/jobs/subcommands.h"
#include "cli/jobs/worker.h"

static int report(const cli_args *args, job_state state, bool is_repeated)
{
    if (cli_given(args, "json"))
        cli_print_json(json_pack("{s:o, s:s, s:b}", "job", text_to_json(args->operands[0]), "state",
                                 job_state_name(state), "repeated", is_repeated));
    else
        printf("%s: %s%s\n", args->operands[0], job_state_name(state),
               is_repeated ? " already" : "");
    return job_state_is_result(state) ? CLI_DONE : cli_interrupted() ? CLI_INTERRUPTED : CLI_FAILED;
}

static int work_on(worker *self)
{
    lg_error error;
    cli_solver *work = &self->solver;
    job_state state = worker_collect(self, &self->job, &error);
    if (job_state_is_result(state)) {
        job_remove_checkpoint(&self->job);
        return report(work->args, state, true);
    }
    if (job_is_running(&self->job))
        return report(work->args, JOB_RUNNING, true);
    if (state == JOB_DAMAGED &&
        (error.code == LG_ERROR_CANCELLED || !worker_may_redo(self, &error)))
        return cli_report(&error);
    if (state == JOB_DAMAGED)
        cli_fail("%s; proving it again", error.message);

    cli_solver_limit_time(work, cli_number(work->args, "time"));
    work->request.nodes = (uint64_t)cli_integer(work->args, "nodes");
    work->request.shrink_nodes = (uint64_t)cli_integer(work->args, "shrink");
    lg_solution solution;
    if (!worker_search(self, &solution, &error))
        return cli_report(&error);
    if (!cli_solver_is_answered(work, &solution))
        return report(work->args, JOB_STOPPED, false);

    bool saved = worker_save(self, &solution, &error);
    lg_proof_destroy(solution.proof);
    if (!saved)
        return cli_report(&error);
    lg_checkpoint_remove(self->checkpoint, NULL);
    return report(work->args, job_state_of(&self->job, NULL), false);
}

static int run(const cli_args *args)
{
    lg_error error;
    job task;
    worker self = {0};
    bool ready = job_read(&task, args->operands[0], &error) &&
                 worker_open(&self, args, &task, task.name, &error);
    int status = ready ? work_on(&self) : cli_report(&error);
    worker_close(&self);
    return status;
}

static const cli_option options[] = {
    {"time", CLI_NUMBER, "SECONDS", "stop after this long", .min = 0.001, .max = 1e9},
    {"nodes", CLI_INTEGER, "N", "stop after about this many nodes", .min = 1},
    {"shrink", CLI_INTEGER, "NODES", "to spend on a smaller proof", .fallback = "100000"},
    SOLVER_OPTIONS,
    {0},
};

const cli_command jobs_run = {
    .name = "run",
    .operands = "JOB",
    .summary = "work on one job file",
    .description = "The result goes beside the job's file. A finished job is not done twice, and a "
                   "stopped one goes on from its checkpoint; the exit status is 0 once it has a "
                   "result.",
    .example = "nf3/g1f3-e7e5-f3e5.job --threads 1 --hash 2000",
    .shared = CLI_JSON | CLI_DATA | CLI_THREADS | CLI_HASH,
    .options = options,
    .run = run,
};
