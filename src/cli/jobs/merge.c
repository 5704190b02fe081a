#include "cli/jobs/review.h"
#include "cli/jobs/subcommands.h"
#include "proof/build.h"

static int report_gaps(const cli_args *args, const tally *found)
{
    char path[LG_PATH_SIZE];
    json_t *answer = json_pack("{s:s}", "value", lg_value_name(LG_UNKNOWN));
    cli_progress_end();
    for (job_state state = 0; state < JOB_SPLIT; state++) {
        json_t *paths = json_array();
        for (size_t i = 0; i < found->jobs[state].count; i++) {
            job_path(&found->jobs[state].items[i], ".job", path);
            json_array_append_new(paths, text_to_json(path));
            if (state != JOB_PROVED && !cli_given(args, "json"))
                printf("%s: %s\n", path, job_state_name(state));
        }
        json_object_set_new(answer, job_state_name(state), paths);
    }
    if (cli_given(args, "json"))
        cli_print_json(json_incref(answer));
    json_decref(answer);
    return cli_fail("%zu jobs are proved, but not all; `largesse jobs next` %s",
                    found->jobs[JOB_PROVED].count,
                    found->jobs[JOB_REFUTED].count ? "finds other moves" : "lists those to run");
}

static bool save_whole(const worker *work, lg_proof *proof, const char *target, lg_error *error)
{
    if ((!lg_proof_shrink(proof, &work->solver.request.cancel, error) &&
         error->code != LG_ERROR_CANCELLED) ||
        (!cli_given(work->solver.args, "proof") && !worker_may_redo(work, error)) ||
        !lg_proof_save(proof, target, error))
        return false;
    worker_share(work, proof, work->line);
    return true;
}

/* The search has only to walk from the root to the jobs, and to redo what was too small to keep. */
static bool join(const plan *self, worker *work, lg_error *error)
{
    const cli_args *args = work->solver.args;
    char path[LG_PATH_SIZE];
    lg_solution solution;
    if (worker_collect(work, &self->root, error) == JOB_DAMAGED)
        cli_fail("%s", error->message);
    if (!plan_take_up(self, work, error) || !worker_search(work, &solution, error))
        return false;

    const char *target =
        cli_given(args, "proof") ? cli_text(args, "proof") : job_path(&self->root, ".lgp", path);
    bool is_won = solution.value == LG_WIN || solution.value == LG_LOSS;
    bool ok = !is_won ||
              (save_whole(work, solution.proof, target, error) && plan_issue(self, true, error));
    if (ok) {
        solution.proof_size = is_won ? lg_proof_size(solution.proof) : 0;
        cli_solver_print(&work->solver, &solution);
    }
    if (ok && is_won && !cli_given(args, "json"))
        printf("The proof is in %s\n", target);
    lg_proof_destroy(solution.proof);
    return ok;
}

static int run(const cli_args *args)
{
    lg_error error;
    plan self;
    tally found = {0};
    worker work = {0};
    bool ok = plan_read(&self, args->operands[0], &error) &&
              plan_review(&self, args, false, &found, &error);
    bool is_whole = ok && !tally_unfinished(&found) && !found.jobs[JOB_REFUTED].count;
    if (is_whole)
        ok = worker_open(&work, args, &self.root, self.line, &error) && join(&self, &work, &error);
    int status = !ok                 ? cli_report(&error)
                 : !is_whole         ? report_gaps(args, &found)
                 : cli_interrupted() ? CLI_INTERRUPTED
                                     : CLI_DONE;
    worker_close(&work);
    tally_destroy(&found);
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
    .description =
        "If any job is missing, running, stopped, damaged or refuted, it lists those and fails.",
    .example = "nf3 --proof nf3.lgp",
    .shared = CLI_LANG | CLI_JSON | CLI_DATA | CLI_THREADS | CLI_HASH,
    .options = options,
    .run = run,
};
