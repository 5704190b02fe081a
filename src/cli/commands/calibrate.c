#include "base/error.h"
#include "cli/cli.h"
#include "cli/match/findings.h"
#include "match/calibration/chart.h"

#include <stdlib.h>
#include <string.h>

static void show_progress(int games, int planned)
{
    cli_progress("%d of %d games", games, planned);
}

static bool play(const cli_args *args, calibration_matches *list, lg_error *error)
{
    char path[LG_PATH_SIZE];
    calibration_setup setup = {
        .reference = cli_text(args, "reference"),
        .path = path,
        .kinds = cli_given(args, "only") ? 0 : ~0U,
        .threads = cli_threads(args, 1),
        .on_progress = show_progress,
        .cancel = cli_catch_interrupt(),
    };
    for (int i = 0; cli_repeated(args, "only", i); i++)
        for (level_match_kind kind = 0; kind < MATCH_KINDS; kind++)
            setup.kinds |= (strcmp(cli_repeated(args, "only", i), level_match_kind_name(kind)) == 0)
                           << kind;
    calibration_plan(list, cli_number(args, "effort"));
    return lg_make_folders(args->operands[0], error) &&
           lg_path_format(path, error, "%s/games.json", args->operands[0]) &&
           calibration_read(list, path, error) && calibration_play(list, &setup, error);
}

static bool is_of_skipped_year(const cli_args *args, const lg_pgn *pgn)
{
    const char *date = lg_pgn_get_tag(pgn, "Date"), *year;
    for (int i = 0; date && (year = cli_repeated(args, "skip-year", i)); i++)
        if (strtol(date, NULL, 10) == strtol(year, NULL, 10))
            return true;
    return false;
}

static bool read_rated(const cli_args *args, deficit_list *rated, lg_error *error)
{
    if (!cli_given(args, "rated"))
        return true;
    const char *name;
    FILE *stream = cli_open_input(cli_text(args, "rated"), &name, error);
    lg_pgn_reader *reader = stream ? lg_pgn_reader_create(stream, name, NULL, error) : NULL;
    bool worked = reader != NULL;
    while (worked && lg_pgn_reader_has_more(reader)) {
        lg_pgn *pgn = lg_pgn_read(reader, error);
        worked = pgn && (is_of_skipped_year(args, pgn) || deficits_offer(rated, pgn, error));
        lg_pgn_destroy(pgn);
    }
    lg_pgn_reader_destroy(reader);
    cli_close_input(stream);
    return worked;
}

static bool open_result(lg_draft *draft, const char *folder, const char *name, lg_error *error)
{
    char path[LG_PATH_SIZE];
    return lg_path_format(path, error, "%s/%s", folder, name) && lg_draft_open(draft, path, error);
}

static bool fit(const calibration_matches *list, lg_variant variant, const deficit_list *rated,
                const char *folder, lg_error *error)
{
    odds_evidence evidence = {list, variant, fit_levels(list, variant)};
    print_level_ratings(&evidence);
    if (!calibration_games(list, kind_at_odds(variant)))
        return true;
    odds_model model = fit_odds(&evidence);
    print_odds_matches(&evidence, &model);
    lg_draft draft;
    if (!open_result(&draft, folder, variant == LG_CHESS ? "odds.inc" : "antichess-odds.inc",
                     error))
        return false;
    write_odds_model(draft.stream, variant, &model);
    if (!lg_draft_commit(&draft, error))
        return false;
    if (variant != LG_CHESS)
        return true;
    print_deficits(rated, &model);
    if (!open_result(&draft, folder, "odds.svg", error))
        return false;
    write_odds_chart(draft.stream, &model, evidence.levels.rating[RATED_LEVELS], rated);
    return lg_draft_commit(&draft, error);
}

static int run(const cli_args *args)
{
    calibration_matches *list = calloc(1, sizeof *list);
    if (!list)
        return cli_fail("out of memory");
    deficit_list rated = {0};
    lg_error error;
    bool worked = read_rated(args, &rated, &error) && play(args, list, &error);
    cli_progress_end();
    worked = worked && fit(list, LG_ANTICHESS, &rated, args->operands[0], &error) &&
             fit(list, LG_CHESS, &rated, args->operands[0], &error);
    free(rated.items);
    free(list);
    return worked ? CLI_DONE : cli_report(&error);
}

static const cli_option options[] = {
    {"reference", CLI_PATH, "COMMAND", "Stockfish, whose skill levels give a second scale",
     .fallback = "stockfish"},
    {"effort", CLI_NUMBER, "X", "scales the number of games; 0 only fits those that are there", "1",
     .max = 1000},
    {"only", CLI_CHOICE, "GAMES", "play just these; may be repeated",
     .choices = "antichess chess reference odds antichess-odds"},
    {"rated", CLI_PATH, "FILE", .help = "people's rated games in PGN, to check the model against"},
    {"skip-year", CLI_INTEGER, "YEAR", "leave out the rated games of that year; may be repeated",
     .min = 1, .max = 9999},
    {0},
};

const cli_command calibrate_command = {
    .name = "calibrate",
    .operands = "FOLDER",
    .summary = "measure the levels, and what each of the odds is worth",
    .description = "The levels play each other, Stockfish, and each other at odds. FOLDER gets "
                   "their results (games.json), the models that the build takes in (odds.inc and "
                   "antichess-odds.inc) and a chart (odds.svg). Games that are already there are "
                   "not played again.",
    .example = "data/calibration --reference /usr/games/stockfish --threads 2",
    .shared = CLI_THREADS,
    .options = options,
    .run = run,
};
