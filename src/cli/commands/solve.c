#include "base/clock.h"
#include "cli/library.h"
#include "cli/solving/solver.h"
#include "cli/status/naming.h"
#include "proof/library.h"
#include "rules/bitboard.h"

#include <math.h>
#include <unistd.h>

enum {
    WORTH_KEEPING_MS = 3000,
    DEFAULT_SHRINK_NODES = 1000000,
    FEW_MEN = 6, /* one capture from the five-man tablebases */
};

/* Where a run leaves its checkpoint, or a win that the library cannot hold. Empty if nowhere. */
typedef struct saved_files {
    char proof[LG_PATH_SIZE], checkpoint[LG_PATH_SIZE];
} saved_files;

static void find_saved_files(const cli_solver *self, saved_files *kept)
{
    char folder[LG_PATH_SIZE], stem[LG_PATH_SIZE];
    lg_error error;
    if (cli_data_path(self->args, SEARCHES_FOLDER, folder, &error) &&
        lg_make_folders(folder, &error) &&
        (access(folder, W_OK) == 0 || lg_fail_errno(&error, "cannot write in %s", folder)) &&
        search_stem(self->args, &self->position, stem, &error) &&
        lg_path_format(kept->proof, &error, "%s%s.lgp", stem,
                       cli_fifty_moves_off(self->args) ? "-no-fifty" : "") &&
        lg_path_format(kept->checkpoint, &error, "%s.checkpoint", stem))
        return;
    cli_fail("%s; this run will not be kept", error.message);
    *kept = (saved_files){"", ""};
}

/* What was kept only saves time, so a damaged file is reported and passed over. */
static void recall(cli_solver *self, saved_files *kept)
{
    lg_error error;
    find_saved_files(self, kept);
    if (*kept->checkpoint && !self->request.checkpoint)
        cli_solver_resume_from(self, kept->checkpoint);
    if (!lg_stored_may_replace(&lg_proof_format, kept->proof, &error)) {
        cli_fail("%s", error.message);
        *kept->proof = '\0';
    }
    if (access(kept->proof, F_OK) != 0 || !self->tables || self->is_in_book)
        return;
    lg_proof *proof = cli_solver_load_win(self, kept->proof, &self->position, &error);
    if (!(proof && lg_solver_add_lemma(self->solver, proof, &error)) &&
        error.code != LG_ERROR_CANCELLED)
        cli_fail("%s; starting afresh", error.message);
}

static bool keep_win(const cli_solver *self, const saved_files *kept, const lg_proof *proof,
                     lg_error *error)
{
    if (!lg_library_accepts(proof, NULL))
        return !*kept->proof || lg_proof_save(proof, kept->proof, error);
    lg_game line = {0};
    bool ok = cli_game(self->args, &line, error) &&
              cli_library_add(self->args, proof, &line, NULL, error);
    lg_game_destroy(&line);
    return ok;
}

static void keep(const cli_solver *self, const saved_files *kept, const lg_solution *solution)
{
    lg_error error;
    bool is_won = solution->value == LG_WIN || solution->value == LG_LOSS;
    if (solution->value == LG_DRAW && *kept->checkpoint)
        lg_checkpoint_remove(kept->checkpoint, NULL);
    bool is_worth_it = lg_now_ms() - self->start_ms >= WORTH_KEEPING_MS ||
                       cli_given(self->args, "proof") || access(kept->checkpoint, F_OK) == 0 ||
                       access(kept->proof, F_OK) == 0;
    if (is_won && solution->proof && *kept->checkpoint && is_worth_it) {
        if (keep_win(self, kept, solution->proof, &error))
            lg_checkpoint_remove(kept->checkpoint, NULL);
        else
            cli_fail("%s", error.message);
    }
}

/* Hours of work should not end in finding that the proof has nowhere to go. */
static bool check_writable(const char *path, lg_error *error)
{
    lg_draft draft;
    if (!lg_draft_open(&draft, path, error))
        return false;
    lg_draft_discard(&draft);
    return true;
}

static bool read_request(cli_solver *self, lg_error *error)
{
    const cli_args *args = self->args;
    const char *proof_path = cli_text(args, "proof");
    cli_solver_limit_time(self, cli_number(args, "time"));
    self->request.nodes = (uint64_t)cli_integer(args, "nodes");
    lg_solver_save_every(self->solver, (int64_t)ceil(cli_number(args, "save-every") * 1000));
    self->request.shortest = cli_given(args, "shortest");
    self->request.checkpoint = cli_text(args, "checkpoint");
    self->request.shrink_nodes = cli_given(args, "shrink") ? (uint64_t)cli_integer(args, "shrink")
                                 : proof_path              ? DEFAULT_SHRINK_NODES
                                                           : 0;
    lg_solver_set_fifty_moves(self->solver, !cli_fifty_moves_off(args));
    if (cli_given(args, "tables") ? cli_integer(args, "tables") == LG_TABLES_MAX_MEN
                                  : lg_count_men(&self->position) <= FEW_MEN)
        cli_solver_use_five_men(self);
    self->request.keep_proof = proof_path || !self->is_in_book;
    if (cli_given(args, "winner"))
        cli_solver_ask_about(self, (lg_color)cli_choice(args, "winner"));
    return cli_solver_read_steering(self, error) &&
           (!cli_given(args, "advise") ||
            cli_solver_use_adviser(self, (uint64_t)cli_integer(args, "advise"), error)) &&
           (!proof_path || check_writable(proof_path, error)) &&
           (!self->request.checkpoint || check_writable(self->request.checkpoint, error));
}

static int solve(cli_solver *self)
{
    const char *proof_path = cli_text(self->args, "proof");
    saved_files kept = {"", ""};
    if (!cli_given(self->args, "no-book"))
        recall(self, &kept);
    lg_error error;
    lg_solution solution;
    if (!cli_solver_solve(self, &solution, &error))
        return cli_report(&error);
    keep(self, &kept, &solution);
    bool saved =
        !proof_path || !solution.proof || lg_proof_save(solution.proof, proof_path, &error);
    cli_solver_try_other_rule(self, &solution);
    cli_solver_print(self, &solution);
    if (proof_path && !solution.proof)
        cli_fail("there is no proof to write to %s", proof_path);
    lg_proof_destroy(solution.proof);
    if (!saved)
        return cli_report(&error);
    if (solution.value != LG_UNKNOWN || !cli_interrupted())
        return CLI_DONE;
    if (self->is_unsaved)
        cli_fail("stopped");
    else if (self->request.checkpoint)
        cli_fail("stopped; the same command goes on from %s", self->request.checkpoint);
    else
        cli_fail("stopped; with --checkpoint a search can go on later");
    return CLI_INTERRUPTED;
}

static int run(const cli_args *args)
{
    lg_error error;
    lg_position position;
    if (cli_given(args, "advise") && !cli_given(args, "winner"))
        return cli_misuse(args, "--advise needs --winner");
    if (cli_given(args, "advise") && cli_given(args, "no-book") && !cli_given(args, "checkpoint"))
        return cli_misuse(args, "with --no-book, --advise needs --checkpoint");
    if (!cli_position(args, &position, &error))
        return cli_report(&error);
    cli_solver self;
    bool ready = cli_solver_open(&self, args, &position, cli_library(args), &error) &&
                 read_request(&self, &error);
    int status = ready ? solve(&self) : cli_report(&error);
    cli_solver_close(&self);
    return status;
}

static const cli_option options[] = {
    {"time", CLI_NUMBER, "SECONDS", "stop after this long", .min = 0.001, .max = 1e9},
    {"nodes", CLI_INTEGER, "N", "stop after about this many nodes", .min = 1},
    {"proof", CLI_PATH, "FILE", .help = "save the proof"},
    {"winner", CLI_CHOICE, "COLOUR", "ask only whether this side wins", .choices = "white black"},
    {"shortest", CLI_FLAG, .help = "find the quickest win"},
    {"shrink", CLI_INTEGER, "NODES",
     .help = "to spend on a smaller proof (a million with --proof)"},
    {"checkpoint", CLI_PATH, "FILE", .help = "resume from this file, and keep it up to date"},
    {"save-every", CLI_NUMBER, "SECONDS", "between checkpoints (default: 2 to 5 minutes)",
     .min = 0.001, .max = 1e9},
    {"tables", CLI_INTEGER, "MEN",
     "5 builds five-man tables as they are wanted, as it does for up to six men", .min = 4,
     .max = 5},
    STEERING_OPTIONS,
    {"advise", CLI_INTEGER, "NODES",
     "let the engine choose the winner's move wherever so many are spent; try 8000000",
     .min = 1000},
    SOLVER_OPTIONS,
    {0},
};

const cli_command solve_command = {
    .name = "solve",
    .summary = "prove who wins a position of antichess",
    .description = "A win or a loss is reported once the verifier has accepted its proof. A long "
                   "search is kept in the data folder, so after Ctrl-C or --time the same command "
                   "goes on from there.\nWith many men it is much faster after `largesse tables "
                   "build --men 4`.",
    .example = "--moves e4 --shortest\n--fen \"8/8/p7/8/8/8/7P/8 w - -\" --proof study.lgp\n"
               "--moves Nc3 --no-book --steer d5",
    .shared =
        CLI_POSITION | CLI_FIFTY | CLI_ENCODING | CLI_JSON | CLI_DATA | CLI_THREADS | CLI_HASH,
    .options = options,
    .run = run,
};
