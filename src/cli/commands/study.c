#include "cli/review_pool.h"
#include "json/coach.h"

static void show_stage(void *context, const char *stage)
{
    (void)context;
    cli_progress("%s", stage);
}

static bool read_options(const cli_args *args, lg_game *intended, lg_error *error)
{
    const char *solution = cli_text(args, "solution");
    lg_position position;
    return cli_position(args, &position, error) && lg_game_init(intended, &position, error) &&
           (!solution || lg_game_play_text(intended, solution, cli_language(args), error));
}

static bool check(void *context, lg_coach *coach, review_pool_job *job, lg_error *error)
{
    const cli_args *args = context;
    bool draws = cli_given(args, "aim") ? strcmp(cli_text(args, "aim"), "draw") == 0
                                        : job->pgn && lg_study_read_aim(job->pgn) == LG_DRAW;
    lg_study_request request = {
        .intended = &job->game,
        .aim = draws ? LG_DRAW : LG_WIN,
        .time_ms = (int64_t)(cli_number(args, "time") * 1000),
        .on_progress = show_stage,
    };
    return (job->pgn || read_options(args, &job->game, error)) &&
           lg_study_check(coach, &request, job->result, error);
}

static bool print_study(void *context, review_pool_job *job, lg_error *error)
{
    const cli_args *args = context;
    if (cli_given(args, "json")) {
        cli_print_json(study_to_json(job->result, cli_language(args)));
        return true;
    }
    return cli_print_pgn(args, lg_study_to_pgn(job->result, job->pgn, cli_language(args), error),
                         error);
}

static void release(void *study) { lg_study_destroy(study); }

static int run(const cli_args *args)
{
    bool from_files = args->operand_count > 0;
    if (from_files == cli_position_given(args) || (from_files && cli_given(args, "solution")))
        return cli_misuse(args, "give either a PGN file or a position, such as --fen FEN");
    review_pool_task task = {
        .doing = "checking studies",
        .reading = cli_pgn_options(args),
        .game_count = !from_files,
        .one_at_a_time = true,
        .result_size = sizeof(lg_study),
        .work = check,
        .deliver = print_study,
        .release = release,
        .context = (void *)args,
    };
    task.reading.rules = cli_rules(args);
    return review_pool_run(args, &task);
}

static const cli_option options[] = {
    {"solution", CLI_TEXT, "MOVES", "the solution that the composer intends"},
    {"aim", CLI_CHOICE, "AIM", "win, unless the PGN's Aim or result is a draw",
     .choices = "win draw"},
    {"time", CLI_NUMBER, "SECONDS", "the most to search each study", "60", 0.001, 1e7},
    REVIEW_POOL_SKIP_OPTION,
    {0},
};

const cli_command study_command = {
    .name = "study",
    .operands = "[FILE...]",
    .summary = "check whether a composed study is sound",
    .description = "It finds the key, cooks, duals along the main line and the tries with their "
                   "refutations, tries the other stalemate rules, and writes annotated PGN. A "
                   "file's main line is the intended solution; a game that names no variant is "
                   "antichess.",
    .example = "--fen '8/8/p7/8/8/8/7P/8 w - - 0 1'\nmy-studies.pgn > checked.pgn",
    .shared = CLI_POSITION | CLI_ENCODING | CLI_JSON | CLI_DATA | CLI_THREADS | CLI_HASH,
    .options = options,
    .run = run,
};
