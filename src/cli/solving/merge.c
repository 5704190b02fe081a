#include "cli/solving/subcommands.h"
#include "proof/build.h"

typedef struct tally {
    json_t *paths[JOB_STATES]; /* of the jobs in each state */
    bool is_whole;
} tally;

static tally collect(const plan *self, cli_solver *work)
{
    tally found = {.is_whole = true};
    for (int state = 0; state < JOB_STATES; state++)
        found.paths[state] = json_array();
    for (size_t i = 0; i < self->jobs.count && !cli_interrupted(); i++) {
        char path[LG_PATH_SIZE];
        lg_error error;
        cli_progress("checking job %zu of %zu", i + 1, self->jobs.count);
        job_state state = job_collect(&self->jobs.items[i], work, &error);
        if (state == JOB_DAMAGED)
            cli_fail("%s", error.message);
        if (i < self->open_start)
            continue;
        json_array_append_new(found.paths[state],
                              text_to_json(job_path(&self->jobs.items[i], ".job", path)));
        found.is_whole &= state == JOB_PROVED;
    }
    return found;
}

static int report_gaps(const cli_args *args, const tally *found)
{
    if (cli_given(args, "json")) {
        json_t *answer = json_pack("{s:s}", "value", lg_value_name(LG_UNKNOWN));
        for (int state = 0; state < JOB_STATES; state++)
            json_object_set(answer, job_state_name(state), found->paths[state]);
        cli_print_json(answer);
    } else {
        for (int state = JOB_REFUTED; state < JOB_STATES; state++)
            for (size_t i = 0; i < json_array_size(found->paths[state]); i++)
                printf("%s: %s\n", json_string_value(json_array_get(found->paths[state], i)),
                       job_state_name(state));
    }
    return cli_fail(
        "%zu jobs are proved, but not all; %s", json_array_size(found->paths[JOB_PROVED]),
        json_array_size(found->paths[JOB_REFUTED]) ? "split the folder again to find other moves"
                                                   : "run the others again");
}

/* The search has only to walk from the root to the jobs, and to redo what was too small to keep. */
static int join(const plan *self, cli_solver *work)
{
    char checkpoint[LG_PATH_SIZE], path[LG_PATH_SIZE];
    lg_error error;
    lg_solution solution;
    if (job_collect(&self->root, work, &error) == JOB_DAMAGED)
        cli_fail("%s", error.message);
    cli_solver_resume_from(work, job_path(&self->root, ".checkpoint", checkpoint));
    cli_solver_ask_about(work, self->root.attacker);
    work->request.keep_proof = true;
    if (!plan_steer(self, work, &error) || !cli_solver_solve(work, &solution, &error))
        return cli_report(&error);

    const char *target = cli_given(work->args, "proof") ? cli_text(work->args, "proof")
                                                        : job_path(&self->root, ".lgp", path);
    bool is_won = solution.value == LG_WIN || solution.value == LG_LOSS;
    bool saved = !is_won || ((lg_proof_shrink(solution.proof, &work->request.cancel, &error) ||
                              error.code == LG_ERROR_CANCELLED) &&
                             (target != path || job_may_redo(&self->root, &error)) &&
                             lg_proof_save(solution.proof, target, &error));
    if (saved) {
        solution.proof_size = is_won ? lg_proof_size(solution.proof) : 0;
        cli_solver_print(work, &solution);
    }
    if (saved && is_won && !cli_given(work->args, "json"))
        printf("The proof is in %s\n", target);
    lg_proof_destroy(solution.proof);
    return !saved ? cli_report(&error) : cli_interrupted() ? CLI_INTERRUPTED : CLI_DONE;
}

static int run(const cli_args *args)
{
    lg_error error;
    plan self;
    cli_solver work = {0};
    int status;
    if (plan_read(&self, args->operands[0], &error) &&
        cli_solver_open(&work, args, &self.root.position, &error)) {
        tally found = collect(&self, &work);
        status = cli_interrupted() ? (cli_fail("stopped"), CLI_INTERRUPTED)
                 : found.is_whole  ? join(&self, &work)
                                   : report_gaps(args, &found);
        for (int state = 0; state < JOB_STATES; state++)
            json_decref(found.paths[state]);
    } else {
        status = cli_report(&error);
    }
    cli_solver_close(&work);
    plan_destroy(&self);
    return status;
}

static const cli_option options[] = {
    {"proof", CLI_PATH, "FILE", .help = "where the proof goes, in place of DIR/plan.lgp"},
    SOLVER_OPTIONS,
    {0},
};

const cli_command jobs_merge = {
    .name = "merge",
    .operands = "DIR",
    .summary = "join the jobs' results into one verified proof",
    .description = "If any job is missing, stopped, damaged or refuted, it lists those, changes "
                   "nothing and fails.",
    .example = "nf3 --proof nf3.lgp",
    .shared = CLI_LANG | CLI_JSON | CLI_DATA | CLI_THREADS | CLI_HASH,
    .options = options,
    .run = run,
};
