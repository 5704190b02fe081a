#include "cli/cli.h"
#include "cli/explore/indexes.h"
#include "cli/library.h"
#include "cli/tablebases.h"
#include "coach/coach.h"
#include "session/names.h"
#include "json/explorer.h"

#include <inttypes.h>
#include <time.h>

/* What stands beside a move's games. */
typedef struct standing {
    lg_value value;
    bool has_score;
    int centipawns;
} standing;

typedef struct report {
    const cli_args *args;
    lg_game game;
    lg_exploration found;
    int count, order[LG_MAX_MOVES];
    standing standings[LG_MAX_MOVES]; /* in that order */
} report;

static bool judge_move(report *self, lg_coach *coach, int place, lg_error *error)
{
    lg_move move = self->found.legal.moves[self->order[place]];
    lg_position next = *lg_game_position(&self->game);
    standing *result = &self->standings[place];
    uint64_t nodes = (uint64_t)cli_integer(self->args, "nodes");
    lg_verdict verdict;
    lg_play(&next, move);
    lg_coach_look_up(coach, &next, &verdict);
    result->value = lg_value_flipped(lg_verdict_value(&verdict));
    result->has_score = result->value == LG_UNKNOWN && nodes > 0;
    return !result->has_score ||
           lg_coach_evaluate_move(coach, &self->game, move, nodes, &result->centipawns, error);
}

static bool judge_moves(report *self, lg_error *error)
{
    lg_stalemate rule = self->game.positions->rules.stalemate;
    lg_coach_options options = {.hooks = cli_tables_hooks()};
    lg_coach *coach = (options.tables[rule] = cli_tables(self->args, rule, error))
                          ? lg_coach_create(&options, error)
                          : NULL;
    bool ok = coach != NULL;
    if (ok)
        lg_coach_use_library(coach, cli_library(self->args));
    for (int place = 0; ok && place < self->count; place++)
        ok = judge_move(self, coach, place, error);
    lg_coach_destroy(coach);
    return ok;
}

static void print_json(const report *self)
{
    json_t *answer =
        exploration_to_json(lg_game_position(&self->game), &self->found, cli_language(self->args));
    for (int place = 0; place < self->count; place++) {
        const standing *each = &self->standings[place];
        json_object_update_new(json_array_get(json_object_get(answer, "moves"), (size_t)place),
                               json_pack("{ss so?}", "value", lg_value_name(each->value), "score",
                                         each->has_score ? json_integer(each->centipawns) : NULL));
    }
    cli_print_json(answer);
}

static void print_games(const lg_move_tally *tally)
{
    for (uint32_t i = 0; i < tally->games && i < LG_LINKED_GAMES; i++) {
        const lg_game_heading *game = &tally->latest[i];
        char day[sizeof "2000-01-01"] = "";
        struct tm date;
        if (!game->date || !gmtime_r(&(time_t){game->date}, &date) ||
            !strftime(day, sizeof day, "%F", &date))
            *day = '\0';
        printf("         %10s  %s - %s, %s  %s\n", day, game->names[LG_WHITE],
               game->names[LG_BLACK], lg_result_name(game->result), game->link);
    }
}

static void print_move(const report *self, int place)
{
    const lg_position *position = lg_game_position(&self->game);
    const lg_move_tally *tally = &self->found.tallies[self->order[place]];
    const standing *judged = &self->standings[place];
    const uint32_t *results = tally->results;
    uint32_t ended = tally->games - results[LG_ONGOING];
    char san[LG_SAN_SIZE], score[8] = "-";
    if (ended)
        snprintf(score, sizeof score, "%.0f%%",
                 100 * (results[lg_win_for(position->turn)] + results[LG_DRAWN] / 2.0) / ended);
    printf("%-8s %7" PRIu32 " %7" PRIu32 " %7" PRIu32 " %7" PRIu32 " %6s",
           lg_move_to_san(position, self->found.legal.moves[self->order[place]],
                          cli_language(self->args), san),
           tally->games, results[LG_WHITE_WINS], results[LG_DRAWN], results[LG_BLACK_WINS], score);
    if (judged->value != LG_UNKNOWN)
        printf("  proved %s", lg_value_name(judged->value));
    else if (judged->has_score)
        printf("  opinion %+.1f", judged->centipawns / 100.0);
    putchar('\n');
    if (cli_given(self->args, "games"))
        print_games(tally);
}

static void print_text(const report *self)
{
    if (self->count == 0) {
        printf("No game of %s%s has a move in this position.\n",
               lg_variant_name(self->game.positions->rules.variant),
               cli_given(self->args, "player") ? " by that player" : "");
        return;
    }
    puts("move       games   White   draws   Black  score  for the side that moves");
    for (int place = 0; place < self->count; place++)
        print_move(self, place);
}

static int explore(report *self, lg_game_filter filter, lg_explorer *explorers)
{
    const cli_args *args = self->args;
    int status = CLI_DONE;
    lg_error error;
    if (!cli_game(args, &self->game, &error))
        return cli_report(&error);
    cli_catch_interrupt();
    for (int i = 0; i < args->operand_count; i++) {
        uint32_t failures;
        if (!index_file(args, args->operands[i], &explorers[i], &failures, &error))
            return cli_report(&error);
        status = failures ? CLI_FAILED : status;
        lg_explore(&explorers[i], lg_game_position(&self->game), filter, &self->found);
    }
    self->count = lg_exploration_order(&self->found, self->order);
    if (!judge_moves(self, &error))
        return cli_report(&error);
    cli_progress_end();
    (cli_given(args, "json") ? print_json : print_text)(self);
    return status;
}

static int run(const cli_args *args)
{
    const char *player = cli_text(args, "player");
    if (!player && cli_given(args, "as"))
        return cli_misuse(args, "--as goes with --player");
    char *key = player ? name_key(player) : NULL;
    if (player && !key)
        return cli_misuse(args, "--player must be text in UTF-8");
    report *self = calloc(1, sizeof *self);
    lg_explorer *explorers = calloc((size_t)args->operand_count, sizeof *explorers);
    if (self)
        self->args = args;
    int status = self && explorers
                     ? explore(self, (lg_game_filter){key, cli_choice(args, "as")}, explorers)
                     : cli_fail("out of memory");
    for (int i = 0; explorers && i < args->operand_count; i++)
        lg_explorer_destroy(&explorers[i]);
    if (self)
        lg_game_destroy(&self->game);
    free(explorers);
    free(self);
    free(key);
    return status;
}

static const cli_option options[] = {
    {"player", CLI_TEXT, "NAME", .help = "only this player's games"},
    {"as", CLI_CHOICE, "COLOUR", "only those in which the player had", .choices = "white black"},
    {"games", CLI_FLAG, .help = "list each move's latest games"},
    {"nodes", CLI_INTEGER, "N", "for the engine's opinion of each move; 0 for none", "1000", 0,
     1e10},
    {0},
};

const cli_command explore_command = {
    .name = "explore",
    .operands = "FILE...",
    .summary = "show what was played in a position over many games, and how it scored",
    .description = "Games that transpose count together. Beside each move stands its proved value, "
                   "or else the engine's opinion. A game that names no variant is antichess, "
                   "unless --variant is given. A large file is indexed the first time.",
    .example =
        "lichess.pgn --moves \"e3 b5\"\nlichess.pgn --player anna --as black --moves e3 --games",
    .shared = CLI_POSITION | CLI_ENCODING | CLI_JSON | CLI_DATA,
    .options = options,
    .run = run,
};
