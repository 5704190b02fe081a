#include "base/error.h"
#include "base/file.h"
#include "base/threads.h"
#include "cli/cli.h"
#include "cli/tablebases.h"
#include "eval/evaluator.h"
#include "train/fit_evaluation.h"
#include "train/fit_people.h"
#include "train/selfplay.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

static void show_epoch(int epoch, double training_error, double held_out_error)
{
    cli_progress("epoch %d: error %.5f in training, %.5f held out", epoch, training_error,
                 held_out_error);
}

static bool self_play(const cli_args *args, const char *network, const char *path, uint64_t seed,
                      lg_error *error)
{
    selfplay_plan plan = {.rules = cli_rules(args),
                          .engine = lg_engine_defaults(),
                          .nodes = (uint64_t)cli_integer(args, "nodes"),
                          .samples = (uint64_t)cli_integer(args, "samples"),
                          .path = path,
                          .on_progress = cli_show_count,
                          .cancel = cli_catch_interrupt()};
    plan.engine.threads = cli_threads(args, lg_core_count());
    plan.engine.hash_mb = 2;
    plan.engine.use_book = false;
    plan.engine.network_path = network;
    plan.engine.seed = seed;
    lg_tables *tables = plan.engine.tables = cli_tables(args, plan.rules.stalemate, error);
    lg_tables_hooks hooks = cli_tables_hooks();
    bool done = tables && lg_tables_build_all(tables, LG_TABLES_SMALL_MEN, &hooks, error) &&
                selfplay_run(&plan, error);
    return done;
}

static int run_selfplay(const cli_args *args)
{
    lg_error error;
    uint64_t seed = (uint64_t)cli_integer(args, "seed");
    if (!self_play(args, cli_text(args, "network"), args->operands[0], seed, &error))
        return cli_report(&error);
    return CLI_DONE;
}

static fit_plan plan_of(const cli_args *args, const char *path)
{
    return (fit_plan){.width = 64 << cli_choice(args, "width"),
                      .epochs = (int)cli_integer(args, "epochs"),
                      .threads = cli_threads(args, lg_core_count()),
                      .rate = (float)cli_number(args, "rate"),
                      .seed = (uint64_t)cli_integer(args, "seed"),
                      .path = path,
                      .on_epoch = show_epoch,
                      .cancel = cli_catch_interrupt()};
}

static void print_fit(size_t count, const char *items, const fit_result *result)
{
    cli_progress_end();
    printf("From %zu %s: checksum %016" PRIx64 ", error %.5f in training and %.5f held out.\n",
           count, items, result->checksum, result->training_error, result->held_out_error);
}

static bool fit(const cli_args *args, sample_set set, const char *from, const char *path,
                lg_error *error)
{
    lg_nnue *start = NULL;
    if (from && !(start = lg_network_load(from, error)))
        return false;
    fit_plan plan = plan_of(args, path);
    plan.start = start;
    fit_result result;
    bool trained = fit_evaluation(&plan, set, (float)cli_number(args, "outlook"),
                                  cli_given(args, "one-bucket"), &result, error);
    free(start);
    if (trained)
        print_fit(set.count, "samples", &result);
    return trained;
}

static int run_fit(const cli_args *args)
{
    lg_error error;
    sample_set set = {0};
    bool done = true;
    for (int i = 1; i < args->operand_count && done; i++)
        done = samples_load(&set, args->operands[i], &error);
    done = done && fit(args, set, cli_text(args, "from"), args->operands[0], &error);
    free(set.samples);
    return done ? CLI_DONE : cli_report(&error);
}

static int run_people(const cli_args *args)
{
    cli_args files = *args;
    files.operands++;
    files.operand_count--;
    rated_games games = {.part = cli_given(args, "judge") ? RATED_JUDGE : RATED_TRAINING};
    int status = cli_each_game(&files, lg_rated_games_offer, &games);
    people_plan plan = {plan_of(args, args->operands[0]), (size_t)cli_integer(args, "searched"),
                        cli_show_count};
    lg_error error;
    fit_result result;
    /* One bad game among thousands has been reported, and is no reason to stop. */
    if (status != CLI_INTERRUPTED && fit_people(&plan, &games, &result, &error))
        print_fit(games.kept.count, "games", &result);
    else if (status != CLI_INTERRUPTED)
        status = cli_report(&error);
    lg_rated_games_destroy(&games);
    return status;
}

/* In a folder of generations, N.samples are labelled by the network before N, and make N.lgnet. */
static bool generation_path(char path[LG_PATH_SIZE], const char *folder, int number,
                            const char *kind, lg_error *error)
{
    return lg_path_format(path, error, "%s/%d.%s", folder, number, kind);
}

/* Adds the samples of this generation and of up to `count - 1` before it, oldest first. */
static bool generation_load(sample_set *set, const char *folder, int number, int count,
                            lg_error *error)
{
    char path[LG_PATH_SIZE];
    /* Old samples are large, and may well have been deleted. */
    for (int older = lg_max(1, number - count + 1); older <= number; older++)
        if (!generation_path(path, folder, older, "samples", error) ||
            ((older == number || access(path, F_OK) == 0) && !samples_load(set, path, error)))
            return false;
    return true;
}

static bool make_generation(const cli_args *args, const char *folder, lg_error *error)
{
    char parent[LG_PATH_SIZE], samples[LG_PATH_SIZE], draft[LG_PATH_SIZE], network[LG_PATH_SIZE];
    int number = 1;
    while (generation_path(network, folder, number, "lgnet", NULL) && access(network, F_OK) == 0)
        number++;
    if (!lg_make_folders(folder, error) ||
        !generation_path(parent, folder, number - 1, "lgnet", error) ||
        !generation_path(samples, folder, number, "samples", error) ||
        !generation_path(draft, folder, number, "draft", error))
        return false;
    const char *player = number > 1 ? parent : cli_text(args, "network");
    uint64_t seed = (uint64_t)cli_integer(args, "seed") + (uint64_t)number;
    sample_set set = {0};
    /* The network takes its name only when its training is over, since that ends the generation. */
    bool made = self_play(args, player, samples, seed, error) &&
                generation_load(&set, folder, number, (int)cli_integer(args, "window"), error) &&
                fit(args, set, NULL, draft, error) &&
                (rename(draft, network) == 0 || lg_fail_errno(error, "cannot write %s", network));
    free(set.samples);
    if (made)
        printf("Generation %d is %s.\n", number, network);
    return made;
}

static int run_generation(const cli_args *args)
{
    lg_error error;
    return make_generation(args, args->operands[0], &error) ? CLI_DONE : cli_report(&error);
}

// clang-format off
#define SEED_OPTION {"seed", CLI_INTEGER, "N", "for the random choices", .fallback = "1"}
#define SELFPLAY_OPTIONS \
    {"samples", CLI_INTEGER, "N", "positions to label", .fallback = "2000000", .min = 1}, \
    {"nodes", CLI_INTEGER, "N", "to search for each", .fallback = "2000", .min = 1}, \
    {"network", CLI_PATH, "FILE", .help = "plays in place of the built-in one; or none"}
#define FIT_OPTIONS \
    {"width", CLI_CHOICE, "N", "of the first layer", .fallback = "128", .choices = "64 128 256"}, \
    {"epochs", CLI_INTEGER, "N", "passes over the samples", .fallback = "5", .min = 1, .max = 999}, \
    {"rate", CLI_NUMBER, "X", "the learning rate at its height", .fallback = "0.006", .max = 1}
#define OUTLOOK_OPTION \
    {"one-bucket", CLI_FLAG, NULL, "in antichess, a network a quarter of the size"},            \
    {"outlook", CLI_NUMBER, "X", "the share of each target that comes from later in the game", \
     .fallback = "0.45", .max = 1}
// clang-format on

static const cli_option selfplay_options[] = {SELFPLAY_OPTIONS, SEED_OPTION, {0}};

static const cli_command selfplay_command = {
    .name = "selfplay",
    .operands = "FILE",
    .summary = "label positions from the engine's games against itself",
    .description = "It adds to FILE until that has enough samples, so a stopped run resumes.",
    .example = "--samples 1000000 first.samples",
    .shared = CLI_RULES | CLI_THREADS | CLI_DATA,
    .options = selfplay_options,
    .run = run_selfplay,
};

static const cli_option fit_options[] = {
    FIT_OPTIONS,
    OUTLOOK_OPTION,
    {"from", CLI_PATH, "FILE", .help = "a network to go on from"},
    SEED_OPTION,
    {0},
};

static const cli_command fit_command = {
    .name = "fit",
    .operands = "NETWORK SAMPLES...",
    .summary = "train a network on samples",
    .example = "new.lgnet first.samples second.samples",
    .shared = CLI_THREADS,
    .options = fit_options,
    .run = run_fit,
};

static const cli_option generation_options[] = {
    SELFPLAY_OPTIONS,
    {"window", CLI_INTEGER, "N", "generations to train on", .fallback = "4", .min = 1, .max = 999},
    FIT_OPTIONS,
    OUTLOOK_OPTION,
    SEED_OPTION,
    {0},
};

static const cli_command generation_command = {
    .name = "generation",
    .operands = "FOLDER",
    .summary = "play with the folder's latest network, and train the next",
    .description = "Each run adds N.samples and N.lgnet to FOLDER, and a stopped run resumes. "
                   "--network plays only the first generation. Try the new network with "
                   "`largesse match` and the engine's EvalFile option.",
    .example = "--samples 1000000 nets",
    .shared = CLI_RULES | CLI_THREADS | CLI_DATA,
    .options = generation_options,
    .run = run_generation,
};

static const cli_option people_options[] = {
    FIT_OPTIONS,
    {"searched", CLI_INTEGER, "N", "positions that get the deeper search", .fallback = "300000"},
    {"judge", CLI_FLAG, .help = "learn from other games, to make an opponent for matches"},
    SEED_OPTION,
    {0},
};

static const cli_command people_command = {
    .name = "people",
    .operands = "NETWORK GAMES...",
    .summary = "train a model of people on rated games of chess",
    .description =
        "Of every twenty games, the first is held out for `largesse predict --held-out`, "
        "and the next two are for --judge.",
    .example = "--epochs 6 --rate 0.0015 people.lgnet games.pgn",
    .shared = CLI_THREADS | CLI_ENCODING,
    .options = people_options,
    .run = run_people,
};

static const cli_command *const subcommands[] = {&generation_command, &selfplay_command,
                                                 &fit_command, &people_command, NULL};

const cli_command train_command = {
    .name = "train",
    .summary = "make a network from the engine's own games, or from people's",
    .example = "generation --samples 1000000 nets",
    .subcommands = subcommands,
};
