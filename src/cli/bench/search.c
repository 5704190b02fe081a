#include "base/clock.h"
#include "base/error.h"
#include "cli/bench/bench.h"
#include "cli/output.h"
#include "engine/nps.h"
#include "match/driver.h"

#include <largesse/engine.h>
#include <largesse/fen.h>

#include <inttypes.h>

enum { HASH_MB = 16, POSITIONS = 6 };

/* Positions from Largesse's own games, from the opening to the ending. */
static const char *const antichess_positions[POSITIONS] = {
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1",
    "rnb1k1nr/p1pp1ppp/1p6/7P/4P2R/8/PPPPP3/RNBQKBN1 b - - 0 7",
    "rnb2k1r/p1p1nppp/4p3/1P6/8/5PP1/R2PP2P/2BQKBNR b - - 0 9",
    "rnb3n1/p2p1k1r/6p1/2p3q1/8/3P4/PP2PPP1/RN1QKB2 w - - 0 11",
    "7r/p4ppp/2k5/8/2P5/P3P1P1/P2B1P1P/R6R b - - 0 18",
    "8/5P1k/8/3R4/1RK5/p6k/P6p/8 b - - 5 55",
};
static const char *const chess_positions[POSITIONS] = {
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
    "r3r1k1/1bp1bppp/p1n1pn2/3p4/1q1P3Q/2NBPP2/1PPBN1PP/R3R2K w - - 0 16",
    "r1bBk1nr/1ppp3p/p3p1p1/3P1n2/2PQ4/P4N1P/2P1PPP1/R3KB1R b KQkq - 0 12",
    "r1bq3k/2pp3p/2p2np1/p3b3/4P3/2N2P1P/PPPBN3/R2Q2K1 w - - 0 18",
    "3k2r1/1p2bp1p/p3p3/4p3/P1P1P3/4p1P1/2P2PBP/R5K1 w - - 0 22",
    "3r1r1k/2p4p/P5p1/4P3/2PpB3/4P3/6PP/3R3K b - - 0 39",
};

typedef struct effort {
    uint64_t nodes;
    int64_t time_us;
} effort;

static uint64_t speed_of(const effort *spent)
{
    return lg_nodes_per_second(spent->nodes, spent->time_us / 1000);
}

static void time_own(lg_engine *engine, const bench_job *job, const lg_game *game, int depth,
                     effort *total)
{
    lg_line best;
    lg_engine_new_game(engine);
    int64_t began_us = lg_now_us();
    lg_engine_search(engine, game, &(lg_limits){.depth = depth},
                     &(lg_search_hooks){.cancel = job->cancel}, &best);
    total->time_us += lg_now_us() - began_us;
    total->nodes += best.nodes;
}

static bool time_peer(match_player *peer, const lg_game *game, effort *total, lg_error *error)
{
    if (!player_begin_game(peer, game, error))
        return false;
    engine_reply reply;
    turn_request request = {.game = game, .side = lg_game_position(game)->turn};
    child_news news = player_think(peer, &request, lg_now_ms() + peer->patience_ms, &reply);
    total->nodes += (uint64_t)reply.nodes;
    total->time_us += 1000 * reply.time_ms;
    return news == CHILD_SPOKE || driver_fail_waiting(news, "bestmove", error) ||
           lg_fail_within(error, "%s", peer->name);
}

static void print_efforts(const bench_job *job, int depth, const effort *own, const effort *peer)
{
    const char *variant = lg_variant_name(job->variant);
    double seconds = (double)own->time_us / 1e6;
    double ratio = speed_of(peer) ? (double)speed_of(own) / (double)speed_of(peer) : 0;
    cli_progress_end();
    if (job->as_json) {
        json_t *line = json_pack("{s:s, s:s, s:i, s:I, s:f, s:I}", "bench", "search", "variant",
                                 variant, "depth", depth, "nodes", (json_int_t)own->nodes,
                                 "seconds", seconds, "nps", (json_int_t)speed_of(own));
        if (job->peer)
            json_object_update_new(line, json_pack("{s:o, s:I, s:f}", "peer",
                                                   text_to_json(job->peer->name), "peer_nps",
                                                   (json_int_t)speed_of(peer), "ratio", ratio));
        cli_print_json(line);
        return;
    }
    printf("Search of %s to depth %d: signature %" PRIu64 " nodes in %.3f s\n", variant, depth,
           own->nodes, seconds);
    printf("  %-32s %10" PRIu64 " nodes/s", "Largesse", speed_of(own));
    if (job->peer)
        printf("    %6.2f times the peer\n  %-32s %10" PRIu64 " nodes/s", ratio, job->peer->name,
               speed_of(peer));
    putchar('\n');
}

bool bench_search(const bench_job *job, int depth, lg_error *error)
{
    lg_engine_options options = lg_engine_defaults();
    options.threads = 1;
    options.hash_mb = HASH_MB;
    options.use_book = false;
    lg_engine *engine = lg_engine_create(&options, error);
    if (!engine)
        return false;
    const char *const *fens = job->variant == LG_CHESS ? chess_positions : antichess_positions;
    effort own = {0}, peer = {0};
    bool worked = true;
    for (int i = 0; worked && i < POSITIONS; i++) {
        cli_progress("search: position %d of %d", i + 1, POSITIONS);
        lg_position position;
        const lg_game game = {.positions = &position};
        worked = lg_position_from_fen(&position, lg_rules_of(job->variant), fens[i], error);
        if (worked)
            time_own(engine, job, &game, depth, &own);
        worked = worked && (!job->peer || time_peer(job->peer, &game, &peer, error));
        if (lg_cancelled(&job->cancel))
            worked = lg_fail_cancelled(error);
    }
    lg_engine_destroy(engine);
    if (worked)
        print_efforts(job, depth, &own, &peer);
    return worked;
}
