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
    int count;
    lg_odds_game games[MAX_PLAYED];
} pair_history;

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
    if (!lg_odds_from_name(name, &odds, error))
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
    pair_history history = {0};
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

static json_t *fair_to_json(lg_fair_odds fair, const lg_color *giver, const int ratings[2])
{
    bool is_even = fair.odds == LG_ODDS_NONE;
    lg_position start = lg_odds_start(fair.odds, fair.giver);
    json_t *rungs = json_object();
    for (lg_odds odds = LG_ODDS_NONE; odds < LG_ODDS_COUNT; odds++)
        json_object_set_new(rungs, lg_odds_name(odds),
                            json_real(weaker_expects(odds, giver, ratings, fair.giving_player)));
    return json_pack("{s:s?, s:s?, s:o, s:f, s:[ii], s:o}", "odds",
                     is_even ? NULL : lg_odds_name(fair.odds), "giver",
                     is_even ? NULL : lg_color_name(fair.giver), "fen", fen_to_json(&start),
                     "expected", fair.expected, "ratings", ratings[0], ratings[1], "rungs", rungs);
}

static void print_fair(lg_fair_odds fair, const lg_color *giver, const int given[2],
                       const int ratings[2])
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
    lg_position start = lg_odds_start(fair.odds, fair.giver);
    char fen[LG_FEN_SIZE];
    printf("%s\n\n", lg_position_to_fen(&start, fen));
    for (lg_odds odds = LG_ODDS_NONE; odds < LG_ODDS_COUNT; odds++)
        printf("%c %-17s %3.0f%%\n", odds == fair.odds ? '>' : ' ', lg_odds_name(odds),
               100 * weaker_expects(odds, giver, ratings, stronger));
    puts("\nMeasured between engines. Published estimates for people are two or three rungs\n"
         "smaller: let your own results settle it, with --played.");
}

static int run_fair(const cli_args *args)
{
    lg_color chosen = cli_choice(args, "giver") == LG_BLACK ? LG_BLACK : LG_WHITE;
    const lg_color *giver = cli_given(args, "giver") ? &chosen : NULL;
    int given[2], ratings[2];
    lg_error error;
    if (!read_ratings(args, giver, given, ratings, &error))
        return cli_misuse(args, "%s", error.message);
    lg_fair_odds fair = lg_odds_fair(ratings, giver);
    if (cli_given(args, "json"))
        cli_print_json(fair_to_json(fair, giver, ratings));
    else
        print_fair(fair, giver, given, ratings);
    return CLI_DONE;
}

static const cli_option fair_options[] = {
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
    .example = "1800 1100\n1800 1100 --played queen:LLL --played rook:WD",
    .shared = CLI_JSON,
    .options = fair_options,
    .run = run_fair,
};

static const cli_command *const subcommands[] = {&fair_command, NULL};

const cli_command odds_command = {
    .name = "odds",
    .summary = "find fair odds",
    .subcommands = subcommands,
};
