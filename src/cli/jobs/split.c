#include "cli/jobs/cut.h"
#include "cli/jobs/reconsider.h"
#include "cli/jobs/subcommands.h"

static bool begin_plan(const cli_args *args, plan *self, lg_error *error)
{
    lg_game game = {0};
    bool ok = (cli_given(args, "winner") ||
               lg_fail(error, LG_ERROR_SYNTAX, "a new split needs --winner")) &&
              cli_game(args, &game, error) && lg_make_folders(args->operands[0], error);
    if (ok && !lg_line_name(game.moves, game.plies, self->line, NULL))
        *self->line = '\0';
    lg_game_destroy(&game);
    return ok;
}

/* The plan in the folder, or a new one for the position on the command line. */
static bool open_plan(const cli_args *args, plan *self, lg_error *error)
{
    const char *folder = args->operands[0];
    lg_color attacker = (lg_color)cli_choice(args, "winner");
    *self = (plan){.root.attacker = attacker};
    if (!cli_position(args, &self->root.position, error) ||
        !job_place(&self->root, folder, JOB_ROOT, error))
        return false;
    if (!job_has(&self->root, ".json"))
        return begin_plan(args, self, error);
    lg_position position = self->root.position;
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

static void print_plan(const cli_args *args, const plan *self, lg_value value)
{
    size_t count = self->jobs.count - self->open_start;
    if (cli_given(args, "json"))
        cli_print_json(
            json_pack("{s:s, s:I}", "value", lg_value_name(value), "jobs", (json_int_t)count));
    else if (count == 0)
        printf("No jobs are needed. Next: largesse jobs merge %s\n", args->operands[0]);
    else
        printf("%zu jobs. Next: parallel largesse jobs run --threads 1 ::: %s/*.job\n", count,
               args->operands[0]);
}

static int run(const cli_args *args)
{
    lg_error error;
    lg_value value;
    plan self;
    worker work = {0};
    bool ok = open_plan(args, &self, &error) &&
              worker_open(&work, args, &self.root, self.line, &error) &&
              cli_solver_read_steering(&work.solver, &error);
    size_t given = work.solver.steering.count;
    ok = ok && plan_take_up(&self, &work, &error) &&
         plan_cut(&self, &work, cut_request_of(args), &value, &error) &&

         plan_issue(&self, false, &error);
    if (ok) {
        plan_pin_moves(&self, work.solver.steering.items, given);
        print_plan(args, &self, value);
    }
    worker_close(&work);
    plan_destroy(&self);
    return ok ? CLI_DONE : cli_report(&error);
}

static const cli_option options[] = {
    {"winner", CLI_CHOICE, "COLOUR", "the side whose win is to be proved",
     .choices = "white black"},
    {"count", CLI_INTEGER, "N", "about how many jobs to make", "64", .min = 1, .max = 10000},
    CUT_OPTIONS,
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
