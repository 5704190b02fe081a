/* The commands of the XBoard protocol, version 2. */
#include "base/compiler.h"
#include "protocol/dialect.h"
#include "protocol/lines.h"
#include "protocol/words.h"
#include "protocol/xboard_player.h"
#include "rules/move_list.h"

#include <largesse/fen.h>
#include <largesse/san.h>

#include <stdlib.h>
#include <string.h>

static void complain(xboard_player *self, const char *reason, const char *command)
{
    fprintf(self->output, "Error (%s): %.80s\n", reason, skip_spaces(command));
}

static bool set(xboard_player *self, const char *name, const char *text)
{
    char value[LG_PATH_SIZE + 1];
    lg_error error;
    copy_trimmed(value, sizeof value, text, NULL);
    bool is_set = thinker_set(self->engine, name, value, &error);
    if (!is_set)
        complain(self, error.message, name);
    return is_set;
}

static void describe_option(xboard_player *self, const setting *which)
{
    const engine_settings *settings = &self->engine->settings;
    FILE *output = self->output;
    int number = which->kind == SETTING_TEXT ? 0 : settings_number(settings, which);
    fprintf(output, "feature option=\"%s ", which->xboard_name);
    switch (which->kind) {
    case SETTING_CHECK: fprintf(output, "-check %d", number); break;
    case SETTING_SPIN: fprintf(output, "-spin %d %d %d", number, which->low, which->high); break;
    case SETTING_TEXT: fputs("-file ", output); break;
    case SETTING_COMBO:
        for (int i = 0; settings_choice(settings, which, i); i++)
            fprintf(output, "%s %s%s", i ? " ///" : "-combo", i == number ? "*" : "",
                    which->choices[i]);
        break;
    }
    fputs("\"\n", output);
}

static void on_protover(xboard_player *self, const char *arguments)
{
    (void)arguments;
    fprintf(self->output,
            "feature done=0 myname=\"Largesse %s\" variants=\"normal,suicide,giveaway\"\n"
            "feature ping=1 setboard=1 usermove=1 playother=1 analyze=1 exclude=1 nps=1\n"
            "feature memory=1 smp=1 reuse=1 colors=0 draw=0 sigint=0\n",
            lg_version());
    for (const setting *which = all_settings; which->name; which++)
        if (which->xboard_name)
            describe_option(self, which);
    fflush(self->output);
    /* python-chess names the variant only with the clock running. */
    thinker_build_tables(self->engine, lg_rules_of(LG_GIVEAWAY));
    fputs("feature done=1\n", self->output);
}

static void on_ping(xboard_player *self, const char *arguments)
{
    char token[WORD_SIZE];
    take_word(&arguments, token);
    lg_error error;
    if (self->activity == IDLE) {
        thinker_build_tables(self->engine, settings_rules(&self->engine->settings));
        if (!thinker_apply(self->engine, &error))
            fprintf(self->output, "tellusererror %s\n", error.message);
    }
    xboard_player_ping(self, token);
}

static void begin_from(xboard_player *self, const lg_position *start)
{
    lg_game game;
    self->is_garbled = !lg_game_init(&game, start, NULL);
    if (self->is_garbled)
        return;
    lg_game_destroy(&self->game);
    self->game = game;
    self->clock.period_began = 0;
    xboard_player_note_change(self);
}

static void on_variant(xboard_player *self, const char *arguments)
{
    if (!set(self, "UCI_Variant", take_keyword(&arguments, "normal") ? "chess" : arguments))
        return;
    lg_position start = lg_position_start(settings_rules(&self->engine->settings));
    begin_from(self, &start);
}

static void on_new(xboard_player *self, const char *arguments)
{
    (void)arguments;
    on_variant(self, "normal");
    set(self, "UCI_Opponent", "");
    thinker_new_game(self->engine);
    xboard_clock_new_game(&self->clock);
    self->plays = !self->analyses;
    self->side = LG_BLACK;
}

static void on_setboard(xboard_player *self, const char *arguments)
{
    lg_position start;
    lg_error error;
    self->is_garbled = !lg_position_from_fen(&start, settings_rules(&self->engine->settings),
                                             skip_spaces(arguments), &error);
    if (self->is_garbled)
        fprintf(self->output, "tellusererror Illegal position: %s\n", error.message);
    else
        begin_from(self, &start);
}

static void on_usermove(xboard_player *self, const char *arguments)
{
    /* A script may send its move before ours has come. */
    if (self->activity == THINKING)
        xboard_player_collect(self);
    char text[WORD_SIZE];
    take_word(&arguments, text);
    lg_move move = LG_NULL_MOVE;
    lg_error error = {.message = "there is no position"};
    if (self->is_garbled ||
        (strcmp(text, "@@@@") != 0 &&
         !lg_move_from_text(lg_game_position(&self->game), text, LG_ENGLISH, &move, &error)) ||
        !xboard_player_receive(self, move, &error))
        fprintf(self->output, "Illegal move (%s): %s\n", error.message, text);
}

static void on_force(xboard_player *self, const char *arguments)
{
    (void)arguments;
    self->plays = false;
}

static void on_go(xboard_player *self, const char *arguments)
{
    (void)arguments;
    if (self->is_garbled)
        complain(self, "there is no position", "go");
    self->plays = !self->is_garbled;
    self->analyses = false;
    self->side = lg_game_position(&self->game)->turn;
    self->expected = LG_NO_MOVE;
}

static void on_playother(xboard_player *self, const char *arguments)
{
    on_go(self, arguments);
    self->side = lg_opponent(self->side);
}

static void on_move_now(xboard_player *self, const char *arguments)
{
    (void)arguments;
    if (self->activity != THINKING)
        return;
    thinker_stop(self->engine);
    xboard_player_collect(self);
}

static void on_undo(xboard_player *self, const char *arguments)
{
    (void)arguments;
    if (!lg_game_undo(&self->game))
        complain(self, "no move to take back", "undo");
    xboard_player_note_change(self);
}

static void on_remove(xboard_player *self, const char *arguments)
{
    on_undo(self, arguments);
    on_undo(self, arguments);
}

static void on_analyze(xboard_player *self, const char *arguments)
{
    (void)arguments;
    if (self->is_garbled)
        complain(self, "there is no position", "analyze");
    self->analyses = true;
    self->plays = false;
}

static void on_exit_analysis(xboard_player *self, const char *arguments)
{
    (void)arguments;
    self->analyses = self->restricts = false;
}

static void choose_moves(xboard_player *self, const char *arguments, bool includes)
{
    const lg_position *position = lg_game_position(&self->game);
    lg_move_list *allowed = &self->allowed;
    char text[WORD_SIZE];
    take_word(&arguments, text);
    bool is_all = strcmp(text, "all") == 0;
    lg_move move = LG_NO_MOVE;
    lg_error error = {.message = "a pass is never searched"};
    if (!is_all &&
        (!lg_move_from_text(position, text, LG_ENGLISH, &move, &error) || move == LG_NULL_MOVE)) {
        complain(self, error.message, text);
        return;
    }
    if (!self->restricts || is_all)
        lg_legal_moves(position, allowed);
    self->restricts = true;
    if (is_all) {
        allowed->count = includes ? allowed->count : 0;
        return;
    }
    lg_move_list_remove(allowed, move);
    if (includes)
        allowed->moves[allowed->count++] = move;
}

static void on_include(xboard_player *self, const char *text) { choose_moves(self, text, true); }
static void on_exclude(xboard_player *self, const char *text) { choose_moves(self, text, false); }
static void on_memory(xboard_player *self, const char *text) { set(self, "Hash", text); }
static void on_cores(xboard_player *self, const char *text) { set(self, "Threads", text); }

static void on_option(xboard_player *self, const char *arguments)
{
    const char *equals = strchr(arguments, '=');
    char name[WORD_SIZE];
    copy_trimmed(name, sizeof name, arguments, equals);
    if (set(self, name, equals ? equals + 1 : "") && self->activity == ANALYSING)
        xboard_player_halt(self);
}

/* The engine's own rating, and then the opponent's: where UCI has a title and a rating. */
static void on_rating(xboard_player *self, const char *text) { set(self, "UCI_Opponent", text); }

static void on_hint(xboard_player *self, const char *arguments)
{
    (void)arguments;
    char uci[LG_UCI_SIZE];
    if (self->expected != LG_NO_MOVE)
        fprintf(self->output, "Hint: %s\n", lg_move_to_uci(self->expected, uci));
}

static bool hear_switch(xboard_player *self, const char *word)
{
    if (find_keyword("post nopost", word))
        self->posts = word[0] == 'p';
    else if (find_keyword("hard easy", word))
        self->ponders = word[0] == 'h';
    else
        return false;
    if (!self->ponders && self->activity == PONDERING)
        xboard_player_halt(self);
    return true;
}

static const struct {
    const char *name;
    void (*run)(xboard_player *self, const char *arguments);
    bool halts; /* any search is dropped first */
} commands[] = {
    {"protover", on_protover, true},
    {"new", on_new, true},
    {"variant", on_variant, true},
    {"setboard", on_setboard, true},
    {"force", on_force, true},
    {"result", on_force, true},
    {"go", on_go, true},
    {"playother", on_playother, true},
    {"undo", on_undo, true},
    {"remove", on_remove, true},
    {"analyze", on_analyze, true},
    {"exit", on_exit_analysis, true},
    {"include", on_include, true},
    {"exclude", on_exclude, true},
    {"usermove", on_usermove, false},
    {"?", on_move_now, false},
    {"ping", on_ping, false},
    {"memory", on_memory, false},
    {"cores", on_cores, false},
    {"option", on_option, false},
    {"rating", on_rating, false},
    {"hint", on_hint, false},
};

static const char ignored_commands[] =
    "xboard accepted rejected random computer name ics otim draw egtpath bk . white black";

static void carry_out(xboard_player *self, const char *line)
{
    const char *arguments = line;
    char word[WORD_SIZE];
    take_word(&arguments, word);
    for (int i = 0; i < LG_COUNT_OF(commands); i++)
        if (strcmp(word, commands[i].name) == 0) {
            if (commands[i].halts)
                xboard_player_halt(self);
            commands[i].run(self, arguments);
            return;
        }
    if (xboard_clock_knows(word)) {
        if (!xboard_clock_hear(&self->clock, word, arguments, self->game.plies))
            complain(self, "bad arguments", line);
    } else if (strpbrk(word, "12345678@") || strncmp(word, "O-O", 3) == 0) {
        on_usermove(self, line);
    } else if (!hear_switch(self, word) && !find_keyword(ignored_commands, word)) {
        complain(self, "unknown command", word);
    }
}

static bool hear(void *session, const char *line)
{
    if (take_keyword(&line, "quit"))
        return false;
    carry_out(session, line);
    xboard_player_proceed(session);
    return true;
}

static void refuse_long_line(void *session)
{
    xboard_player *self = session;
    fprintf(self->output, "Error (longer than %d bytes): line\n", LINE_LIMIT - 1);
}

static void search_ended(void *session)
{
    xboard_player_collect(session);
    xboard_player_proceed(session);
}

static void input_ended(void *session)
{
    xboard_player *self = session;
    if (self->activity == THINKING)
        xboard_player_collect(self);
}

static void *open_session(thinker *engine, FILE *output)
{
    xboard_player *self = calloc(1, sizeof *self);
    if (!self)
        return NULL;
    self->engine = engine;
    self->output = output;
    self->clock = xboard_clock_default();
    engine->on_line = xboard_player_post;
    engine->context = self;
    on_new(self, "");
    if (!self->is_garbled)
        return self;
    free(self);
    return NULL;
}

static void close_session(void *session)
{
    xboard_player *self = session;
    lg_game_destroy(&self->game);
    free(self);
}

const dialect xboard_dialect = {open_session,     close_session, hear,
                                refuse_long_line, search_ended,  input_ended};
