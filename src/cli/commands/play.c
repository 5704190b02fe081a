#include "base/compiler.h"
#include "base/random.h"
#include "cli/cli.h"
#include "cli/play/terminal.h"
#include "rules/captures.h"
#include "rules/names.h"

#include <largesse/odds.h>

#include <locale.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { SIDE_WHITE, SIDE_BLACK, SIDE_RANDOM, SIDE_BOTH };
enum { PACE_INSTANT, PACE_HUMAN };

static void show_state(terminal *self)
{
    const lg_position *position = terminal_position(self);
    board_print(&self->game.game, &self->style);
    char text[128];
    if (self->game.ending && self->game.verdict == LG_DRAWN)
        puts("The game is drawn by agreement.");
    else if (self->game.ending)
        puts(self->game.verdict == LG_WHITE_WINS ? "Black resigns: White wins."
                                                 : "White resigns: Black wins.");
    else if (session_result(&self->game) != LG_ONGOING)
        puts(outcome_in_words(lg_game_outcome(&self->game.game), text, sizeof text));
    else if (lg_compulsory_victims(position) && self->game.pending.victim == LG_NO_SQUARE)
        terminal_list_moves(self, "You must capture:");
    else if (lg_in_check(position))
        puts("You are in check.");
    if (session_result(&self->game) != LG_ONGOING)
        terminal_explain_next(self);
    self->board_is_stale = false;
}

static void hear_player(terminal *self)
{
    bool goes_on = session_result(&self->game) == LG_ONGOING;
    if (self->board_is_stale)
        show_state(self);
    if (self->game.pending.victim != LG_NO_SQUARE)
        terminal_list_options(self);
    if (goes_on)
        terminal_list_moves(self, NULL);
    terminal_offer_commands(self);
    const char *line = prompt_read(&self->input, goes_on ? lg_side_title(session_actor(&self->game))
                                                         : "Game over");
    if (!line)
        self->is_leaving = true;
    else if (terminal_command(self, line))
        return;
    else if (goes_on)
        terminal_human_turn(self, line);
    else
        puts("The game is over: type \"new\", \"undo\", \"save\" or \"quit\".");
}

static void play(terminal *self)
{
    prompt_open(&self->input);
    terminal_introduce(self);
    puts("Type a move, or \"help\", \"rules\", \"hint\", \"undo\", \"save\" or \"quit\".");
    self->interrupt = cli_catch_interrupt();
    self->board_is_stale = true;
    while (!self->is_leaving && !cli_interrupted() && cli_flush()) {
        if (session_computer_acts(&self->game))
            terminal_computer_turn(self);
        else
            hear_player(self);
    }
    prompt_close(&self->input);
    if (self->is_kept && session_result(&self->game) == LG_ONGOING)
        puts("The game is kept: \"largesse play --resume\" goes on with it.");
}

static void seat_players(terminal *self, int side)
{
    if (side == SIDE_RANDOM)
        side = (int)(lg_mix((uint64_t)lg_now_us()) & 1);
    terminal_seat(self, LG_WHITE, side == SIDE_BLACK);
    terminal_seat(self, LG_BLACK, side == SIDE_WHITE);
    if (!adaptive_is_possible(&self->game))
        self->game.adapts = (adaptation){0};
}

static bool read_game(const cli_args *args, terminal *self, refusal *why)
{
    if (!cli_data_path(args, "terminal-game.pgn", self->kept_path, &why->error)) {
        self->kept_path[0] = '\0';
        if (cli_given(args, "resume"))
            return false;
    }
    const char *path = cli_given(args, "resume") ? self->kept_path : cli_text(args, "load");
    if (path)
        return terminal_load(self, path, cli_given(args, "resume") ? NULL : args, why);
    lg_game game;
    return cli_game(args, &game, &why->error) &&
           session_init(&self->game, &game, self->game.seats, ORIGIN_HOST, NULL, why);
}

/* A position of the player's own may be won or lost already, so its result should move nothing. */
static void leave_to_the_table(const cli_args *args, terminal *self)
{
    static const char *const choices[] = {"level", "resume", "load", "fen", "moves"};
    for (int i = 0; i < LG_COUNT_OF(choices); i++)
        if (cli_given(args, choices[i]))
            return;
    if (!adaptive_is_possible(&self->game))
        return;
    self->game.adapts = (adaptation){
        .level = true, .odds = !cli_given(args, "odds") && !cli_given(args, "shuffle")};
    terminal_adapt(self);
}

static bool set_up(const cli_args *args, terminal *self, refusal *why)
{
    self->computer.options = lg_engine_defaults();
    self->computer.options.level = (int)cli_integer(args, "level");
    seat_players(self, cli_choice(args, "side"));
    if (!read_game(args, self, why))
        return false;
    /* A saved game names its players, but the command line has the last word. */
    if (cli_given(args, "rating"))
        self->rating = (int)cli_integer(args, "rating");
    if (cli_given(args, "side"))
        seat_players(self, cli_choice(args, "side"));
    else
        terminal_reseat(self);
    if (cli_given(args, "level"))
        terminal_set_level(self, (int)cli_integer(args, "level"));
    leave_to_the_table(args, self);
    self->move_time_ms = llround(1000 * cli_number(args, "time"));
    if (cli_given(args, "pace") ? cli_choice(args, "pace") == PACE_HUMAN : isatty(STDIN_FILENO))
        self->longest_pause_ms = cli_given(args, "time") ? self->move_time_ms : INT64_MAX;
    self->language = cli_language(args);
    self->style = board_style_detect(cli_given(args, "plain"));
    self->style.bottom = self->game.seats[LG_WHITE].level ? LG_BLACK : LG_WHITE;
    return own_engine_open(&self->computer, args, terminal_position(self)->rules, &why->error);
}

static int run(const cli_args *args)
{
    if (cli_position_given(args) + cli_given(args, "resume") + cli_given(args, "load") > 1)
        return cli_misuse(args, "choose only one of --resume, --load and a position");
    setlocale(LC_CTYPE, "");
    refusal why;
    terminal *self = calloc(1, sizeof *self);
    if (!self)
        return cli_fail("out of memory");
    bool is_ready = set_up(args, self, &why);
    if (is_ready)
        play(self);
    own_engine_close(&self->computer);
    session_destroy(&self->game);
    free(self);
    if (!is_ready)
        return cli_report(&why.error);
    return cli_interrupted() ? CLI_INTERRUPTED : CLI_DONE;
}

static const cli_option options[] = {
    {"side", CLI_CHOICE, "SIDE", "yours; both is a game with a friend", "white",
     .choices = "white black random both"},
    {"level", CLI_INTEGER, "N",
     "the computer's strength, from 1 to 10; without it, that follows your results", "3",
     .min = LG_MIN_LEVEL, .max = LG_MAX_LEVEL},
    {"rating", CLI_INTEGER, "R", "yours: it picks the first level, and level 10 sets traps for it",
     .min = 1, .max = LG_MAX_RATING},
    {"time", CLI_NUMBER, "SECONDS", "the longest that the computer searches", "1", .min = 0.001,
     .max = 1e6},
    {"pace", CLI_CHOICE, "PACE", "the computer's; at a terminal it takes a human moment",
     .choices = "instant human"},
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
