#include "base/error.h"
#include "cli/cli.h"
#include "cli/engine/own_engine.h"
#include "protocol/words.h"
#include "rules/names.h"

#include <largesse/fen.h>
#include <largesse/odds.h>

#include <math.h>
#include <string.h>

enum { MAX_PLAYED = 1000 };

typedef struct pair_history {
    lg_variant variant;
    int count;
    lg_odds_game games[MAX_PLAYED];
} pair_history;

static lg_variant chosen_variant(const cli_args *args)
{
    lg_variant variant = LG_CHESS;
    lg_variant_from_name(cli_text(args, "variant"), &variant, NULL);
    return variant;
}

static lg_position start_of(lg_variant variant, lg_odds odds, lg_color giver)
{
    return odds == LG_ODDS_NONE ? lg_position_start(lg_rules_of(variant))
                                : lg_odds_start(odds, giver);
}

/* "knight:WWDL" holds the results of the higher-rated player, who gave those odds. */
static bool read_played(const char *text, int higher, const lg_color *giver, pair_history *history,
                        lg_error *error)
{
    const char *colon = strchr(text, ':');
    if (!colon || !colon[1] || colon[1 + strspn(colon + 1, "WDLwdl")])
        return lg_fail(error, LG_ERROR_SYNTAX, "'%.60s' is not like knight:WWDL", text);
    char name[WORD_SIZE];
    copy_trimmed(name, sizeof name, text, colon);
    lg_odds odds;
    if (!lg_odds_find(name, &odds, error) ||
        !lg_odds_start_in(&(lg_position){0}, lg_rules_of(history->variant), odds, LG_WHITE, error))
        return false;
    for (const char *letter = colon + 1; *letter; letter++) {
        if (history->count == MAX_PLAYED)
            return lg_fail(error, LG_ERROR_LIMIT, "more than %d games", MAX_PLAYED);
        double score = strchr("Ww", *letter) ? 1 : strchr("Dd", *letter) ? 0.5 : 0;
        history->games[history->count++] =
            (lg_odds_game){odds, giver ? *giver : lg_odds_usual_giver(odds), higher, score};
    }
    return true;
}

static bool read_ratings(const cli_args *args, const lg_color *giver, int given[2], int refined[2],
                         lg_error *error)
{
    for (int i = 0; i < 2; i++) {
        int64_t rating;
        if (!cli_parse_integer("RATING", args->operands[i], 0, LG_MAX_RATING, &rating, error))
            return false;
        given[i] = refined[i] = (int)rating;
    }
    pair_history history = {.variant = chosen_variant(args)};
    const char *text;
    for (int i = 0; (text = cli_repeated(args, "played", i)); i++)
        if (!read_played(text, given[1] > given[0], giver, &history, error))
            return lg_fail_within(error, "--played");
    lg_odds_refine(refined, history.games, history.count);
    return true;
}

static double weaker_expects(lg_odds odds, const lg_color *giver, const int ratings[2],
                             int stronger)
{
    return lg_odds_expected(odds, giver ? *giver : lg_odds_usual_giver(odds), ratings[stronger],
                            ratings[!stronger]);
}

static json_t *fair_to_json(lg_variant variant, lg_fair_odds fair, const lg_color *giver,
                            const int ratings[2])
{
    bool is_even = fair.odds == LG_ODDS_NONE;
    lg_position start = start_of(variant, fair.odds, fair.giver);
    json_t *rungs = json_object();
    for (int rung = 0; rung < lg_odds_rungs(variant); rung++) {
        lg_odds odds = lg_odds_at(variant, rung);
        json_object_set_new(rungs, lg_odds_name(odds),
                            json_real(weaker_expects(odds, giver, ratings, fair.giving_player)));
    }
    return json_pack("{s:s?, s:s?, s:o, s:f, s:[ii], s:o}", "odds",
                     is_even ? NULL : lg_odds_name(fair.odds), "giver",
                     is_even ? NULL : lg_color_name(fair.giver), "fen", fen_to_json(&start),
                     "expected", fair.expected, "ratings", ratings[0], ratings[1], "rungs", rungs);
}

static void print_fair(lg_variant variant, lg_fair_odds fair, const lg_color *giver,
                       const int given[2], const int ratings[2])
{
    int stronger = fair.giving_player;
    if (ratings[0] != given[0] || ratings[1] != given[1])
        printf("By their own games, they play like %d and %d.\n", ratings[0], ratings[1]);
    if (fair.odds == LG_ODDS_NONE)
        printf("An even game is the fairest");
    else
        printf("The %d gives %s odds as %s", given[stronger], lg_odds_name(fair.odds),
               lg_side_title(fair.giver));
    printf(": the %d should score %.0f%%.\n", given[!stronger], 100 * fair.expected);
    lg_position start = start_of(variant, fair.odds, fair.giver);
    char fen[LG_FEN_SIZE];
    printf("%s\n\n", lg_position_to_fen(&start, fen));
    for (int rung = 0; rung < lg_odds_rungs(variant); rung++) {
        lg_odds odds = lg_odds_at(variant, rung);
        printf("%c %-19s %3.0f%%\n", odds == fair.odds ? '>' : ' ', lg_odds_name(odds),
               100 * weaker_expects(odds, giver, ratings, stronger));
    }
    puts("\nMeasured between the computer's levels. Your own results settle it better: give them\n"
         "with --played.");
}

static int run_fair(const cli_args *args)
{
    lg_color chosen = cli_choice(args, "giver") == LG_BLACK ? LG_BLACK : LG_WHITE;
    const lg_color *giver = cli_given(args, "giver") ? &chosen : NULL;
    int given[2], ratings[2];
    lg_error error;
    if (!read_ratings(args, giver, given, ratings, &error))
        return cli_misuse(args, "%s", error.message);
    lg_variant variant = chosen_variant(args);
    lg_fair_odds fair = lg_odds_fair_in(variant, ratings, giver);
    if (cli_given(args, "json"))
        cli_print_json(fair_to_json(variant, fair, giver, ratings));
    else
        print_fair(variant, fair, giver, given, ratings);
    return CLI_DONE;
}

static int run_ladder(const cli_args *args)
{
    lg_variant variant = chosen_variant(args);
    int receiver = (int)cli_integer(args, "receiver");
    for (int rung = 1; rung < lg_odds_rungs(variant); rung++) {
        lg_odds odds = lg_odds_at(variant, rung);
        lg_color giver = lg_odds_usual_giver(odds);
        lg_position start = lg_odds_start(odds, giver);
        int worth = (int)lround(lg_odds_worth(odds, giver, receiver));
        bool is_in_reach = receiver + worth <= LG_MAX_RATING;
        if (cli_given(args, "json")) {
            cli_print_json(json_pack("{s:s, s:s, s:o, s:o?}", "odds", lg_odds_name(odds), "giver",
                                     lg_color_name(giver), "fen", fen_to_json(&start), "worth",
                                     is_in_reach ? json_integer(worth) : NULL));
            continue;
        }
        char fen[LG_FEN_SIZE], points[16] = "-";
        if (is_in_reach)
            snprintf(points, sizeof points, "%d", worth);
        printf("%-19s %4s  %s\n", lg_odds_name(odds), points, lg_position_to_fen(&start, fen));
    }
    return CLI_DONE;
}

#define VARIANT_OPTION                                                                             \
    {                                                                                              \
        "variant", CLI_CHOICE, "NAME", "the game", "chess", .choices = "chess antichess"           \
    }

static const cli_option ladder_options[] = {
    VARIANT_OPTION,
    {"receiver", CLI_INTEGER, "RATING", "the weaker player's rating", "1000", .max = LG_MAX_RATING},
    {0},
};

static const cli_command ladder_command = {
    .name = "ladder",
    .summary = "list the starts, and the lead in rating that makes each one fair",
    .example = "--receiver 1400\n--variant antichess",
    .shared = CLI_JSON,
    .options = ladder_options,
    .run = run_ladder,
};

static const cli_option fair_options[] = {
    VARIANT_OPTION,
    {"giver", CLI_CHOICE, "COLOUR",
     "the giver's colour, if not Black for a pawn and White for more", .choices = "white black"},
    {"played", CLI_TEXT, "ODDS:RESULTS",
     .help = "the higher-rated player's wins, draws and losses, as knight:WWDL; may be repeated"},
    {0},
};

static const cli_command fair_command = {
    .name = "fair",
    .operands = "RATING RATING",
    .summary = "name the odds that bring two players nearest to an even game",
    .example =
        "1800 1100\n1800 1100 --played queen:LLL --played rook:WD\n1800 1100 --variant antichess",
    .shared = CLI_JSON,
    .options = fair_options,
    .run = run_fair,
};

static const cli_command *const subcommands[] = {&fair_command, &ladder_command, NULL};

const cli_command odds_command = {
    .name = "odds",
    .summary = "find fair odds, in chess or antichess",
    .subcommands = subcommands,
};
