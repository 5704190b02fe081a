#include "base/clock.h"
#include "base/error.h"
#include "cli/bench/bench.h"
#include "cli/output.h"
#include "match/driver.h"
#include "rules/movegen.h"

#include <inttypes.h>
#include <string.h>

typedef struct timing {
    const char *name;
    uint64_t count;
    double seconds;
} timing;

static double seconds_since(int64_t began_us) { return (double)(lg_now_us() - began_us + 1) / 1e6; }

static bool time_path(const bench_job *job, const lg_movegen *generator, int depth, timing *result,
                      lg_error *error)
{
    lg_position start = lg_position_start(lg_rules_of(job->variant)), next;
    lg_move moves[LG_MAX_MOVES];
    int64_t began_us = lg_now_us();
    int count = generator->moves(&start, moves);
    for (int i = 0; i < count; i++) {
        if (lg_cancelled(&job->cancel))
            return lg_fail_cancelled(error);
        cli_progress("perft on %s: move %d of %d", result->name, i + 1, count);
        generator->play(&start, moves[i], &next);
        result->count += generator->perft(&next, depth - 1);
    }
    result->seconds = seconds_since(began_us);
    return true;
}

/* `go perft` is not in UCI, but Stockfish and its forks answer it so. */
static bool time_peer(match_player *peer, int depth, timing *result, lg_error *error)
{
    lg_position start = lg_position_start(peer->rules);
    if (!player_begin_game(peer, &(lg_game){.positions = &start}, error))
        return false;
    result->name = peer->name;
    child_say(&peer->process, "position startpos");
    int64_t began_us = lg_now_us();
    child_say(&peer->process, "go perft %d", depth);
    const char *line;
    child_news news;
    while ((news = child_listen(&peer->process, lg_now_ms() + peer->patience_ms, &line)) ==
           CHILD_SPOKE) {
        int64_t count;
        if (take_keyword(&line, "Nodes") && take_keyword(&line, "searched:") &&
            take_integer(&line, &count)) {
            result->count = (uint64_t)count;
            result->seconds = seconds_since(began_us);
            return true;
        }
        if (take_keyword(&line, "info") && take_keyword(&line, "depth"))
            return lg_fail(error, LG_ERROR_UNSUPPORTED, "%s has no \"go perft\"", peer->name);
        cli_progress("perft on %s: %.0f s", peer->name, seconds_since(began_us));
    }
    driver_fail_waiting(news, "Nodes searched", error);
    return lg_fail_within(error, "%s", peer->name);
}

static void print_timing(const bench_job *job, int depth, const timing *own, const timing *peer)
{
    if (!job->as_json) {
        printf("  %-32s %8.3f s %8.1f M/s", own->name, own->seconds,
               (double)own->count / own->seconds / 1e6);
        if (peer && peer != own)
            printf(" %6.2f times the peer", peer->seconds / own->seconds);
        putchar('\n');
    } else if (peer != own) {
        json_t *line = json_pack("{s:s, s:s, s:i, s:s, s:I, s:f}", "bench", "perft", "variant",
                                 lg_variant_name(job->variant), "depth", depth, "path", own->name,
                                 "nodes", (json_int_t)own->count, "seconds", own->seconds);
        if (peer)
            json_object_update_new(
                line, json_pack("{s:o, s:f, s:f}", "peer", text_to_json(peer->name), "peer_seconds",
                                peer->seconds, "ratio", peer->seconds / own->seconds));
        cli_print_json(line);
    }
}

bool bench_perft(const bench_job *job, int depth, const char *only_path, lg_error *error)
{
    timing timings[LG_MOVEGEN_PATHS + 1] = {0};
    int count = 0;
    for (int path = LG_MOVEGEN_PATHS - 1; path >= 0; path--) {
        const lg_movegen *generator = lg_movegen_on(path, job->variant);
        timings[count].name = lg_movegen_path_name(path);
        if (generator && (!only_path || strcmp(only_path, timings[count].name) == 0) &&
            !time_path(job, generator, depth, &timings[count++], error))
            return false;
    }
    if (count == 0)
        return lg_fail(error, LG_ERROR_UNSUPPORTED, "this processor cannot take that path");
    timing *peer = job->peer ? &timings[count++] : NULL;
    if (peer && !time_peer(job->peer, depth, peer, error))
        return false;
    for (int i = 1; i < count; i++)
        if (timings[i].count != timings[0].count)
            return lg_fail(error, LG_ERROR_ILLEGAL, "%s counts %" PRIu64 ", but %s counts %" PRIu64,
                           timings[0].name, timings[0].count, timings[i].name, timings[i].count);
    cli_progress_end();
    if (!job->as_json)
        printf("Perft %d of %s: %" PRIu64 " lines\n", depth, lg_variant_name(job->variant),
               timings[0].count);
    for (int i = 0; i < count; i++)
        print_timing(job, depth, &timings[i], peer);
    return true;
}
