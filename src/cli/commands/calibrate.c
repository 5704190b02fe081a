#include "base/error.h"
#include "cli/cli.h"
#include "match/calibration/fit.h"

#include <largesse/odds.h>

#include <stdlib.h>
#include <string.h>

typedef struct findings {
    calibration_matches list;
    int games[MATCH_KINDS];
    level_ratings chess, antichess;
    odds_model model;
} findings;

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

static bool open_result(lg_draft *draft, const char *folder, const char *name, lg_error *error)
{
    char path[LG_PATH_SIZE];
    return lg_path_format(path, error, "%s/%s", folder, name) && lg_draft_open(draft, path, error);
}

static bool fit(findings *self, const char *folder, lg_error *error)
{
    for (int i = 0; i < self->list.count; i++)
        self->games[self->list.matches[i].kind] +=
            games_of_score(level_match_total(&self->list.matches[i]));
    self->antichess = fit_levels(&self->list, LG_ANTICHESS);
    self->chess = fit_levels(&self->list, LG_CHESS);
    if (!self->games[MATCH_ODDS])
        return true;
    self->model = fit_odds(&self->list, &self->chess);
    lg_draft draft;
    if (!open_result(&draft, folder, "odds.inc", error))
        return false;
    write_odds_model(draft.stream, &self->model);
    if (!lg_draft_commit(&draft, error) || !open_result(&draft, folder, "odds.svg", error))
        return false;
    write_odds_chart(draft.stream, &self->model, &self->chess);
    return lg_draft_commit(&draft, error);
}

static void print_ratings(const char *title, const level_ratings *ratings, int games)
{
    if (!games)
        return;
    printf("%s, from %d games\n  level  label  measured\n", title, games);
    for (int level = LG_MIN_LEVEL; level <= RATED_LEVELS; level++)
        printf("  %5d  %5d  %5.0f ± %.0f\n", level, lg_level_rating(level), ratings->rating[level],
               ratings->error[level]);
}

static void print_findings(const findings *self)
{
    print_ratings("Antichess", &self->antichess, self->games[MATCH_ANTICHESS]);
    print_ratings(self->games[MATCH_REFERENCE] ? "Chess" : "Chess, with no reference", &self->chess,
                  self->games[MATCH_CHESS] + self->games[MATCH_REFERENCE]);
    if (!self->games[MATCH_ODDS])
        return;
    printf("Odds, from %d games, with a misfit of %.2f\n  %-17s  worth to a receiver of %d\n",
           self->games[MATCH_ODDS], odds_misfit(&self->list, &self->chess, &self->model), "rung",
           ODDS_MODEL_PIVOT);
    for (lg_odds odds = LG_ODDS_PAWN; odds < LG_ODDS_COUNT; odds++)
        printf("  %-17s  %5.0f\n", lg_odds_name(odds),
               odds_model_worth(&self->model, odds, lg_odds_usual_giver(odds), ODDS_MODEL_PIVOT));
}

static int run(const cli_args *args)
{
    findings *self = calloc(1, sizeof *self);
    if (!self)
        return cli_fail("out of memory");
    lg_error error;
    bool worked = play(args, &self->list, &error) && fit(self, args->operands[0], &error);
    cli_progress_end();
    if (worked)
        print_findings(self);
    free(self);
    return worked ? CLI_DONE : cli_report(&error);
}

static const cli_option options[] = {
    {"reference", CLI_PATH, "COMMAND", "Stockfish, whose skill levels anchor the ratings",
     .fallback = "stockfish"},
    {"effort", CLI_NUMBER, "X", "scales the number of games; 0 only fits those that are there", "1",
     .max = 1000},
    {"only", CLI_CHOICE, "GAMES", "play just these; may be repeated",
     .choices = "antichess chess reference odds"},
    {0},
};

const cli_command calibrate_command = {
    .name = "calibrate",
    .operands = "FOLDER",
    .summary = "measure the levels, and what each of the odds is worth",
    .description = "The levels play each other, Stockfish, and each other at odds. FOLDER gets "
                   "their results (games.json), the model that the build takes in (odds.inc) and "
                   "its chart (odds.svg). Games that are already there are not played again.",
    .example = "data/calibration --reference /usr/games/stockfish --threads 2",
    .shared = CLI_THREADS,
    .options = options,
    .run = run,
};
