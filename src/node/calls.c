/* The functions of index.js, which has checked the types and ranges of their options. */
#include "base/clock.h"
#include "base/error.h"
#include "node/host.h"
#include "protocol/best_lines.h"
#include "protocol/findings.h"
#include "rules/bitboard.h"
#include "tablebase/dtm.h"
#include "json/answers.h"
#include "json/endings.h"

#include <largesse/book.h>
#include <largesse/fen.h>
#include <largesse/proof.h>

#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_MEN_BUILT = 4 }; /* five need more memory than WebAssembly has */

struct call {
    json_t *request;
    atomic_bool is_cancelled;
    lg_game game;
    best_lines found;
};

static const char *text_of(const call *self, const char *name)
{
    return json_string_value(json_object_get(self->request, name));
}

static double number_of(const call *self, const char *name)
{
    return json_number_value(json_object_get(self->request, name));
}

static bool flag_of(const call *self, const char *name)
{
    return json_is_true(json_object_get(self->request, name));
}

static int64_t time_ms_of(const call *self)
{
    return (int64_t)ceil(1000 * number_of(self, "time"));
}

static bool is_cancelled(void *context) { return ((call *)context)->is_cancelled; }
static lg_cancel cancel_of(call *self) { return (lg_cancel){is_cancelled, self}; }

static bool tell(const call *self, json_t *answer, lg_error *error)
{
    char *text = json_dumps(answer, JSON_COMPACT);
    json_decref(answer);
    if (!text)
        return lg_fail_memory(error);
    host_tell(self, text, strlen(text));
    free(text);
    return true;
}

static bool read_rules(const call *self, lg_rules *rules, lg_error *error)
{
    const char *stalemate_name = text_of(self, "stalemate");
    lg_variant variant;
    lg_stalemate stalemate;
    if (!lg_variant_from_name(text_of(self, "variant"), &variant, error))
        return false;
    *rules = lg_rules_of(variant);
    if (!stalemate_name)
        return true;
    if (!lg_stalemate_from_name(stalemate_name, &stalemate, error))
        return false;
    rules->stalemate = (uint8_t)stalemate;
    return variant != LG_CHESS || stalemate == LG_STALEMATE_DRAW ||
           lg_fail(error, LG_ERROR_UNSUPPORTED, "in chess, stalemate is always a draw");
}

static bool read_game(call *self, lg_error *error)
{
    const char *fen = text_of(self, "fen");
    lg_rules rules;
    if (!read_rules(self, &rules, error))
        return false;
    lg_position start = lg_position_start(rules);
    return (!fen || lg_position_from_fen(&start, rules, fen, error)) &&
           lg_game_init(&self->game, &start, error) &&
           (lg_game_play_text(&self->game, text_of(self, "moves"), LG_ENGLISH, error) ||
            lg_fail_within(error, "moves"));
}

static lg_tables *tables_for(const call *self)
{
    lg_rules rules = lg_game_position(&self->game)->rules;
    return flag_of(self, "tables") ? lg_tb_set_ready(&host_tablebases, rules) : NULL;
}

static void keep_line(void *context, const lg_line *line)
{
    call *self = context;
    best_lines_place(&self->found, line);
    if (flag_of(self, "progress"))
        tell(self, best_lines_to_json(&self->found, &self->game), NULL);
}

static bool search(call *self, lg_error *error)
{
    lg_engine_options options = lg_engine_defaults();
    options.threads = (int)number_of(self, "threads");
    options.hash_mb = (size_t)number_of(self, "hash");
    options.lines = self->found.wanted = (int)number_of(self, "lines");
    options.level = (int)number_of(self, "level");
    options.opponent_elo = (int)number_of(self, "opponent");
    options.seed = (uint64_t)number_of(self, "seed");
    options.use_book = flag_of(self, "book");
    options.tables = tables_for(self);
    options.move_overhead_ms = 0;
    lg_engine *engine = lg_engine_create(&options, error);
    if (!engine)
        return false;
    lg_limits limits = {.depth = (int)number_of(self, "depth"),
                        .nodes = (uint64_t)number_of(self, "nodes"),
                        .move_time_ms = time_ms_of(self)};
    lg_search_hooks hooks = {keep_line, .context = self, .cancel = cancel_of(self)};
    lg_line best;
    lg_engine_search(engine, &self->game, &limits, &hooks, &best);
    lg_engine_destroy(engine);
    if (best.length)
        best_lines_place(&self->found, &best);
    else
        self->found.lines[0].score = score_of_finished_game(lg_game_position(&self->game));
    return tell(self, best_lines_to_json(&self->found, &self->game), error);
}

static bool is_in_book(const lg_position *position)
{
    lg_book *book = lg_book_open(NULL);
    bool is_known = book && lg_book_probe(book, position, NULL) != LG_UNKNOWN;
    lg_book_close(book);
    return is_known;
}

static bool solve(call *self, lg_error *error)
{
    const lg_position *position = lg_game_position(&self->game);
    int64_t start_ms = lg_now_ms();
    lg_solver_options options = {.threads = (int)number_of(self, "threads"),
                                 .hash_mb = (size_t)number_of(self, "hash"),
                                 .tables = tables_for(self),
                                 .use_book = flag_of(self, "book")};
    lg_solve_request request = {.time_ms = time_ms_of(self),
                                .nodes = (uint64_t)number_of(self, "nodes"),
                                .shortest = flag_of(self, "shortest"),
                                .cancel = cancel_of(self)};
    /* A draw is verified only with its proof, but writing out one of the book's takes minutes. */
    request.keep_proof = !(options.use_book && options.tables && is_in_book(position));
    lg_solver *solver = lg_solver_create(&options, error);
    lg_solution solution = {0};
    bool worked =
        solver && lg_solve(solver, position, &request, &solution, error) &&
        tell(self, solution_to_json(&solution, (double)(lg_now_ms() - start_ms) / 1000), error);
    lg_proof_destroy(solution.proof);
    lg_solver_destroy(solver);
    return worked;
}

static bool probe(call *self, lg_error *error)
{
    const lg_position *position = lg_game_position(&self->game);
    lg_tables *tables = host_tablebases.by_rule[position->rules.stalemate];
    lg_ending ending;
    lg_ending_moves ranked;
    if (lg_count_men(position) > MOST_MEN_BUILT)
        return lg_fail(error, LG_ERROR_LIMIT, "the tablebases have up to %d men, and here are %d",
                       MOST_MEN_BUILT, lg_count_men(position));
    return lg_dtm_prepare(tables, position, &(lg_tables_hooks){.cancel = cancel_of(self)}, error) &&
           lg_tables_probe(tables, position, &ending, &ranked, error) &&
           tell(self, probe_to_json(tables, position, ending, &ranked, LG_ENGLISH), error);
}

static bool predict(call *self, lg_error *error)
{
    const lg_position *position = lg_game_position(&self->game);
    if (position->rules.variant != LG_CHESS)
        return lg_fail(error, LG_ERROR_UNSUPPORTED,
                       "the model of people knows only orthodox chess");
    lg_people *people = lg_people_create(NULL, error);
    if (!people)
        return false;
    lg_prediction moves[LG_MAX_MOVES];
    int count = lg_people_predict(people, &self->game, (int)number_of(self, "rating"), moves);
    lg_people_destroy(people);
    return tell(self, predictions_to_json(position, moves, count, LG_ENGLISH), error);
}

static bool asks_for(const call *self, const char *function)
{
    return strcmp(text_of(self, "function"), function) == 0;
}

static bool answer(call *self, lg_error *error)
{
    if (!self->request)
        return lg_fail(error, LG_ERROR_SYNTAX, "a text holds a character that no position has");
    if (!read_game(self, error))
        return false;
    if (asks_for(self, "search"))
        return search(self, error);
    if (asks_for(self, "solve"))
        return solve(self, error);
    if (asks_for(self, "probe"))
        return probe(self, error);
    if (asks_for(self, "predict"))
        return predict(self, error);
    return tell(self, position_to_json(&self->game, LG_ENGLISH), error);
}

static void *run(void *self)
{
    lg_error error;
    host_finish(self, answer(self, &error) ? NULL : error.message);
    return NULL;
}

call *call_create(const char *request)
{
    call *self = calloc(1, sizeof *self);
    if (self)
        self->request = json_loads(request, JSON_DECODE_INT_AS_REAL, NULL);
    return self;
}

/* Listing moves takes less time than waking a thread. */
void call_start(call *self)
{
    if (!self->request || asks_for(self, "moves"))
        run(self);
    else
        host_spawn(run, self);
}

void call_cancel(call *self) { self->is_cancelled = true; }

void call_destroy(call *self)
{
    json_decref(self->request);
    lg_game_destroy(&self->game);
    free(self);
}
