#include "base/clock.h"
#include "base/error.h"
#include "base/random.h"
#include "cli/cli.h"
#include "cli/play/sitting.h"
#include "rules/captures.h"
#include "rules/names.h"

#include <largesse/starts.h>

#include <locale.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SIDE_WHITE, SIDE_BLACK, SIDE_RANDOM, SIDE_BOTH };

static void introduce(const sitting *self)
{
    const lg_position *start = &self->game.positions[0];
    lg_odds odds;
    lg_color giver;
    lg_variant variant = start->rules.variant;
    printf("The game is %s", variant == LG_TAKEME   ? "Take Me"
                             : variant == LG_CODRUS ? "Codrus"
                                                    : lg_variant_name(variant));
    if (lg_odds_of(start, &odds, &giver) && odds != LG_ODDS_NONE)
        printf(", and %s gives %s odds", lg_side_title(giver), lg_odds_name(odds));
    if (self->is_computer[LG_WHITE] != self->is_computer[LG_BLACK])
        printf(". You play %s against level %d", lg_side_title(self->style.bottom),
               self->computer.options.level);
    puts(".\nType a move, or \"help\", \"rules\", \"hint\", \"undo\", \"save\" or \"quit\".");
}

static void show_state(sitting *self)
{
    const lg_position *position = lg_game_position(&self->game);
    board_print(&self->game, &self->style);
    char text[128];
    if (self->agreed == LG_DRAWN)
        puts("The game is drawn by agreement.");
    else if (self->agreed != LG_ONGOING)
        puts(self->agreed == LG_WHITE_WINS ? "Black resigns: White wins."
                                           : "White resigns: Black wins.");
    else if (sitting_result(self) != LG_ONGOING)
        puts(outcome_in_words(lg_game_outcome(&self->game), text, sizeof text));
    else if (lg_compulsory_victims(position))
        sitting_list_moves(self, "You must capture:");
    else if (lg_in_check(position))
        puts("You are in check.");
    self->board_is_stale = false;
}

static void hear_player(sitting *self)
{
    bool goes_on = sitting_result(self) == LG_ONGOING;
    if (self->board_is_stale)
        show_state(self);
    if (goes_on)
        sitting_list_moves(self, NULL);
    sitting_offer_commands(self);
    const char *line = prompt_read(
        &self->input, goes_on ? lg_side_title(lg_game_position(&self->game)->turn) : "Game over");
    if (!line)
        self->is_leaving = true;
    else if (sitting_command(self, line))
        return;
    else if (goes_on)
        sitting_human_turn(self, line);
    else
        puts("The game is over: type \"new\", \"undo\", \"save\" or \"quit\".");
}

static void play(sitting *self)
{
    prompt_open(&self->input);
    introduce(self);
    self->interrupt = cli_catch_interrupt();
    self->board_is_stale = true;
    while (!self->is_leaving && !cli_interrupted() && cli_flush()) {
        lg_color turn = lg_game_position(&self->game)->turn;
        if (sitting_result(self) == LG_ONGOING && self->is_computer[turn])
            sitting_computer_turn(self);
        else
            hear_player(self);
    }
    prompt_close(&self->input);
    if (self->is_kept && sitting_result(self) == LG_ONGOING)
        puts("The game is kept: \"largesse play --resume\" goes on with it.");
}

static void seat_players(sitting *self, int side)
{
    if (side == SIDE_RANDOM)
        side = (int)(self->computer.options.seed & 1);
    self->is_computer[LG_WHITE] = side == SIDE_BLACK;
    self->is_computer[LG_BLACK] = side == SIDE_WHITE;
}

static bool read_game(const cli_args *args, sitting *self, lg_error *error)
{
    if (!cli_data_path(args, "terminal-game.pgn", self->kept_path, error)) {
        self->kept_path[0] = '\0';
        if (cli_given(args, "resume"))
            return false;
    }
    const char *path = cli_given(args, "resume") ? self->kept_path : cli_text(args, "load");
    const cli_args *reading = cli_given(args, "resume") ? NULL : args;
    return path ? sitting_load(self, path, reading, error) : cli_game(args, &self->game, error);
}

static bool set_up(const cli_args *args, sitting *self, lg_error *error)
{
    lg_engine_options *options = &self->computer.options;
    *options = lg_engine_defaults();
    options->guesses_opponent = true;
    options->seed = lg_mix((uint64_t)lg_now_us());
    options->level = (int)cli_integer(args, "level");
    seat_players(self, cli_choice(args, "side"));
    if (!read_game(args, self, error))
        return false;
    /* A saved game names its players, but the command line has the last word. */
    if (cli_given(args, "side"))
        seat_players(self, cli_choice(args, "side"));
    if (cli_given(args, "level"))
        options->level = (int)cli_integer(args, "level");
    self->move_time_ms = llround(1000 * cli_number(args, "time"));
    self->language = cli_language(args);
    self->style = board_style_detect(cli_given(args, "plain"));
    self->style.bottom = self->is_computer[LG_WHITE] ? LG_BLACK : LG_WHITE;
    return own_engine_open(&self->computer, args, self->game.positions[0].rules, error);
}

static int run(const cli_args *args)
{
    if (cli_position_given(args) + cli_given(args, "resume") + cli_given(args, "load") > 1)
        return cli_misuse(args, "choose only one of --resume, --load and a position");
    setlocale(LC_CTYPE, "");
    lg_error error;
    sitting *self = calloc(1, sizeof *self);
    if (!self)
        return cli_fail("out of memory");
    bool is_ready = set_up(args, self, &error);
    if (is_ready)
        play(self);
    own_engine_close(&self->computer);
    lg_game_destroy(&self->game);
    free(self);
    if (!is_ready)
        return cli_report(&error);
    return cli_interrupted() ? CLI_INTERRUPTED : CLI_DONE;
}

static const cli_option options[] = {
    {"side", CLI_CHOICE, "SIDE", "yours; both is a game with a friend", "white",
     .choices = "white black random both"},
    {"level", CLI_INTEGER, "N", "the computer's strength, from 1 to 10", "3", .min = LG_MIN_LEVEL,
     .max = LG_MAX_LEVEL},
    {"time", CLI_NUMBER, "SECONDS", "the longest that the computer thinks", "1", .min = 0.001,
     .max = 1e6},
    {"resume", CLI_FLAG, .help = "go on with the last game played here"},
    {"load", CLI_PATH, "FILE", .help = "go on with the last game of a PGN file"},
    {"plain", CLI_FLAG, .help = "draw the board in letters, without colour"},
    {0},
};

const cli_command play_command = {
    .name = "play",
    .summary = "play a game in the terminal",
    .description = "Type moves such as e3, Bxb5 or e2e3, or \"help\" for hint, undo, save and the "
                   "rest. The game is kept after every move.",
    .example = "--variant takeme --level 5\n--odds queen --giver black\n--resume",
    .shared = CLI_POSITION | CLI_ENCODING | CLI_THREADS | CLI_HASH | CLI_DATA,
    .options = options,
    .run = run,
};
