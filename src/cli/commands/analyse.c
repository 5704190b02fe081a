#include "base/compiler.h"
#include "base/error.h"
#include "cli/cli.h"
#include "cli/engine/own_engine.h"
#include "engine/nps.h"
#include "protocol/best_lines.h"
#include "protocol/findings.h"
#include "protocol/thinker.h"
#include "rules/names.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum { SHOWN_PLIES = 6 };

typedef struct analysis {
    const lg_game *game;
    lg_language language;
    best_lines found;
} analysis;

static void keep_line(void *context, const lg_line *line)
{
    analysis *self = context;
    best_lines_place(&self->found, line);
    if (line->rank > 1)
        return;
    char score[SCORE_TEXT_SIZE], moves[SHOWN_PLIES * LG_NUMBERED_SAN_SIZE + 1];
    lg_line_to_san(lg_game_position(self->game), line->moves, lg_min(line->length, SHOWN_PLIES),
                   self->language, moves, sizeof moves);
    cli_progress("depth %d  %s  %s", line->depth, score_in_words(&line->score, score), moves);
}

static void print_analysis(const analysis *self)
{
    const lg_position *position = lg_game_position(self->game);
    const lg_line *best = &self->found.lines[0];
    char text[LG_MAX_LINE * LG_NUMBERED_SAN_SIZE + 1], score[SCORE_TEXT_SIZE];
    lg_outcome outcome = lg_game_outcome(self->game);
    if (outcome.result != LG_ONGOING)
        puts(outcome_in_words(outcome, text, sizeof text));
    if (self->found.count == 0)
        return;
    printf("%s to move: depth %d, %" PRIu64 " nodes in %.2f s (%" PRIu64 " a second)\n",
           lg_side_title(position->turn), best->depth, best->nodes, (double)best->time_ms / 1000,
           lg_nodes_per_second(best->nodes, best->time_ms));
    for (const lg_line *line = best; line < best + self->found.count; line++)
        printf(
            "%-11s  %s\n", score_in_words(&line->score, score),
            lg_line_to_san(position, line->moves, line->length, self->language, text, sizeof text));
}

static lg_limits read_limits(const cli_args *args)
{
    lg_limits limits = {.depth = (int)cli_integer(args, "depth"),
                        .nodes = (uint64_t)cli_integer(args, "nodes")};
    if (cli_given(args, "time") || !limits_are_finite(&limits))
        limits.move_time_ms = llround(1000 * cli_number(args, "time"));
    return limits;
}

static bool analyse(const cli_args *args, analysis *self, lg_error *error)
{
    const lg_position *position = lg_game_position(self->game);
    lg_move_list moves;
    lg_legal_moves(position, &moves);
    if (moves.count == 0) {
        self->found.lines[0].score = score_of_finished_game(position);
        return true;
    }
    own_engine own = {.options = lg_engine_defaults()};
    own.options.lines = self->found.wanted = (int)cli_integer(args, "lines");
    own.options.use_book = !cli_given(args, "no-book");
    own.options.network_path = cli_text(args, "network");
    own.options.move_overhead_ms = 0;
    bool opened = own_engine_open(&own, args, position->rules, error);
    if (opened) {
        lg_limits limits = read_limits(args);
        lg_search_hooks hooks = {keep_line, .context = self, .cancel = cli_catch_interrupt()};
        lg_line best;
        lg_engine_search(own.engine, self->game, &limits, &hooks, &best);
        best_lines_place(&self->found, &best);
        cli_progress_end();
    }
    own_engine_close(&own);
    return opened;
}

static int run(const cli_args *args)
{
    lg_game game;
    lg_error error;
    if (!cli_game(args, &game, &error))
        return cli_report(&error);
    analysis *self = calloc(1, sizeof *self);
    if (self) {
        self->game = &game;
        self->language = cli_language(args);
    }
    bool worked = self ? analyse(args, self, &error) : lg_fail_memory(&error);
    if (worked && cli_given(args, "json"))
        cli_print_json(best_lines_to_json(&self->found, &game));
    else if (worked)
        print_analysis(self);
    free(self);
    lg_game_destroy(&game);
    if (worked && cli_interrupted())
        worked = lg_fail(&error, LG_ERROR_CANCELLED, "interrupted: that is the best so far");
    return worked ? CLI_DONE : cli_report(&error);
}

static const cli_option options[] = {
    {"time", CLI_NUMBER, "SECONDS", "how long to think, unless another limit is given", "2",
     .min = 0.001, .max = 1e9},
    {"depth", CLI_INTEGER, "PLIES", "how deep to search", .min = 1, .max = 1000},
    {"nodes", CLI_INTEGER, "N", "how many positions to search", .min = 1, .max = 1e15},
    {"lines", CLI_INTEGER, "N", "how many of the best moves to show", "1", .min = 1, .max = 256},
    {"no-book", CLI_FLAG, .help = "search even where the book of proofs has the answer"},
    {"network", CLI_PATH, "FILE", .help = "a network to use instead of the built-in one"},
    {0},
};

const cli_command analyse_command = {
    .name = "analyse",
    .summary = "find the engine's best move and its score",
    .description = "Scores are for the side to move, and are the engine's opinion: \"solve\" "
                   "gives proofs. Ctrl-C shows the best move so far.",
    .example = "--moves \"e3 b5\" --time 5 --lines 3\n--odds knight --depth 12",
    .shared = CLI_POSITION | CLI_THREADS | CLI_HASH | CLI_DATA | CLI_JSON,
    .options = options,
    .run = run,
};
