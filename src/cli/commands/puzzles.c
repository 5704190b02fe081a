#include "cli/review_pool.h"
#include "proof/build.h"
#include "json/coach.h"

#include <inttypes.h>

enum { VERIFYING_NODES = 50000000 };

typedef struct session {
    const cli_args *args;
    lg_proof *seen; /* as a set of positions, so that an opening's trap is given once */
    int64_t count;
} session;

static bool mine(void *context, lg_coach *coach, review_pool_job *job, lg_error *error)
{
    const cli_args *args = ((const session *)context)->args;
    uint64_t seed = ((uint64_t)cli_integer(args, "seed") << 32) + (uint64_t)job->number;
    if (!job->pgn && !lg_puzzles_self_play(coach, cli_rules(args), seed, &job->game, error))
        return false;
    /* An export may well mix chess in. */
    return (job->pgn && job->game.positions->rules.variant == LG_CHESS) ||
           lg_puzzles_mine(coach, &job->game, (uint64_t)cli_integer(args, "nodes"), job->result,
                           error);
}

static bool is_wanted(const cli_args *args, const lg_puzzle *puzzle)
{
    int theme = cli_choice(args, "theme");
    return (theme < 0 || puzzle->themes >> theme & 1) &&
           (!cli_given(args, "grade") || puzzle->grade == cli_integer(args, "grade")) &&
           (!cli_given(args, "missed") || puzzle->missed);
}

static bool print_puzzle(session *self, const lg_puzzle *puzzle, const lg_pgn *source,
                         lg_error *error)
{
    if (!is_wanted(self->args, puzzle) || lg_proof_has(self->seen, &puzzle->position))
        return true;
    self->count++;
    if (!lg_proof_set_move(self->seen, &puzzle->position, puzzle->solutions[0], error))
        return false;
    if (cli_given(self->args, "json")) {
        cli_print_json(puzzle_to_json(puzzle, cli_language(self->args)));
        return true;
    }
    return cli_print_pgn(self->args, lg_puzzle_to_pgn(puzzle, source, error), error);
}

static bool print_puzzles(void *context, review_pool_job *job, lg_error *error)
{
    const lg_puzzles *puzzles = job->result;
    for (size_t i = 0; i < puzzles->count; i++)
        if (!print_puzzle(context, &puzzles->items[i], job->pgn, error))
            return false;
    return true;
}

static bool verify(void *context, lg_coach *coach, review_pool_job *job, lg_error *error)
{
    const cli_args *args = ((const session *)context)->args;
    int64_t nodes = cli_given(args, "nodes") ? cli_integer(args, "nodes") : VERIFYING_NODES;
    lg_puzzles *puzzles = job->result;
    lg_puzzle puzzle;
    return lg_puzzle_from_pgn(job->pgn, &puzzle, error) &&
           lg_puzzle_verify(coach, &puzzle, (uint64_t)nodes, error) &&
           LG_ARRAY_PUSH(puzzles, puzzle, error);
}

static void release(void *puzzles) { free(((lg_puzzles *)puzzles)->items); }

static int print_built_in(session *self)
{
    lg_error error;
    lg_puzzles puzzles = {0};
    bool ok = lg_puzzles_built_in(&puzzles, &error) &&
              print_puzzles(self, &(review_pool_job){.result = &puzzles}, &error);
    release(&puzzles);
    return ok || !cli_flush() ? CLI_DONE : cli_report(&error);
}

static int work_through(session *self)
{
    const cli_args *args = self->args;
    bool verifying = cli_given(args, "verify");
    review_pool_task task = {
        .doing = verifying ? "verifying puzzles" : "looking for puzzles",
        .reading = cli_pgn_options(args),
        .game_count = cli_integer(args, "self-play"),
        .result_size = sizeof(lg_puzzles),
        .work = verifying ? verify : mine,
        .deliver = print_puzzles,
        .release = release,
        .context = self,
    };
    task.reading.rules = cli_rules(args);
    return review_pool_run(args, &task);
}

static int run(const cli_args *args)
{
    bool from_files = args->operand_count > 0;
    if (from_files + cli_given(args, "self-play") + cli_given(args, "built-in") != 1)
        return cli_misuse(args, "give either PGN files, --self-play N or --built-in");
    if (cli_given(args, "verify") && !from_files)
        return cli_misuse(args, "--verify needs a file of puzzles");
    lg_error error;
    lg_position start = lg_position_start(cli_rules(args));
    session self = {.args = args, .seen = lg_proof_create(&start, LG_CLAIM_WIN, LG_WHITE, &error)};
    if (!self.seen)
        return cli_report(&error);
    int status = cli_given(args, "built-in") ? print_built_in(&self) : work_through(&self);
    cli_progress_end();
    if (self.count == 0 && status == CLI_DONE)
        fputs("No puzzles were found.\n", stderr);
    lg_proof_destroy(self.seen);
    return status;
}

static const cli_option options[] = {
    {"self-play", CLI_INTEGER, "N", "mine N games of the engine's own", .min = 1, .max = 1e9},
    {"seed", CLI_INTEGER, "N", "varies those games", "0", .max = 1e9},
    {"nodes", CLI_INTEGER, "N", "the most that one move's proof may take", "20000", 100, 1e12},
    {"built-in", CLI_FLAG, NULL, "write the puzzles that come with Largesse"},
    {"verify", CLI_FLAG, NULL,
     "the files hold puzzles: prove each again, and write it if it holds"},
    {"grade", CLI_INTEGER, "N", "only this grade, from 1 (easy) to 5", .min = 1,
     .max = LG_MAX_GRADE},
    {"theme", CLI_CHOICE, "NAME", "only this theme", /* in the order of lg_theme */
     .choices = "capture offer quiet chain promotion underpromotion en-passant stalemate endgame"},
    {"missed", CLI_FLAG, NULL, "only wins that the player missed"},
    REVIEW_POOL_SKIP_OPTION,
    {0},
};

const cli_command puzzles_command = {
    .name = "puzzles",
    .operands = "[FILE...]",
    .summary = "mine antichess puzzles from games, and write them as PGN",
    .description = "In a puzzle every winning move is listed, and every other move is proved not "
                   "to win. A game that names no variant is antichess, and chess is passed over.",
    .example = "lichess.pgn --missed > mine.pgn\n--built-in --grade 2 --theme promotion",
    .shared = CLI_RULES | CLI_LANG | CLI_ENCODING | CLI_JSON | CLI_DATA | CLI_THREADS | CLI_HASH,
    .options = options,
    .run = run,
};
