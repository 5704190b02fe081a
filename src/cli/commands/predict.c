#include "cli/cli.h"
#include "people/accuracy.h"
#include "json/answers.h"

#include <largesse/odds.h>

static void print_moves(const cli_args *args, const lg_position *position,
                        const lg_prediction *moves, int count)
{
    if (cli_given(args, "json")) {
        cli_print_json(predictions_to_json(position, moves, count, cli_language(args)));
        return;
    }
    char san[LG_SAN_SIZE];
    for (int i = 0; i < count; i++)
        printf("%5.1f%%  %s\n", 100 * moves[i].probability,
               lg_move_to_san(position, moves[i].move, cli_language(args), san));
    if (count == 0)
        puts("There is no legal move.");
}

static int predict(const cli_args *args, lg_people *people)
{
    lg_error error;
    lg_game game;
    if (!cli_game(args, &game, &error))
        return cli_report(&error);
    lg_prediction moves[LG_MAX_MOVES];
    int count = (cli_given(args, "glance") ? lg_people_glance : lg_people_predict)(
        people, &game, (int)cli_integer(args, "rating"), moves);
    print_moves(args, lg_game_position(&game), moves, count);
    lg_game_destroy(&game);
    return CLI_DONE;
}

static void print_accuracy(const cli_args *args, const char *ratings, accuracy sum)
{
    double count = sum.positions;
    if (sum.positions && cli_given(args, "json"))
        cli_print_json(json_pack("{s:s, s:i, s:f, s:f, s:f}", "ratings", ratings, "positions",
                                 sum.positions, "first", sum.first / count, "among_three",
                                 sum.among_three / count, "cross_entropy", sum.surprise / count));
    else if (sum.positions)
        printf("%-12s %9d %6.1f%% %11.1f%% %14.3f\n", ratings, sum.positions,
               100 * sum.first / count, 100 * sum.among_three / count, sum.surprise / count);
}

static void print_bands(const cli_args *args, const accuracy_test *test)
{
    char ratings[32];
    if (!cli_given(args, "json"))
        puts("ratings      positions   first  among three  cross-entropy");
    for (int band = 0; band < RATING_BANDS; band++) {
        int low = LG_PEOPLE_MIN_RATING + band * BAND_WIDTH;
        if (band == RATING_BANDS - 1)
            snprintf(ratings, sizeof ratings, "%d-", low);
        else
            snprintf(ratings, sizeof ratings, "%d-%d", band ? low : 0, low + BAND_WIDTH - 1);
        print_accuracy(args, ratings, test->by_band[band]);
    }
    snprintf(ratings, sizeof ratings, "%d-%d", CLUB_LOW, CLUB_HIGH);
    print_accuracy(args, ratings, test->club);
}

static int test_on_games(const cli_args *args, lg_people *people)
{
    lg_error error;
    rated_games games = {.part = cli_given(args, "held-out") ? RATED_HELD_OUT : RATED_ALL};
    int status = cli_each_game(args, lg_rated_games_offer, &games);
    accuracy_test test = {people, cli_given(args, "glance"), (size_t)cli_integer(args, "positions"),
                          cli_show_count, .cancel = cli_catch_interrupt()};
    if (status != CLI_INTERRUPTED && lg_test_accuracy(&test, &games, &error)) {
        cli_progress_end();
        print_bands(args, &test);
    } else if (status == CLI_DONE) {
        status = cli_report(&error);
    }
    lg_rated_games_destroy(&games);
    return status;
}

static int run(const cli_args *args)
{
    if (args->operand_count && (cli_position_given(args) || cli_given(args, "rating")))
        return cli_misuse(args, "a FILE goes with no other position, and no --rating");
    if (strcmp(cli_text(args, "variant"), "chess") != 0)
        return cli_fail("the model of people knows only orthodox chess");
    lg_error error;
    lg_people *people = lg_people_create(cli_text(args, "network"), &error);
    if (!people)
        return cli_report(&error);
    int status = args->operand_count ? test_on_games(args, people) : predict(args, people);
    lg_people_destroy(people);
    return status;
}

static const cli_option options[] = {
    {"rating", CLI_INTEGER, "R", "the player's, on lichess's scale", .fallback = "1500",
     .max = LG_MAX_RATING},
    {"variant", CLI_TEXT, "NAME", "the only game that it knows:", "chess", .choices = "chess"},
    {"network", CLI_PATH, "FILE", .help = "one from `train people`, in place of the built-in one"},
    {"glance", CLI_FLAG, .help = "search only captures, which is much quicker"},
    {"held-out", CLI_FLAG, .help = "test only on the games that `train people` leaves out"},
    {"positions", CLI_INTEGER, "N", "about how many to test on", .fallback = "100000", .min = 1},
    {0},
};

const cli_command predict_command = {
    .name = "predict",
    .operands = "[FILE...]",
    .summary = "say how likely a person of some rating is to play each move of chess",
    .description = "The moves that led to the position count too, so give them with --moves. With "
                   "PGN files of rated games, it says how often it names the move played.",
    .example = "--rating 1100 --moves \"e4 e5 Qh5 Nc6 Bc4\"\ngames.pgn",
    .shared = CLI_START | CLI_MOVES | CLI_LANG | CLI_ENCODING | CLI_JSON,
    .options = options,
    .run = run,
};
