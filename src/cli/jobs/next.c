#include "cli/jobs/review.h"
#include "cli/jobs/subcommands.h"
#include "cli/library.h"

static bool split_job(const cli_args *args, const job *hard, size_t count, size_t *parts,
                      lg_error *error)
{
    plan below = {.root = *hard};
    memcpy(below.line, hard->name, sizeof below.line);
    cut_request request = cut_request_of(args);
    request.count = count;
    bool ok = plan_cut_again(&below, args, request, error);
    *parts = below.jobs.count;
    if (ok && *parts)
        cli_fail("%s is split into %zu jobs", hard->name, *parts);
    plan_destroy(&below);
    return ok;
}

/* More jobs than there are machines to run them would only do the same work twice. */
static bool split_hard_jobs(const cli_args *args, const tally *found, bool *has_split,
                            lg_error *error)
{
    const job_list *stopped = &found->jobs[JOB_STOPPED];
    size_t wanted = (size_t)cli_integer(args, "count"),
           open = tally_unfinished(found) + found->jobs[JOB_SPLIT].count;
    for (size_t i = 0, parts; i < stopped->count && open < wanted; i++) {
        size_t share = (wanted - open - 1) / (stopped->count - i) + 2;
        if (!split_job(args, &stopped->items[i], share, &parts, error))
            return false;
        open += parts;
        *has_split = true;
    }
    return true;
}

static void print_jobs(const cli_args *args, const tally *found)
{
    char path[LG_PATH_SIZE];
    json_t *paths = json_array();
    cli_progress_end();
    size_t running = found->jobs[JOB_RUNNING].count;
    for (job_state state = JOB_STOPPED; state <= JOB_SPLIT; state++)
        for (size_t i = 0; i < found->jobs[state].count; i++) {
            if (job_is_running(&found->jobs[state].items[i])) {
                running++;
                continue;
            }
            job_path(&found->jobs[state].items[i], ".job", path);
            json_array_append_new(paths, text_to_json(path));
            if (!cli_given(args, "json"))
                puts(path);
        }
    if (cli_given(args, "json"))
        cli_print_json(json_pack("{s:O, s:I}", "jobs", paths, "running", (json_int_t)running));
    else if (running)
        cli_fail("%zu still running", running);
    else if (json_array_size(paths) == 0)
        cli_fail("no job is left. Next: largesse jobs merge %s", args->operands[0]);
    json_decref(paths);
}

/* GNU parallel complains of any file that it is told to carry and that is not there. */
static bool make_library(const char *folder, lg_error *error)
{
    char path[LG_PATH_SIZE];
    return lg_path_format(path, error, "%s/" LIBRARY_FOLDER, folder) &&
           lg_make_folders(path, error);
}

/* A job that is split goes on beside its parts, in case their moves are the wrong ones. */
static bool issue_split_jobs(const tally *found, lg_error *error)
{
    const job_list *split = &found->jobs[JOB_SPLIT];
    for (size_t i = 0; i < split->count; i++)
        if (!job_write(&split->items[i], error))
            return false;
    return true;
}

static int run(const cli_args *args)
{
    lg_error error;
    plan self;
    tally found = {0};
    bool has_split = false;
    bool ok = plan_read(&self, args->operands[0], &error) &&
              plan_review(&self, args, true, &found, &error) &&
              split_hard_jobs(args, &found, &has_split, &error);
    if (ok && has_split) {
        tally_destroy(&found);
        ok = plan_review(&self, args, true, &found, &error);
    }
    ok = ok && plan_issue(&self, false, &error) && issue_split_jobs(&found, &error) &&
         make_library(args->operands[0], &error);
    if (ok)
        print_jobs(args, &found);
    tally_destroy(&found);
    plan_destroy(&self);
    return ok ? CLI_DONE : cli_report(&error);
}

static const cli_option options[] = {
    {"count", CLI_INTEGER, "N", "split stopped jobs while fewer than this are open", "64", .min = 1,
     .max = 10000},
    CUT_OPTIONS,
    SOLVER_OPTIONS,
    {0},
};

const cli_command jobs_next = {
    .name = "next",
    .operands = "DIR",
    .summary = "list the jobs to run next, after mending the plan",
    .description =
        "It verifies the results that have come in, finds other moves where a job is "
        "refuted, and splits jobs that were stopped. It lists nothing once none is left.",
    .example = "nf3 --count 100 > todo",
    .shared = CLI_JSON | CLI_DATA | CLI_THREADS | CLI_HASH,
    .options = options,
    .run = run,
};
