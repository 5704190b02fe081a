#include "cli/shared_options.h"

#include "base/clock.h"
#include "base/compiler.h"
#include "base/error.h"
#include "base/random.h"
#include "cli/inputs.h"
#include "notation/piece_list.h"

#include <largesse/engine.h>
#include <largesse/fen.h>
#include <largesse/starts.h>

#include <stdlib.h>
#include <string.h>

static const struct {
    unsigned group;
    cli_option option;
} shared_options[] = {
    {CLI_RULES,
     {"variant", CLI_CHOICE, "NAME", "the game to play",
      .choices = "antichess giveaway suicide takeme codrus chess"}},
    {CLI_RULES,
     {"stalemate", CLI_CHOICE, "RULE", "what having no move is worth in antichess",
      .choices = "win fewer joint draw"}},
    {CLI_FIFTY,
     {"fifty-moves", CLI_CHOICE, "RULE", "off to play without the fifty-move rule", "on",
      .choices = "on off"}},
    {CLI_START,
     {"odds", CLI_CHOICE, "NAME",
      "an odds start, which implies its game: chess, or from no-rooks on antichess",
      .choices = "none pawn pawn-and-two knight rook two-knights rook-and-knight queen "
                 "queen-and-knight queen-and-rook queen-and-rooks all-pieces no-rooks "
                 "no-rooks-or-knights king-and-pawns four-pawns king-and-knights king-and-knight "
                 "lone-king"}},
    {CLI_START,
     {"giver", CLI_CHOICE, "COLOUR", "who gives the odds", "white", .choices = "white black"}},
    {CLI_START,
     {"shuffle", CLI_TEXT, "N", "a shuffled back rank (Antichess960), numbered 0 to 959, or",
      .choices = "random"}},
    {CLI_START, {"fen", CLI_TEXT, "FEN", .help = "the position, in four to six fields"}},
    {CLI_START,
     {"pieces", CLI_TEXT, "LIST",
      .help = "the position as a list: \"White: Kb1, Se5; Black: Ka4\""}},
    {CLI_START, {"chess960", CLI_FLAG, .help = "in chess, read the FEN's KQkq as Chess960 rights"}},
    {CLI_MOVES, {"moves", CLI_TEXT, "MOVES", .help = "moves to play first, in SAN or UCI"}},
    {CLI_LANG,
     {"lang", CLI_CHOICE, "CODE", "the piece letters of SAN", .choices = "en it no figurine"}},
    {CLI_ENCODING,
     {"encoding", CLI_TEXT, "NAME",
      .help = "the encoding of PGN and EPD files, as iconv names it"}},
    {CLI_THREADS,
     {"threads", CLI_INTEGER, "N", "how many threads to use", .min = 1, .max = LG_MAX_THREADS}},
    {CLI_HASH, {"hash", CLI_INTEGER, "MB", "memory for the hash table", .min = 1, .max = 1 << 22}},
    {CLI_DATA,
     {"data", CLI_PATH, "DIR",
      .help = "where games, tablebases and caches live; else $LARGESSE_DATA, else the XDG folder"}},
    {CLI_JSON, {"json", CLI_FLAG, .help = "write each result as one line of JSON"}},
};

static bool has_own_option(const cli_command *command, const char *name)
{
    for (const cli_option *option = command->options; option && option->name; option++)
        if (strcmp(option->name, name) == 0)
            return true;
    return false;
}

const cli_option *cli_option_at(const cli_command *command, int index)
{
    for (const cli_option *option = command->options; option && option->name; option++)
        if (index-- == 0)
            return option;
    for (int i = 0; i < LG_COUNT_OF(shared_options); i++) {
        const cli_option *option = &shared_options[i].option;
        if ((command->shared & shared_options[i].group) && !has_own_option(command, option->name) &&
            index-- == 0)
            return option;
    }
    return NULL;
}

static lg_odds chosen_odds(const cli_args *args)
{
    lg_odds odds = LG_ODDS_NONE;
    if (cli_given(args, "odds"))
        lg_odds_find(cli_text(args, "odds"), &odds, NULL);
    return odds;
}

bool cli_odds_start(const cli_args *args, lg_color giver, lg_position *start, lg_error *error)
{
    return lg_odds_start_in(start, cli_rules(args), chosen_odds(args), giver, error) ||
           lg_fail_within(error, "--odds");
}

lg_rules cli_rules(const cli_args *args)
{
    lg_variant variant =
        cli_given(args, "odds") ? lg_odds_variant(chosen_odds(args)) : LG_ANTICHESS;
    if (cli_text(args, "variant"))
        lg_variant_from_name(cli_text(args, "variant"), &variant, NULL);
    lg_rules rules = lg_rules_of(variant);
    lg_stalemate stalemate;
    if (variant != LG_CHESS && cli_text(args, "stalemate") &&
        lg_stalemate_from_name(cli_text(args, "stalemate"), &stalemate, NULL))
        rules.stalemate = (uint8_t)stalemate;
    return rules;
}

bool cli_fifty_moves_off(const cli_args *args) { return cli_choice(args, "fifty-moves") == 1; }

lg_language cli_language(const cli_args *args)
{
    lg_language language = LG_ENGLISH;
    if (cli_text(args, "lang"))
        lg_language_from_name(cli_text(args, "lang"), &language, NULL);
    return language;
}

static bool parse_shuffle(const char *text, int64_t *number, lg_error *error)
{
    lg_random random = {(uint64_t)lg_now_us()};
    *number = lg_random_below(&random, LG_SHUFFLED_STARTS);
    return strcmp(text, "random") == 0 ||
           cli_parse_integer("--shuffle", text, 0, LG_SHUFFLED_STARTS - 1, number, error);
}

static bool read_start(const cli_args *args, lg_position *start, lg_error *error)
{
    lg_rules rules = cli_rules(args);
    if (cli_given(args, "fen")) {
        lg_setup setup;
        if (!lg_setup_from_fen(&setup, cli_text(args, "fen"), error))
            return false;
        setup.chess960 |= cli_given(args, "chess960");
        return lg_position_from_setup(start, rules, &setup, error) == LG_SETUP_OK ||
               lg_fail_within(error, "FEN");
    }
    if (cli_given(args, "pieces")) {
        lg_setup setup;
        return (lg_setup_from_piece_list(&setup, cli_text(args, "pieces"), cli_language(args),
                                         error) &&
                lg_position_from_setup(start, rules, &setup, error) == LG_SETUP_OK) ||
               lg_fail_within(error, "--pieces");
    }
    if (cli_given(args, "shuffle")) {
        int64_t number;
        return parse_shuffle(cli_text(args, "shuffle"), &number, error) &&
               lg_shuffled_start(start, rules, (int)number, error);
    }
    if (cli_given(args, "odds"))
        return cli_odds_start(args, (lg_color)cli_choice(args, "giver"), start, error);
    *start = lg_position_start(rules);
    return true;
}

bool cli_game(const cli_args *args, lg_game *game, lg_error *error)
{
    *game = (lg_game){0};
    lg_position start;
    if (!read_start(args, &start, error) || !lg_game_init(game, &start, error))
        return false;
    const char *moves = cli_text(args, "moves");
    if (!moves || lg_game_play_text(game, moves, cli_language(args), error))
        return true;
    lg_game_destroy(game);
    return lg_fail_within(error, "--moves");
}

bool cli_position(const cli_args *args, lg_position *position, lg_error *error)
{
    lg_game game;
    if (!cli_game(args, &game, error))
        return false;
    *position = *lg_game_position(&game);
    lg_game_destroy(&game);
    return true;
}

static int starts_given(const cli_args *args)
{
    return cli_given(args, "odds") + cli_given(args, "shuffle") + cli_given(args, "fen") +
           cli_given(args, "pieces");
}

bool cli_position_given(const cli_args *args)
{
    return starts_given(args) > 0 || cli_given(args, "moves");
}

lg_pgn_options cli_pgn_options(const cli_args *args)
{
    lg_pgn_options options = lg_pgn_defaults();
    lg_rules rules = cli_rules(args);
    if (cli_text(args, "variant"))
        options.rules = rules;
    options.force_stalemate = cli_given(args, "stalemate");
    if (options.force_stalemate)
        options.rules.stalemate = rules.stalemate;
    options.guess_language = !cli_given(args, "lang");
    options.language = cli_language(args);
    return options;
}

int cli_threads(const cli_args *args, int fallback)
{
    return cli_given(args, "threads") ? (int)cli_integer(args, "threads") : fallback;
}

size_t cli_hash_mb(const cli_args *args, size_t fallback)
{
    return cli_given(args, "hash") ? (size_t)cli_integer(args, "hash") : fallback;
}

static const char *setting_or_null(const char *variable)
{
    const char *value = getenv(variable);
    return value && *value ? value : NULL;
}

bool cli_data_path(const cli_args *args, const char *name, char path[LG_PATH_SIZE], lg_error *error)
{
    const char *base = cli_text(args, "data");
    const char *below = "";
    if (!base)
        base = setting_or_null("LARGESSE_DATA");
    if (!base) {
        base = setting_or_null("XDG_DATA_HOME");
        below = "/largesse";
        if (!base || *base != '/') { /* XDG has a relative path ignored */
            base = setting_or_null("HOME");
            below = "/.local/share/largesse";
        }
    }
    if (!base)
        return lg_fail(error, LG_ERROR_IO,
                       "there is no home folder: name a data folder with --data");
    return lg_path_format(path, error, "%s%s%s%s", base, below, name ? "/" : "", name ? name : "");
}

static bool contradiction(lg_error *error, const char *message)
{
    return lg_fail(error, LG_ERROR_SYNTAX, "%s", message);
}

bool cli_check_shared_options(const cli_args *args, lg_error *error)
{
    unsigned shared = args->command->shared;
    bool chess = cli_rules(args).variant == LG_CHESS;
    if ((shared & CLI_RULES) && chess && cli_given(args, "stalemate") &&
        cli_choice(args, "stalemate") != LG_STALEMATE_DRAW)
        return contradiction(error, "--stalemate is for antichess: in chess it is always a draw");
    if (!cli_check_encoding(args, error))
        return false;
    if (!(shared & CLI_START))
        return true;
    if (starts_given(args) > 1)
        return contradiction(error, "choose only one of --fen, --pieces, --odds and --shuffle");
    if (cli_given(args, "odds") && !cli_odds_start(args, LG_WHITE, &(lg_position){0}, error))
        return false;
    if (cli_given(args, "giver") && !cli_given(args, "odds"))
        return contradiction(error, "--giver needs --odds");
    int64_t number;
    return !cli_given(args, "shuffle") || parse_shuffle(cli_text(args, "shuffle"), &number, error);
}

bool cli_print_pgn(const cli_args *args, lg_pgn *pgn, lg_error *error)
{
    bool ok = pgn && lg_pgn_write(pgn, cli_language(args), stdout, error);
    lg_pgn_destroy(pgn);
    return ok;
}
