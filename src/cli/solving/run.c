#include "cli/solving/subcommands.h"

static int report(const cli_args *args, job_state state, bool is_repeated)
{
    if (cli_given(args, "json"))
        cli_print_json(json_pack("{s:o, s:s, s:b}", "job", text_to_json(args->operands[0]), "state",
                                 job_state_name(state), "repeated", is_repeated));
    else
        printf("%s: %s%s\n", args->operands[0], job_state_name(state),
               is_repeated ? " already" : "");
    return state != JOB_STOPPED ? CLI_DONE : cli_interrupted() ? CLI_INTERRUPTED : CLI_FAILED;
}

static int work_on(const job *self, cli_solver *work)
{
    lg_error error;
    job_state state = job_collect(self, work, &error);
    if (state == JOB_PROVED || state == JOB_REFUTED)
        return report(work->args, state, true);
    if (state == JOB_DAMAGED && (error.code == LG_ERROR_CANCELLED || !job_may_redo(self, &error)))
        return cli_report(&error);
    if (state == JOB_DAMAGED)
        cli_fail("%s; proving it again", error.message);

    char checkpoint[LG_PATH_SIZE];
    cli_solver_resume_from(work, job_path(self, ".checkpoint", checkpoint));
    cli_solver_ask_about(work, self->attacker);
    cli_solver_limit_time(work, cli_number(work->args, "time"));
    work->request.nodes = (uint64_t)cli_integer(work->args, "nodes");
    work->request.shrink_nodes = (uint64_t)cli_integer(work->args, "shrink");
    work->request.keep_proof = true;
    lg_solution solution;
    if (!cli_solver_solve(work, &solution, &error))
        return cli_report(&error);
    /* A draw too large to verify still shows that the attacker needs another move. */
    lg_solve_request unverified = {work->request.question, .nodes = 1};
    if (solution.value == LG_UNKNOWN) {
        if (!lg_solve(work->solver, &self->position, &unverified, &solution, &error))
            return cli_report(&error);
        if (solution.value == LG_WIN || solution.value == LG_LOSS)
            solution = (lg_solution){.value = LG_UNKNOWN};
    }
    if (!cli_solver_is_answered(work, &solution))
        return report(work->args, JOB_STOPPED, false);

    bool saved = job_save_result(self, &solution, &error);
    lg_proof_destroy(solution.proof);
    if (!saved)
        return cli_report(&error);
    lg_checkpoint_remove(checkpoint, NULL);
    bool is_proved = solution.value == (self->attacker == self->position.turn ? LG_WIN : LG_LOSS);
    return report(work->args, is_proved ? JOB_PROVED : JOB_REFUTED, false);
}

static int run(const cli_args *args)
{
    lg_error error;
    job self;
    cli_solver work = {0};
    bool ready = job_read(&self, args->operands[0], &error) &&
                 cli_solver_open(&work, args, &self.position, &error);
    int status = ready ? work_on(&self, &work) : cli_report(&error);
    cli_solver_close(&work);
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
    .example = "nf3/0123456789abcdef-0.job --threads 1 --hash 2000",
    .shared = CLI_JSON | CLI_DATA | CLI_THREADS | CLI_HASH,
    .options = options,
    .run = run,
};
