#include "cli/solving/subcommands.h"

/* The plan in the folder, or a new one for the position on the command line. */
static bool open_plan(const cli_args *args, plan *self, lg_error *error)
{
    const char *folder = args->operands[0];
    lg_position position;
    *self = (plan){0};
    if (!cli_position(args, &position, error))
        return false;
    lg_color attacker = (lg_color)cli_choice(args, "winner");
    if (!plan_exists(folder))
        return cli_given(args, "winner")
                   ? plan_init(self, folder, &position, attacker, error) &&
                         lg_make_folders(folder, error)
                   : lg_fail(error, LG_ERROR_SYNTAX, "a new split needs --winner");
    if (!plan_read(self, folder, error))
        return false;
    const lg_position *root = &self->root.position;
    bool is_same =
        (!cli_position_given(args) ||
         (lg_position_same(&position, root) && position.halfmove_clock == root->halfmove_clock &&
          position.rules.variant == root->rules.variant &&
          position.rules.stalemate == root->rules.stalemate)) &&
        (!cli_given(args, "winner") || attacker == self->root.attacker);
    return is_same ||
           lg_fail(error, LG_ERROR_ILLEGAL, "%s holds the jobs of another search", folder);
}

/*
 * The earlier moves stay, so that their jobs' results stay of use. After a refutation any of them
 * may be the wrong one, so the search is left to choose again.
 */
static bool take_up_earlier_work(const plan *self, cli_solver *work, lg_error *error)
{
    bool is_refuted = false;
    for (size_t i = 0; i < self->jobs.count; i++) {
        job_state state = job_collect(&self->jobs.items[i], work, error);
        is_refuted |= state == JOB_REFUTED && i >= self->open_start;
        if (state == JOB_DAMAGED)
            cli_fail("%s", error->message);
    }
    return is_refuted || plan_steer(self, work, error);
}

static void print_plan(const cli_args *args, const plan *self, const lg_solution *solution)
{
    size_t count = self->jobs.count - self->open_start;
    if (cli_given(args, "json"))
        cli_print_json(json_pack("{s:s, s:I}", "value", lg_value_name(solution->value), "jobs",
                                 (json_int_t)count));
    else if (count == 0)
        printf("No jobs are needed. Next: largesse jobs merge %s\n", args->operands[0]);
    else
        printf("%zu jobs. Next: parallel largesse jobs run --threads 1 ::: %s/*.job\n", count,
               args->operands[0]);
}

static bool split(const cli_args *args, plan *self, cli_solver *work, lg_error *error)
{
    char checkpoint[LG_PATH_SIZE];
    lg_solution solution = {0};
    lg_frontier frontier = {0};
    cli_solver_ask_about(work, self->root.attacker);
    cli_solver_limit_time(work, cli_number(args, "time"));
    work->request.nodes = (uint64_t)cli_integer(args, "nodes");
    cli_solver_resume_from(work, job_path(&self->root, ".checkpoint", checkpoint));
    work->request.keep_proof = true;
    bool ok = cli_solver_read_steering(work, error) && take_up_earlier_work(self, work, error) &&
              cli_solver_solve(work, &solution, error);
    if (ok && cli_solver_is_answered(work, &solution))
        ok = job_save_result(&self->root, &solution, error);
    else if (ok)
        ok =
            lg_solver_split(work->solver, &self->root.position, self->root.attacker, &work->request,
                            (size_t)cli_integer(args, "count"), &frontier, error) &&
            lg_checkpoint_save(work->solver, checkpoint, error);
    ok = ok && plan_write(self, args->operands[0], &frontier, error);
    if (ok)
        print_plan(args, self, &solution);
    lg_proof_destroy(solution.proof);
    lg_frontier_destroy(&frontier);
    return ok;
}

static int run(const cli_args *args)
{
    lg_error error;
    plan self;
    cli_solver work = {0};
    bool ok = open_plan(args, &self, &error) &&
              cli_solver_open(&work, args, &self.root.position, &error) &&
              split(args, &self, &work, &error);
    cli_solver_close(&work);
    plan_destroy(&self);
    return ok ? CLI_DONE : cli_report(&error);
}

static const cli_option options[] = {
    {"winner", CLI_CHOICE, "COLOUR", "the side whose win is to be proved",
     .choices = "white black"},
    {"count", CLI_INTEGER, "N", "about how many jobs to make", "64", .min = 1, .max = 10000},
    {"time", CLI_NUMBER, "SECONDS", "to search for the winner's moves", "10", .min = 0.001,
     .max = 1e9},
    {"nodes", CLI_INTEGER, "N", "the same, in nodes", .min = 1},
    STEERING_OPTIONS,
    SOLVER_OPTIONS,
    {0},
};

const cli_command jobs_split = {
    .name = "split",
    .operands = "DIR",
    .summary = "write a position's job files",
    .description = "It searches for a while, and makes a job of each defence that is left. Run it "
                   "again on the same folder after a job is refuted, or to cut the open ones "
                   "smaller: it keeps every result.",
    .example = "nf3 --moves Nf3 --winner black --count 100",
    .shared = CLI_POSITION | CLI_ENCODING | CLI_JSON | CLI_DATA | CLI_THREADS | CLI_HASH,
    .options = options,
    .run = run,
};
