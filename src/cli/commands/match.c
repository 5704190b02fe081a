#include "match/match.h"
#include "base/error.h"
#include "cli/cli.h"
#include "cli/match/report.h"
#include "cli/match/tuning.h"

#include <largesse/starts.h>

#include <math.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>

enum { JUDGE_NODES = 20000, USUAL_PLIES = 8, USUAL_TEST_GAMES = 100000 };

/* The plan, and what it points to. */
typedef struct match_setup {
    match_plan plan;
    sequential_test test;
    tuning tuned;
    lg_game starts[2];
    opening_list openings;
} match_setup;

static const char *own_option(const char *name, int which, char buffer[16])
{
    snprintf(buffer, 16, "%s%c", name, which ? '2' : '1');
    return buffer;
}

static bool read_assignments(const cli_args *args, const char *name, player_spec *spec,
                             lg_error *error)
{
    const char *assignment;
    for (int i = 0; (assignment = cli_repeated(args, name, i)); i++)
        if (!player_spec_set(spec, assignment, error))
            return lg_fail_within(error, "--%s", name);
    return true;
}

static bool read_player(const cli_args *args, int which, player_spec *spec, lg_error *error)
{
    char own[16];
    spec->command = args->operands[which];
    spec->name = cli_text(args, own_option("name", which, own));
    spec->speaks_xboard = cli_given(args, own_option("xboard", which, own));
    const char *limit = cli_given(args, own_option("limit", which, own)) ? own : "limit";
    if (!match_limit_parse(cli_text(args, limit), &spec->limit, error))
        return lg_fail_within(error, "--%s", limit);
    return read_assignments(args, "set", spec, error) &&
           read_assignments(args, own_option("set", which, own), spec, error);
}

static bool read_test(const cli_args *args, sequential_test *test, lg_error *error)
{
    const char *text = cli_text(args, "sprt"), *comma = strchr(text, ',');
    char first[WORD_SIZE];
    copy_trimmed(first, sizeof first, text, comma);
    test->alpha = test->beta = cli_number(args, "risk");
    return (comma && cli_parse_number("", first, -1000, 1000, &test->elo0, NULL) &&
            cli_parse_number("", comma + 1, -1000, 1000, &test->elo1, NULL) &&
            test->elo0 < test->elo1) ||
           lg_fail(error, LG_ERROR_SYNTAX, "--sprt: '%.60s' is not two rising numbers, like 0,10",
                   text);
}

static bool read_recipe(const cli_args *args, opening_recipe *recipe, lg_error *error)
{
    bool is_shaped = cli_given(args, "plies") || cli_given(args, "balance");
    if (cli_given(args, "openings") && (is_shaped || cli_position_given(args)))
        return lg_fail(error, LG_ERROR_SYNTAX,
                       "--openings replaces a start position, --plies and --balance");
    recipe->plies = cli_position_given(args) ? 0 : USUAL_PLIES;
    if (cli_given(args, "plies"))
        recipe->plies = (int)cli_integer(args, "plies");
    recipe->balance_cp = recipe->plies ? (int)cli_integer(args, "balance") : 0;
    recipe->judge_nodes = JUDGE_NODES;
    return true;
}

/* Everything that the command line alone settles. */
static bool read_plan(const cli_args *args, match_setup *setup, lg_error *error)
{
    match_plan *plan = &setup->plan;
    bool is_open_ended = cli_given(args, "sprt") && !cli_given(args, "games");
    plan->pairs = ((is_open_ended ? USUAL_TEST_GAMES : (int)cli_integer(args, "games")) + 1) / 2;
    plan->concurrency = (int)cli_integer(args, "concurrency");
    plan->seed = (uint64_t)cli_integer(args, "seed");
    plan->patience_ms = llround(1000 * cli_number(args, "patience"));
    plan->referee = (referee_rules){
        .margin_ms = cli_integer(args, "margin"),
        .adjudicates_mate = cli_given(args, "adjudicate"),
        .decisive_cp = (int)cli_integer(args, "decisive"),
        .max_moves = (int)cli_integer(args, "max-moves"),
    };
    plan->pgn_path = cli_text(args, "pgn");
    plan->journal_path = cli_text(args, "resume");
    plan->test = cli_given(args, "sprt") ? &setup->test : NULL;
    if (cli_given(args, "odds") && cli_given(args, "moves") && !cli_given(args, "giver"))
        return lg_fail(error, LG_ERROR_SYNTAX, "--moves after --odds needs a --giver");
    return read_player(args, 0, &plan->players[0], error) &&
           read_player(args, 1, &plan->players[1], error) &&
           read_recipe(args, &plan->recipe, error) &&
           (!plan->test || read_test(args, &setup->test, error)) &&
           (!cli_given(args, "tune") || match_read_tuning(args, plan, &setup->tuned, error));
}

/* The first engine gives the odds in every game: as each colour in turn, unless one is named. */
static bool seat_giver(const cli_args *args, match_setup *setup, lg_error *error)
{
    match_seating *seatings = setup->plan.seatings;
    seatings[1].start = &setup->starts[1];
    if (cli_given(args, "giver")) {
        seatings[0].first_plays = seatings[1].first_plays = (lg_color)cli_choice(args, "giver");
        return cli_game(args, &setup->starts[1], error);
    }
    lg_position start;
    return cli_odds_start(args, LG_BLACK, &start, error) &&
           lg_game_init(&setup->starts[1], &start, error);
}

static bool load_starts(const cli_args *args, match_setup *setup, lg_error *error)
{
    match_plan *plan = &setup->plan;
    plan->seatings[0] = (match_seating){&setup->starts[0], LG_WHITE};
    plan->seatings[1] = (match_seating){&setup->starts[0], LG_BLACK};
    if (!cli_game(args, &setup->starts[0], error))
        return false;
    if (cli_given(args, "odds"))
        return seat_giver(args, setup, error);
    if (!cli_given(args, "openings"))
        return true;
    plan->openings = &setup->openings;
    if (!opening_list_read(&setup->openings, cli_text(args, "openings"), cli_text(args, "encoding"),
                           cli_rules(args), error))
        return false;
    if (plan->seed)
        opening_list_shuffle(&setup->openings, &(lg_random){plan->seed});
    return true;
}

static bool open_log(const char *path, match_plan *plan, lg_error *error)
{
    if (!path)
        return true;
    plan->log = fopen(path, "a");
    if (!plan->log)
        return lg_fail_errno(error, "cannot write %s", path);
    setvbuf(plan->log, NULL, _IOLBF, 0);
    return true;
}

static atomic_int continuations;

static void count_continuation(int number)
{
    (void)number;
    continuations++;
}

static int suspensions(void *context)
{
    (void)context;
    return continuations;
}

static void show_progress(void *context, const match_tally *tally)
{
    const match_plan *plan = context;
    match_show_progress(tally, plan->test, plan->pairs);
}

static void show_fault(void *context, const char *message)
{
    (void)context;
    cli_fail("%s", message);
}

static void report(const cli_args *args, const match_plan *plan, const match_tally *tally)
{
    if (cli_given(args, "json")) {
        json_t *result = match_to_json(tally, plan->test);
        if (plan->tuning)
            json_object_set_new(result, "tuned", match_tuned_to_json(plan->tuning, tally->tuned));
        cli_print_json(result);
        return;
    }
    match_print(tally, plan->test);
    if (plan->tuning)
        match_print_tuned(plan->tuning, tally->tuned);
}

static int play(const cli_args *args, match_plan *plan)
{
    sigaction(SIGCONT,
              &(struct sigaction){.sa_handler = count_continuation, .sa_flags = SA_RESTART}, NULL);
    match_hooks hooks = {show_progress, show_fault, suspensions, plan, cli_catch_interrupt()};
    match_tally tally;
    lg_error error;
    bool finished = match_run(plan, &hooks, &tally, &error);
    cli_progress_end();
    if (pair_total(&tally.pairs) > 0)
        report(args, plan, &tally);

    if (!finished && error.code == LG_ERROR_CANCELLED && plan->journal_path)
        lg_error_set(&error, error.code, "interrupted: the same command resumes the match");
    if (finished && plan->log && ferror(plan->log))
        return cli_fail("cannot write %s", cli_text(args, "log"));
    return finished ? CLI_DONE : cli_report(&error);
}

static int run(const cli_args *args)
{
    match_setup setup = {0};
    lg_error error;
    if (!read_plan(args, &setup, &error))
        return cli_misuse(args, "%s", error.message);
    bool is_ready =
        load_starts(args, &setup, &error) && open_log(cli_text(args, "log"), &setup.plan, &error);
    int status = is_ready ? play(args, &setup.plan) : cli_report(&error);
    if (setup.plan.log)
        fclose(setup.plan.log);
    opening_list_destroy(&setup.openings);
    lg_game_destroy(&setup.starts[0]);
    lg_game_destroy(&setup.starts[1]);
    return status;
}

static const cli_option options[] = {
    {"games", CLI_INTEGER, "N", "how many games, in pairs", "100", .min = 1, .max = 2 * MAX_PAIRS},
    {"concurrency", CLI_INTEGER, "N", "games at a time", "1", .min = 1, .max = 256},
    {"limit", CLI_TEXT, "LIMIT",
     "a clock in seconds (2+0.03, 40/60), movetime=SECONDS, nodes=N or depth=N; commas join them",
     .fallback = "2+0.03"},
    {"limit1", CLI_TEXT, "LIMIT", .help = "the first engine's own limit"},
    {"limit2", CLI_TEXT, "LIMIT", .help = "the second engine's own limit"},
    {"set", CLI_TEXT, "NAME=VALUE", .help = "an option of both engines; may be repeated"},
    {"set1", CLI_TEXT, "NAME=VALUE", .help = "an option of the first engine"},
    {"set2", CLI_TEXT, "NAME=VALUE", .help = "an option of the second engine"},
    {"name1", CLI_TEXT, "NAME", .help = "what to call the first engine"},
    {"name2", CLI_TEXT, "NAME", .help = "what to call the second engine"},
    {"xboard1", CLI_FLAG, .help = "the first engine speaks XBoard, not UCI"},
    {"xboard2", CLI_FLAG, .help = "the second engine speaks XBoard, not UCI"},
    {"openings", CLI_PATH, "FILE", .help = "openings in FEN, EPD or PGN, instead of random ones"},
    {"plies", CLI_INTEGER, "N", "random plies in an opening: 8, or none after a start of your own",
     .max = 200},
    {"balance", CLI_INTEGER, "CP", "how far from level a random opening may be; 0 keeps all", "100",
     .max = 10000},
    {"seed", CLI_INTEGER, "N", "chooses the openings; 0 keeps a file's order", "1", .max = 1e15},
    {"sprt", CLI_TEXT, "ELO0,ELO1",
     .help = "stop once the first engine proves ELO1 stronger, or only ELO0"},
    {"risk", CLI_NUMBER, "P", "that test's chance of each wrong verdict", "0.05", .min = 1e-6,
     .max = 0.4},
    {"tune", CLI_TEXT, "NAME=NUMBERS",
     .help = "tune an option by SPSA, as START,NUDGE,LEAST,MOST; may be repeated"},
    {"rate", CLI_NUMBER, "R", "the last step of that tuning, in nudges", "0.002", .min = 1e-6,
     .max = 1},
    {"adjudicate", CLI_FLAG, .help = "end a game when both engines see the same forced win"},
    {"decisive", CLI_INTEGER, "CP", "end it when both give one side so much for three moves",
     .min = 1, .max = 20000},
    {"max-moves", CLI_INTEGER, "N", "call it a draw after so many moves", .min = 1, .max = 10000},
    {"margin", CLI_INTEGER, "MS", "how far a clock may run below zero", "0", .max = 1e7},
    {"patience", CLI_NUMBER, "SECONDS", "how long an engine with no clock may take", "60",
     .min = 0.01, .max = 1e7},
    {"pgn", CLI_PATH, "FILE", .help = "add the games to this file"},
    {"resume", CLI_PATH, "FILE", .help = "keep the results in this file, and go on from them"},
    {"log", CLI_PATH, "FILE", .help = "add all that is said to and by the engines to this file"},
    {0},
};

const cli_command match_command = {
    .name = "match",
    .operands = "ENGINE ENGINE",
    .summary = "play two engines against each other",
    .description = "Each ENGINE is a command, in quotes if it has arguments. Each opening is "
                   "played twice, with colours changed, and the results are the first engine's. "
                   "With --odds, the first engine gives them in every game.",
    .example = "largesse fairy-stockfish --games 200 --limit 2+0.03 --pgn games.pgn\n"
               "new/largesse old/largesse --limit nodes=20000 --sprt 0,10 --resume test.match\n"
               "largesse fairymax --xboard2 --limit2 depth=3 --odds knight --plies 2",
    .shared = CLI_POSITION | CLI_ENCODING | CLI_JSON,
    .options = options,
    .run = run,
};
