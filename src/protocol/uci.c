/* The Universal Chess Interface. */
#include "base/clock.h"
#include "base/compiler.h"
#include "engine/nps.h"
#include "protocol/dialect.h"
#include "protocol/findings.h"
#include "protocol/lines.h"
#include "protocol/uci_parse.h"
#include "protocol/words.h"

#include <largesse/fen.h>

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef struct uci {
    thinker *engine;
    FILE *output;
    bool variant_is_chosen;
    bool owes_move;  /* a `go` has had no `bestmove` yet */
    bool holds_move; /* until `stop` or `ponderhit`, even if the search has ended */
    bool infinite;
    bool quits;
    /* The arguments of `position`. Only `go` reads them, since the variant may yet change. */
    char position[LINE_LIMIT + 1];
} uci;

static void complain(uci *self, const char *command, const char *message)
{
    fprintf(self->output, "info string error: %s: %s\n", command, message);
}

static void print_line(void *context, const lg_line *line)
{
    uci *self = context;
    FILE *output = self->output;
    const lg_score *score = &line->score;
    int mate = moves_to_mate(score);
    flockfile(output);
    fprintf(output, "info depth %d seldepth %d multipv %d score %s %d", line->depth,
            line->selective_depth, line->rank, mate ? "mate" : "cp",
            mate ? mate : score->centipawns);
    if (self->engine->applied.show_wdl)
        fprintf(output, " wdl %d %d %d", score->win, score->draw, score->loss);
    fprintf(output, " nodes %" PRIu64 " nps %" PRIu64 " hashfull %d tbhits %" PRIu64, line->nodes,
            lg_nodes_per_second(line->nodes, line->time_ms), line->hash_permille, line->table_hits);
    fprintf(output, " time %" PRId64 " pv", line->time_ms);
    print_uci_moves(output, line);
    fputc('\n', output);
    fflush(output);
    funlockfile(output);
}

/* Clients read "mate 0" as a loss, so a game that the side to move has won gets centipawns. */
static void print_final_score(uci *self, const lg_position *position)
{
    int centipawns = score_of_finished_game(position).centipawns;
    if (centipawns < 0)
        fputs("info depth 0 score mate 0\n", self->output);
    else
        fprintf(self->output, "info depth 0 score cp %d\n", centipawns);
}

static void send_move_if_due(uci *self)
{
    if (!self->owes_move || self->holds_move || self->engine->busy)
        return;
    const lg_line *best = &self->engine->best;
    char move[LG_UCI_SIZE];
    fprintf(self->output, "bestmove %s",
            best->length ? lg_move_to_uci(best->moves[0], move) : "(none)");
    if (best->length > 1)
        fprintf(self->output, " ponder %s", lg_move_to_uci(best->moves[1], move));
    fputc('\n', self->output);
    self->owes_move = false;
}

static void search_ended(void *session)
{
    uci *self = session;
    thinker_collect(self->engine);
    send_move_if_due(self);
}

static void on_stop(uci *self, const char *arguments)
{
    (void)arguments;
    thinker_stop(self->engine);
    self->holds_move = false;
    search_ended(self);
}

static void finish_search(void *session)
{
    uci *self = session;
    if (self->holds_move || !limits_are_finite(&self->engine->request.limits))
        on_stop(self, "");
    else
        search_ended(self);
}

static void on_ponderhit(uci *self, const char *arguments)
{
    (void)arguments;
    thinker_ponder_hit(self->engine);
    self->holds_move = self->infinite;
    send_move_if_due(self);
}

static void describe_option(uci *self, const setting *which)
{
    const engine_settings *settings = &self->engine->settings;
    FILE *output = self->output;
    int number = which->kind == SETTING_TEXT ? 0 : settings_number(settings, which);
    fprintf(output, "option name %s type ", which->name);
    switch (which->kind) {
    case SETTING_CHECK: fprintf(output, "check default %s", number ? "true" : "false"); break;
    case SETTING_TEXT: fputs("string default <empty>", output); break;
    case SETTING_SPIN:
        fprintf(output, "spin default %d min %d max %d", number, which->low, which->high);
        break;
    case SETTING_COMBO:
        fprintf(output, "combo default %s", which->choices[number]);
        for (int i = 0; settings_choice(settings, which, i); i++)
            fprintf(output, " var %s", which->choices[i]);
        break;
    }
    fputc('\n', output);
}

static void on_uci(uci *self, const char *arguments)
{
    (void)arguments;
    flockfile(self->output);
    fprintf(self->output, "id name Largesse %s\nid author the Largesse project\n", lg_version());
    for (const setting *which = all_settings; which->name; which++)
        describe_option(self, which);
    fputs("option name Clear Hash type button\nuciok\n", self->output);
    funlockfile(self->output);
}

static void on_setoption(uci *self, const char *arguments)
{
    uci_option option;
    lg_error error;
    bool is_read = uci_parse_option(arguments, &option, &error);
    if (is_read && strcasecmp(option.name, "Clear Hash") == 0)
        thinker_new_game(self->engine);
    else if (!is_read || !thinker_set(self->engine, option.name, option.value, &error))
        complain(self, "setoption", error.message);
    else if (strcasecmp(option.name, "UCI_Variant") == 0)
        self->variant_is_chosen = true;
}

static void apply_settings(uci *self)
{
    lg_error error;
    if (!thinker_apply(self->engine, &error))
        complain(self, "setoption", error.message);
}

static void on_isready(uci *self, const char *arguments)
{
    (void)arguments;
    if (!self->engine->busy) {
        /* python-chess names the variant only after its last `isready`, with the clock running. */
        thinker_build_tables(self->engine, self->variant_is_chosen
                                               ? settings_rules(&self->engine->settings)
                                               : lg_rules_of(LG_ANTICHESS));
        apply_settings(self);
    }
    fputs("readyok\n", self->output);
}

static void on_position(uci *self, const char *arguments)
{
    copy_trimmed(self->position, sizeof self->position, arguments, NULL);
}

static void on_ucinewgame(uci *self, const char *arguments)
{
    (void)arguments;
    thinker_new_game(self->engine);
    on_position(self, "startpos");
}

static void start_search(uci *self, const lg_game *game, const char *arguments, int64_t asked_ms)
{
    const lg_position *position = lg_game_position(game);
    uci_go go;
    lg_error error;
    if (!uci_parse_go(arguments, position, &go, &error))
        complain(self, "go", error.message);
    if (go.perft_depth && !is_rehearsing(self->engine)) {
        fprintf(self->output, "Nodes searched: %" PRIu64 "\n", lg_perft(position, go.perft_depth));
        self->owes_move = false;
        return;
    }
    self->infinite = go.infinite;
    self->holds_move = go.infinite || go.request.ponders;

    lg_move_list moves;
    lg_legal_moves(position, &moves);
    go.request.limits.time_ms -= lg_now_ms() - asked_ms;
    if (moves.count == 0)
        print_final_score(self, position);
    else if (!thinker_start(self->engine, game, &go.request, &error))
        complain(self, "go", error.message);
}

static void on_go(uci *self, const char *arguments)
{
    finish_search(self);
    int64_t asked_ms = lg_now_ms();
    apply_settings(self);
    self->engine->best.length = 0;
    self->owes_move = true;

    lg_game game;
    lg_error error;
    if (uci_parse_position(self->position, settings_rules(&self->engine->settings), &game,
                           &error)) {
        start_search(self, &game, arguments, asked_ms);
        lg_game_destroy(&game);
    } else {
        complain(self, "position", error.message);
    }
    send_move_if_due(self);
}

static void on_quit(uci *self, const char *arguments)
{
    on_stop(self, arguments);
    self->quits = true;
}

static const struct {
    const char *name;
    void (*run)(uci *self, const char *arguments); /* NULL to ignore it */
} commands[] = {
    {"uci", on_uci},
    {"isready", on_isready},
    {"setoption", on_setoption},
    {"ucinewgame", on_ucinewgame},
    {"position", on_position},
    {"go", on_go},
    {"stop", on_stop},
    {"ponderhit", on_ponderhit},
    {"quit", on_quit},
    {"debug", NULL},
    {"register", NULL},
};

static bool hear(void *session, const char *line)
{
    uci *self = session;
    char word[WORD_SIZE];
    /* The protocol says to skip unknown words, and read the rest of the line. */
    for (const char *rest = line; take_word(&rest, word);)
        for (int i = 0; i < LG_COUNT_OF(commands); i++)
            if (strcmp(word, commands[i].name) == 0) {
                if (commands[i].run)
                    commands[i].run(self, rest);
                return !self->quits;
            }
    take_word(&line, word);
    complain(self, word, "unknown command");
    return true;
}

static void refuse_long_line(void *session)
{
    uci *self = session;
    fprintf(self->output, "info string error: a line is longer than %d bytes\n", LINE_LIMIT - 1);
    /* It may have been a position, and a move for the last one would be wrong. */
    on_position(self, "");
}

static void *open_session(thinker *engine, FILE *output)
{
    uci *self = calloc(1, sizeof *self);
    if (!self)
        return NULL;
    self->engine = engine;
    self->output = output;
    engine->on_line = print_line;
    engine->context = self;
    on_position(self, "startpos");
    return self;
}

const dialect uci_dialect = {open_session,     free,         hear,
                             refuse_long_line, search_ended, finish_search};
