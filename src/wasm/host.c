#include "wasm/host.h"

#include "api/api.h"
#include "base/clock.h"
#include "base/file.h"
#include "wasm/script.h"
#include "wasm/script_store.h"

#include <largesse/library.h>
#include <largesse/starts.h>

#include <stdlib.h>
#include <string.h>

/* Small enough for a phone. Each stalemate rule has a cache of tablebase pages of that size. */
enum { ENGINE_HASH_MB = 16, ENGINE_TABLEBASE_MB = 4, COACH_HASH_MB = 48, COACH_TABLEBASE_MB = 8 };
enum { FIRST_MOVE_NODES = 50000, FOR_THE_COACH = 0 };

static int64_t now_ms(void *context)
{
    (void)context;
    return lg_now_ms() + 1; /* a worker's clock starts at 0 */
}

static int64_t date_ms(void *context)
{
    (void)context;
    return lg_date_ms();
}

static bool fill_random(void *context, void *bytes, size_t size)
{
    (void)context;
    json_t *drawn = script_call("random", json_integer((json_int_t)size));
    bool ok = drawn != NULL;
    for (size_t i = 0; i < size; i++)
        ((uint8_t *)bytes)[i] = (uint8_t)json_integer_value(json_array_get(drawn, i));
    json_decref(drawn);
    return ok;
}

static bool queue_search(void *context, const char *id)
{
    (void)context;
    return script_agrees("queueSearch", json_string(id));
}

static void on_change(void *context, const char *id, const json_t *state)
{
    (void)context;
    script_agrees("change", json_pack("{ss sO}", "id", id, "state", state));
}

static void on_progress(void *context, const char *material, int done, int total)
{
    (void)context, (void)material;
    script_agrees("progress", json_pack("{si si}", "done", done, "total", total));
}

static void do_nothing(void *context) { (void)context; }

static const session_host browser = {
    .now_ms = now_ms,
    .date_ms = date_ms,
    .fill_random = fill_random,
    .queue_search = queue_search,
    .on_change = on_change,
    .lock = do_nothing,
    .unlock = do_nothing,
};

static store rows;
static open_games games = {.host = &browser};
static lg_tb_set tablebases;
static api routes = {.games = &games};
static search awaited;
static searcher player;

void host_open_games(void)
{
    rows = script_store();
    games.store = routes.archive = &rows;
}

int host_ms_to_tick(void) { return games_ms_to_tick(&games, now_ms(NULL)); }

void host_tick(void) { games_tick(&games, now_ms(NULL)); }

void host_reload(const char *id) { games_reload(&games, id, now_ms(NULL)); }

/* Both workers run the same module, so the structs can travel as they are. */
typedef struct packed_search {
    search work;
    lg_position start;
    lg_move moves[];
} packed_search;

bool host_begin_search(const char *id)
{
    lg_engine_options options = lg_engine_defaults();
    options.threads = 1;
    options.hash_mb = ENGINE_HASH_MB;
    if (!games_begin_search(&games, id, &options, &awaited, now_ms(NULL)))
        return false;
    size_t moves_size = (size_t)awaited.game.plies * sizeof(lg_move);
    packed_search *packed = malloc(sizeof *packed + moves_size);
    if (!packed) {
        host_finish_search(NULL, 0);
        return false;
    }
    *packed = (packed_search){awaited, awaited.game.positions[0]};
    memcpy(packed->moves, awaited.game.moves, moves_size);
    script_output(packed, sizeof *packed + moves_size);
    free(packed);
    return true;
}

void host_finish_search(const void *bytes, size_t size)
{
    if (size == sizeof awaited.best)
        memcpy(&awaited.best, bytes, size);
    games_finish_search(&games, &awaited, now_ms(NULL));
}

static void run_search(search work, const packed_search *packed, size_t size)
{
    work.options.tables = lg_tb_set_ready(&tablebases, packed->start.rules);
    lg_engine *engine = searcher_engine(&player, &work.options, work.subject, NULL);
    bool ok = lg_game_init(&work.game, &packed->start, NULL) && engine;
    for (size_t ply = 0; ok && ply < (size - sizeof *packed) / sizeof(lg_move); ply++)
        ok = lg_game_play(&work.game, packed->moves[ply], NULL);
    if (ok) {
        search_run(&work, engine, (lg_cancel){0});
        script_output(&work.best, sizeof work.best);
    }
    search_destroy(&work);
}

void host_search(const void *bytes, size_t size)
{
    const packed_search *packed = bytes;
    run_search(packed->work, packed, size);
}

/* A glance at full strength finds one of the usual first moves, with only the smaller network. */
void host_first_search(const void *bytes, size_t size)
{
    const packed_search *packed = bytes;
    search work = packed->work;
    lg_odds odds;
    lg_color giver;
    if (packed->start.rules.variant == LG_CHESS && work.game.plies < 2 &&
        lg_odds_identify(&packed->start, &odds, &giver)) {
        work.options.level = LG_MAX_LEVEL;
        work.options.opponent_elo = 0;
        work.options.guesses_opponent = false;
        work.limits.nodes = FIRST_MOVE_NODES;
    }
    run_search(work, packed, size);
}

static bool open_tablebases(const char *folder, size_t cache_mb)
{
    lg_tables_options options = {.folder = folder, .threads = 1, .cache_mb = cache_mb};
    return lg_tb_set_open(&tablebases, options, NULL);
}

bool host_open_engine(const char *folder) { return open_tablebases(folder, ENGINE_TABLEBASE_MB); }

bool host_open_coach(const char *folder)
{
    routes.tablebases = &tablebases;
    routes.coach_hash_mb = COACH_HASH_MB;
    routes.on_progress = on_progress;
    char library[LG_PATH_SIZE];
    return lg_path_format(library, NULL, "%s/library", folder) &&
           (routes.library = lg_library_open(library, NULL, NULL, NULL)) &&
           open_tablebases(folder, COACH_TABLEBASE_MB);
}

static void output_reply(const api_request *request)
{
    char *text = json_dumps(request->json, JSON_COMPACT);
    script_agrees("type", json_string(request->json ? "application/json" : request->file_type));
    if (text)
        script_output(text, strlen(text));
    else
        script_output(request->file.bytes, request->file.length);
    free(text);
}

int host_answer(const char *method, const char *path, const char *query, const void *body,
                size_t size)
{
    api_request request = {.api = &routes};
    if (api_route(&request, method, path) && api_check_size(&request, size)) {
        if (request.route->lane == LANE_COACH && !routes.tablebases)
            return FOR_THE_COACH;
        request.body = (lg_buffer){.bytes = (char *)body, .length = size};
        request.fields = json_loads(query, 0, NULL);
        api_answer(&request);
        request.body = (lg_buffer){0}; /* it was only lent */
    }
    output_reply(&request);
    api_request_destroy(&request);
    return request.status;
}
