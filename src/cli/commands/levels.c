#include "cli/cli.h"
#include "match/likeness.h"

static int endings_of(const error_counts *counts)
{
    return counts->mates + counts->stalemates + counts->other_draws;
}

static json_t *counts_to_json(const error_counts *counts)
{
    return json_pack("{s:i, s:f, s:[ii], s:i, s:i, s:i, s:i}", "blunders", counts->blunders, "lost",
                     counts->lost, "missed_mates", counts->missed_mates[0], counts->missed_mates[1],
                     "mates", counts->mates, "stalemates", counts->stalemates, "other_draws",
                     counts->other_draws, "moves_to_mate", counts->moves_to_mate);
}

static json_t *likeness_to_json(int level, const likeness *found)
{
    return json_pack("{s:i, s:i, s:i, s:[ii], s:o, s:o}", "level", level, "rating",
                     lg_level_rating(level), "positions", found->positions, "mate_chances",
                     found->mate_chances[0], found->mate_chances[1], "people",
                     counts_to_json(&found->people), "engine", counts_to_json(&found->level));
}

static void print_means(const char *title, double people, int of_people, double level, int of_level)
{
    if (of_people && of_level)
        printf("  %-30s %6.1f %6.1f %7d\n", title, people / of_people, level / of_level, of_people);
}

static void print_shares(const char *title, double people, double level, int count)
{
    print_means(title, 100 * people, count, 100 * level, count);
}

static void print_likeness(int number, const likeness *found)
{
    const error_counts *people = &found->people, *level = &found->level;
    printf("Level %d, rated %-17d people  level   cases\n", number, lg_level_rating(number));
    print_shares("blunders, %", people->blunders, level->blunders, found->positions);
    print_shares("points lost in 100 moves", people->lost, level->lost, found->positions);
    for (int i = 0; i < LONGEST_MATE; i++)
        print_shares(i ? "mates in two missed, %" : "mates in one missed, %",
                     people->missed_mates[i], level->missed_mates[i], found->mate_chances[i]);
    print_shares("lone king mated, %", people->mates, level->mates, endings_of(people));
    print_shares("lone king stalemated, %", people->stalemates, level->stalemates,
                 endings_of(people));
    print_means("moves to mate it", people->moves_to_mate, people->mates, level->moves_to_mate,
                level->mates);
}

static bool compare(const cli_args *args, const rated_games *games, lg_error *error)
{
    likeness_setup setup = {games, (int)cli_integer(args, "positions"),
                            (uint64_t)cli_integer(args, "nodes"), cli_catch_interrupt()};
    bool has_people = false;
    for (int level = LG_MIN_LEVEL; level < LG_MAX_LEVEL; level++) {
        if (cli_given(args, "level") && level != cli_integer(args, "level"))
            continue;
        likeness found;
        cli_progress("level %d", level);
        if (!likeness_measure(&setup, level, &found, error))
            return false;
        cli_progress_end();
        has_people |= found.positions > 0;
        if (found.positions > 0 && cli_given(args, "json"))
            cli_print_json(likeness_to_json(level, &found));
        else if (found.positions > 0)
            print_likeness(level, &found);
    }
    return has_people || lg_fail(error, LG_ERROR_LIMIT,
                                 "no game goes past move 5 with a player rated near a level");
}

static int run(const cli_args *args)
{
    lg_error error;
    rated_games games = {.part = cli_given(args, "held-out") ? RATED_HELD_OUT : RATED_ALL};
    int status = cli_each_game(args, lg_rated_games_offer, &games);
    if (status != CLI_INTERRUPTED && !compare(args, &games, &error))
        status = cli_report(&error);
    lg_rated_games_destroy(&games);
    return status;
}

static const cli_option options[] = {
    {"held-out", CLI_FLAG, .help = "use only the games that `train people` leaves out"},
    {"level", CLI_INTEGER, "N", "only this one", .min = LG_MIN_LEVEL, .max = LG_MAX_LEVEL - 1},
    {"positions", CLI_INTEGER, "N", "the most to judge for each level", "3000", .min = 1,
     .max = 1e8},
    {"nodes", CLI_INTEGER, "N", "for the search that judges a move", "8000", .min = 1, .max = 1e12},
    {0},
};

const cli_command levels_command = {
    .name = "levels",
    .operands = "FILE...",
    .summary = "compare the errors of the chess levels with those of rated people",
    .description = "Each level moves in positions where people of its rating had to, in these PGN "
                   "files. Both are judged by a search at full strength.",
    .example = "games.pgn --level 4 --positions 500",
    .shared = CLI_ENCODING | CLI_JSON,
    .options = options,
    .run = run,
};
