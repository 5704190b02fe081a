#include "cli/bench/bench.h"
#include "base/error.h"
#include "cli/cli.h"

#include <stdlib.h>
#include <string.h>

enum { PEER_MOVE_MS = 250, PEER_PATIENCE_MS = 600000, QUIT_GRACE_MS = 1000 };

static bool includes(const cli_args *args, const char *option, const char *value)
{
    return !cli_given(args, option) || strcmp(cli_text(args, option), value) == 0;
}

static bool run_parts(const cli_args *args, const bench_job *job, lg_error *error)
{
    return (!includes(args, "only", "perft") ||
            bench_perft(job, (int)cli_integer(args, "depth"), cli_text(args, "path"), error)) &&
           (!includes(args, "only", "search") ||
            bench_search(job, (int)cli_integer(args, "search-depth"), error));
}

static bool run_variant(const cli_args *args, lg_variant variant, player_spec *spec,
                        lg_error *error)
{
    bench_job job = {variant, NULL, cli_given(args, "json"), cli_catch_interrupt()};
    if (!spec->command)
        return run_parts(args, &job, error);
    job.peer = calloc(1, sizeof *job.peer);
    if (!job.peer)
        return lg_fail_memory(error);
    spec->limit.move_time_ms = PEER_MOVE_MS;
    job.peer->spec = spec;
    job.peer->rules = lg_rules_of(variant);
    job.peer->patience_ms = PEER_PATIENCE_MS;
    job.peer->process.cancel = job.cancel;
    /* A peer that will not start should be found out before the long part. */
    lg_position start = lg_position_start(job.peer->rules);
    bool worked = player_begin_game(job.peer, &(lg_game){.positions = &start}, error) &&
                  run_parts(args, &job, error);
    player_stop(job.peer, worked ? QUIT_GRACE_MS : 0);
    free(job.peer);
    return worked;
}

static int run(const cli_args *args)
{
    lg_error error;
    player_spec peer = {.command = cli_text(args, "peer")};
    const char *assignment;
    for (int i = 0; (assignment = cli_repeated(args, "peer-set", i)); i++)
        if (!player_spec_set(&peer, assignment, &error))
            return cli_misuse(args, "--peer-set: %s", error.message);
    player_spec chess_peer = {.command = cli_text(args, "chess-peer")};

    bool worked = (!includes(args, "variant", "antichess") ||
                   run_variant(args, LG_ANTICHESS, &peer, &error)) &&
                  (!includes(args, "variant", "chess") ||
                   run_variant(args, LG_CHESS, chess_peer.command ? &chess_peer : &peer, &error));
    return worked ? CLI_DONE : cli_report(&error);
}

static const cli_option options[] = {
    {"peer", CLI_PATH, "COMMAND", .help = "a UCI engine to time beside Largesse"},
    {"peer-set", CLI_TEXT, "NAME=VALUE", .help = "an option of that engine; may be repeated"},
    {"chess-peer", CLI_PATH, "COMMAND", .help = "another engine, for orthodox chess"},
    {"only", CLI_CHOICE, "PART", "run just one part", .choices = "perft search"},
    {"variant", CLI_CHOICE, "NAME", "run just one game", .choices = "antichess chess"},
    {"path", CLI_CHOICE, "NAME", "time just one move generator", .choices = "bmi2 popcnt portable"},
    {"depth", CLI_INTEGER, "PLIES", "the depth of perft", "7", .min = 2, .max = 10},
    {"search-depth", CLI_INTEGER, "PLIES", "the depth of the search", "12", .min = 1, .max = 100},
    {0},
};

const cli_command bench_command = {
    .name = "bench",
    .summary = "time move generation and search, beside another engine",
    .description = "Both parts run on one thread, and perft has no hash table. The search's count "
                   "of nodes is its signature: it is the same on every machine.",
    .example = "--only search\n--only perft --peer fairy-stockfish --chess-peer stockfish",
    .shared = CLI_JSON,
    .options = options,
    .run = run,
};
