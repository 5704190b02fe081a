/* The engine object: its options, its memory and its threads. */
#include "base/clock.h"
#include "base/error.h"
#include "base/memory.h"
#include "engine/search.h"
#include "rules/move_list.h"

#include <largesse/tables.h>

/* The solver's memory comes on top of the hash that was asked for. */
enum { MOST_SOLVER_MB = 64 };

struct lg_engine {
    lg_engine_options options; /* its network_path is not kept */
    bool has_own_network;
    lg_nnue *network; /* NULL with has_own_network means the hand-made evaluation */
    transposition_table tt;
    worker *workers;
    lg_book *book;           /* opened when it is first wanted */
    lg_solver *solver;       /* likewise */
    lg_people *people;       /* likewise */
    lg_library *library;     /* borrowed, for the book */
    opponent_model opponent; /* of the last search */
    track_record record;
    bool has_searched;
    lg_rules rules; /* of the last search */
    uint64_t games;
};

lg_engine_options lg_engine_defaults(void)
{
    return (lg_engine_options){
        .threads = 1,
        .hash_mb = 16,
        .lines = 1,
        .level = LG_MAX_LEVEL,
        .move_overhead_ms = 10,
        .use_book = true,
        .table_men = LG_TABLES_MAX_MEN,
    };
}

static bool check_range(const char *what, int value, int low, int high, lg_error *error)
{
    return (value >= low && value <= high) ||
           lg_fail(error, LG_ERROR_LIMIT, "%s must be from %d to %d, not %d", what, low, high,
                   value);
}

static bool check_options(const lg_engine_options *options, lg_error *error)
{
    return check_range("threads", options->threads, 1, LG_MAX_THREADS, error) &&
           check_range("lines", options->lines, 1, LG_MAX_MOVES, error) &&
           check_range("the level", options->level, LG_MIN_LEVEL, LG_MAX_LEVEL, error) &&
           (!options->elo ||
            check_range("the rating", options->elo, LG_MIN_ELO, LG_MAX_ELO, error)) &&
           (options->hash_mb > 0 || lg_fail(error, LG_ERROR_LIMIT, "the hash needs at least 1 MB"));
}

static void free_workers(worker *workers, int count)
{
    lg_large_free(workers, (size_t)count * sizeof *workers);
}

/* Gives `next` whatever it cannot take over from `old`. */
static bool acquire(lg_engine *next, const lg_engine *old, lg_error *error)
{
    const lg_engine_options *options = &next->options;
    const char *path = options->network_path;
    next->has_own_network = path && *path;
    if (next->has_own_network && strcmp(path, "none") != 0 &&
        !(next->network = lg_network_load(path, error)))
        return false;
    if (options->hash_mb != old->options.hash_mb && !lg_tt_init(&next->tt, options->hash_mb, error))
        return false;
    if (options->threads != old->options.threads)
        next->workers = lg_large_alloc((size_t)options->threads * sizeof(worker));
    return next->workers || lg_fail_memory(error);
}

/* Frees what `gone` holds and `kept` does not. */
static void release(lg_engine *gone, const lg_engine *kept)
{
    free(gone->network);
    if (gone->tt.slots != kept->tt.slots)
        lg_tt_destroy(&gone->tt);
    if (gone->workers != kept->workers)
        free_workers(gone->workers, gone->options.threads);
}

bool lg_engine_configure(lg_engine *engine, const lg_engine_options *options, lg_error *error)
{
    if (!check_options(options, error))
        return false;
    lg_engine next = *engine;
    next.options = *options;
    next.network = NULL;
    if (!acquire(&next, engine, error)) {
        release(&next, engine);
        return false;
    }
    /* Scores found at one strength, or by one evaluation, would mislead another. */
    bool judges_anew = options->level != engine->options.level ||
                       options->elo != engine->options.elo || next.has_own_network ||
                       engine->has_own_network;
    if (options->hash_mb != engine->options.hash_mb || options->tables != engine->options.tables) {
        lg_solver_destroy(next.solver);
        next.solver = NULL;
    }
    release(engine, &next);
    *engine = next;
    engine->options.network_path = NULL;
    if (judges_anew && engine->has_searched)
        lg_engine_new_game(engine);
    return true;
}

lg_engine *lg_engine_create(const lg_engine_options *options, lg_error *error)
{
    lg_engine *engine = calloc(1, sizeof *engine);
    if (!engine) {
        lg_fail_memory(error);
    } else if (!lg_engine_configure(engine, options, error)) {
        free(engine);
        engine = NULL;
    }
    return engine;
}

void lg_engine_destroy(lg_engine *engine)
{
    if (!engine)
        return;
    release(engine, &(lg_engine){0});
    lg_book_close(engine->book);
    lg_solver_destroy(engine->solver);
    lg_people_destroy(engine->people);
    free(engine);
}

void lg_engine_use_library(lg_engine *engine, lg_library *library) { engine->library = library; }

void lg_engine_new_game(lg_engine *engine)
{
    lg_tt_clear(&engine->tt);
    for (worker *next = engine->workers; next < engine->workers + engine->options.threads; next++) {
        memset(&next->histories, 0, sizeof next->histories);
        memset(next->evaluations, 0, sizeof next->evaluations);
    }
    engine->has_searched = false;
    engine->games++;
}

static void list_allowed(search *shared)
{
    const lg_move_list *only = shared->limits->only_moves;
    lg_move_list *allowed = &shared->allowed;
    lg_legal_moves(lg_game_position(shared->game), allowed);
    int kept = 0;
    for (int i = 0; only && i < allowed->count; i++)
        if (lg_move_list_has(only, allowed->moves[i]))
            allowed->moves[kept++] = allowed->moves[i];
    shared->is_narrowed = kept > 0;
    if (shared->is_narrowed)
        allowed->count = kept;
}

static const lg_nnue *network_for(const lg_engine *engine, lg_variant variant, bool handicapped)
{
    bool is_chess = variant == LG_CHESS;
    if (engine->has_own_network &&
        (!engine->network || (engine->network->kind == LG_NNUE_CHESS) == is_chess))
        return engine->network;
    return lg_network_builtin(variant, handicapped);
}

/* The book, the tablebases and the solver serve antichess at full strength. One that fails is done
 * without. */
static void lend_knowledge(lg_engine *engine, search *shared)
{
    const lg_engine_options *options = &engine->options;
    shared->tables = options->tables;
    lg_tables *larger_tables = options->table_men > LG_TABLES_SMALL_MEN ? options->tables : NULL;
    if (options->use_book) {
        engine->book = engine->book ? engine->book : lg_book_open(NULL);
        shared->book = engine->book;
        if (engine->book) {
            lg_book_use_library(engine->book, engine->library);
            lg_book_use_tables(engine->book, larger_tables);
        }
    }
    /* The solver's answers are about free choices of one best move, or the parts of a capture. */
    bool is_take_me = lg_game_position(shared->game)->rules.variant == LG_TAKEME;
    if (options->lines > 1 || (shared->is_narrowed && !is_take_me))
        return;
    lg_solver_options solving = {.threads = 1,
                                 .hash_mb = options->hash_mb < MOST_SOLVER_MB ? options->hash_mb
                                                                              : MOST_SOLVER_MB,
                                 .tables = larger_tables};
    engine->solver = engine->solver ? engine->solver : lg_solver_create(&solving, NULL);
    shared->solver = engine->solver;
}

/* It leaves NULL if the model cannot be loaded, and tries again at the next search. */
static void lend_people(lg_engine *engine, search *shared)
{
    engine->people = engine->people ? engine->people : lg_people_create(NULL, NULL);
    shared->people = engine->people;
}

static void lend_people_for_traps(lg_engine *engine, search *shared)
{
    lend_people(engine, shared);
    if (shared->people && !lg_plays_like_a_person(&engine->record, shared->people, shared->game,
                                                  shared->opponent.rating))
        shared->people = NULL;
}

/* Keys tell neither one variant's positions from another's, nor whom they were judged against. */
static void age_memory(lg_engine *engine, lg_rules rules, opponent_model opponent)
{
    if (engine->has_searched && memcmp(&rules, &engine->rules, sizeof rules) != 0)
        lg_engine_new_game(engine);
    if (engine->has_searched && memcmp(&opponent, &engine->opponent, sizeof opponent) != 0)
        engine->tt.salt = lg_mix(engine->tt.salt + 1);
    engine->rules = rules;
    engine->opponent = opponent;
    engine->has_searched = true;
    engine->tt.age++;
}

static void prepare(lg_engine *engine, search *shared)
{
    const lg_engine_options *options = &engine->options;
    const lg_position *position = lg_game_position(shared->game);
    lg_variant variant = position->rules.variant;
    shared->started_us = shared->clock_started_us = lg_now_us();
    shared->handicap = lg_handicap_of(options, variant);
    bool handicapped = shared->handicap.nodes != 0;
    if (!handicapped)
        shared->opponent = lg_model_opponent(shared->game, options, shared->limits);
    age_memory(engine, position->rules, shared->opponent);

    shared->options = options;
    shared->tt = &engine->tt;
    shared->workers = engine->workers;
    shared->network = network_for(engine, variant, handicapped);
    shared->game_seed = lg_mix(options->seed) + engine->games;
    shared->budget = lg_time_budget(shared->limits, position, options->move_overhead_ms);
    shared->node_limit = shared->limits->nodes ? shared->limits->nodes : UINT64_MAX;
    if (handicapped && shared->handicap.nodes < shared->node_limit)
        shared->node_limit = shared->handicap.nodes;
    list_allowed(shared);
    if (!handicapped && variant != LG_CHESS)
        lend_knowledge(engine, shared);
    if (handicapped && variant == LG_CHESS)
        lend_people(engine, shared);
    if (lg_sets_traps(&shared->opponent, position))
        lend_people_for_traps(engine, shared);
}

void lg_engine_search(lg_engine *engine, const lg_game *game, const lg_limits *limits,
                      const lg_search_hooks *hooks, lg_line *best)
{
    const lg_search_hooks no_hooks = {0};
    search shared = {.game = game, .limits = limits, .hooks = hooks ? hooks : &no_hooks};
    prepare(engine, &shared);
    if (!lg_answer_from_knowledge(&shared, best))
        lg_run_stages(&shared, best);
}

lg_move lg_engine_choose_capturer(lg_engine *engine, const lg_game *game, lg_square victim,
                                  const lg_limits *limits, const lg_search_hooks *hooks)
{
    lg_move_list captures;
    lg_captures_of(lg_game_position(game), victim, &captures);
    if (captures.count <= 1)
        return captures.count ? captures.moves[0] : LG_NO_MOVE;
    /* The mover's search of this one victim already finds the owner's best answer. */
    lg_limits narrowed = *limits;
    narrowed.only_moves = &captures;
    lg_line best;
    lg_engine_search(engine, game, &narrowed, hooks, &best);
    return best.moves[0];
}
