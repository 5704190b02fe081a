#include "base/clock.h"
#include "base/error.h"
#include "cli/cli.h"
#include "cli/tablebases.h"
#include "match/openings.h"
#include "train/teacher.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    ROUND_LESSONS = 100000, /* after which the searches get the newer guide */
    SAVE_EVERY_MS = 30000,
};

typedef struct guide_training {
    const cli_args *args;
    trainer *trainer;
    lg_nnue *network;     /* the trainer's */
    lg_nnue *given_guide; /* or NULL */
    teacher teacher;
    uint64_t *held_out;
    void *drawn;  /* a batch of lessons */
    double error; /* a running mean */
} guide_training;

/* Teaches and learns one round, with the rate falling almost to nothing over the whole course. */
static void train_round(guide_training *self, uint64_t course, double *steps_owed)
{
    uint64_t before = self->teacher.taught;
    while (self->teacher.taught < before + ROUND_LESSONS && self->teacher.taught < course &&
           !cli_interrupted())
        teacher_teach(&self->teacher);
    double rate = cli_number(self->args, "rate") * (1 - 0.98 * (double)before / (double)course);
    *steps_owed +=
        (double)(self->teacher.taught - before) * cli_number(self->args, "reuse") / BATCH_SIZE;
    for (; *steps_owed > 0; --*steps_owed) {
        teacher_draw(&self->teacher, self->drawn);
        double error =
            trainer_step(self->trainer, (batch){self->drawn, 0, BATCH_SIZE}, (float)rate) /
            BATCH_SIZE;
        self->error += (error - self->error) * (self->error ? 0.01 : 1);
    }
    trainer_network(self->trainer);
}

static bool train_guide(guide_training *self, lg_error *error)
{
    const char *path = self->args->operands[0];
    uint64_t course = (uint64_t)cli_integer(self->args, "lessons");
    /* The first lessons are few and alike, and would undo what a guide already knows. */
    double held_back = cli_given(self->args, "from") ? (double)course / 20 : 0;
    double steps_owed =
        -(held_back < LESSONS_KEPT / 2.0 ? held_back : LESSONS_KEPT / 2.0) / BATCH_SIZE;
    int64_t saved_ms = 0;
    cli_catch_interrupt();
    for (bool is_last = false; !is_last;) {
        train_round(self, course, &steps_owed);
        cli_progress("%" PRIu64 " of %" PRIu64 " lessons, error %.5f", self->teacher.taught, course,
                     self->error);
        is_last = self->teacher.taught >= course || cli_interrupted();
        if (is_last || lg_now_ms() - saved_ms >= SAVE_EVERY_MS) {
            if (!lg_nnue_save(self->network, path, error))
                return false;
            saved_ms = lg_now_ms();
        }
    }
    cli_progress_end();
    printf("%s: %" PRIu64 " lessons, error %.5f\n", path, self->teacher.taught, self->error);
    return !cli_interrupted() ||
           lg_fail(error, LG_ERROR_CANCELLED, "stopped; go on with --from %s", path);
}

static bool create_trainer(guide_training *self, lg_error *error)
{
    const char *from = cli_text(self->args, "from");
    bool is_policy = cli_given(self->args, "policy");
    lg_nnue *first = NULL;
    if (from && !(first = is_policy ? lg_nnue_load(from, 1 << LG_NNUE_POLICY, "policy", error)
                                    : lg_guide_load(from, error)))
        return false;
    int width = first ? (int)first->width : (int)strtol(cli_text(self->args, "width"), NULL, 10);
    self->trainer = trainer_create((is_policy ? policy_objective : guide_objective)(width), first,
                                   1, (uint64_t)cli_integer(self->args, "seed"), error);
    free(first);
    if (self->trainer)
        self->network = trainer_network(self->trainer);
    return self->trainer;
}

static bool read_held_out(guide_training *self, teacher_options *options, lg_error *error)
{
    const char *path = cli_text(self->args, "held-out");
    opening_list list = {0};
    bool ok = !path || opening_list_read(&list, path, NULL, options->start.rules, error);
    options->held_out = self->held_out = calloc((size_t)list.count + 1, sizeof(uint64_t));
    ok = ok && (self->held_out || lg_fail_memory(error));
    for (int i = 0; ok && i < list.count; i++) {
        lg_position position = list.openings[i].start;
        for (int ply = 0; ply < list.openings[i].plies; ply++)
            lg_play(&position, list.openings[i].moves[ply]);
        self->held_out[options->held_out_count++] = position.key;
    }
    opening_list_destroy(&list);
    return ok;
}

/* A guide searches with itself as it learns, unless it is to take after another. */
static const lg_nnue *searching_guide(guide_training *self, lg_error *error)
{
    const char *path = cli_text(self->args, "guide");
    return path                              ? self->given_guide = lg_guide_load(path, error)
           : cli_given(self->args, "policy") ? lg_built_in_guide(error)
                                             : self->network;
}

static bool begin_training(guide_training *self, const lg_position *start, lg_tables *tables,
                           lg_error *error)
{
    if (start->rules.variant != LG_ANTICHESS || lg_position_outcome(start).result != LG_ONGOING)
        return lg_fail(error, LG_ERROR_UNSUPPORTED,
                       "the guide learns from live games of antichess");
    teacher_options options = {.start = *start,
                               .tables = tables,
                               .search_nodes = (uint64_t)cli_integer(self->args, "nodes"),
                               .seed = ~(uint64_t)cli_integer(self->args, "seed"),
                               .of_moves = cli_given(self->args, "policy")};
    return create_trainer(self, error) && (options.guide = searching_guide(self, error)) &&
           read_held_out(self, &options, error) && teacher_init(&self->teacher, &options, error) &&
           ((self->drawn = calloc(BATCH_SIZE, self->teacher.lesson_size)) || lg_fail_memory(error));
}

static int run(const cli_args *args)
{
    lg_error error;
    lg_position start;
    lg_tables *tables = NULL;
    guide_training self = {.args = args};
    bool ok = cli_position(args, &start, &error) &&
              (tables = cli_tables(args, start.rules.stalemate, &error)) &&
              begin_training(&self, &start, tables, &error) && train_guide(&self, &error);
    teacher_destroy(&self.teacher);
    trainer_destroy(self.trainer);
    free(self.given_guide);
    free(self.held_out);
    free(self.drawn);
    return ok ? CLI_DONE : cli_report(&error);
}

static const cli_option options[] = {
    {"from", CLI_PATH, "FILE", .help = "a network to go on from"},
    {"policy", CLI_FLAG, .help = "train the policy, which guesses at moves before the guide"},
    {"guide", CLI_PATH, "FILE", .help = "search with this guide, to learn from it"},
    {"width", CLI_CHOICE, "N", "of a new network", "128", .choices = "64 128 256"},
    {"held-out", CLI_PATH, "FILE", .help = "openings to learn nothing from, as PGN or EPD"},
    {"lessons", CLI_INTEGER, "N", "positions to learn from", "50000000", .min = 1},
    {"nodes", CLI_INTEGER, "N", "in each search", "5000", .min = 100, .max = 1e6},
    {"rate", CLI_NUMBER, "X", "the learning rate at the start", "0.0015", .max = 1},
    {"reuse", CLI_NUMBER, "X", "how often a lesson is taken, on average", "1.5", .max = 100},
    {"seed", CLI_INTEGER, "N", "for the random choices", .fallback = "1"},
    {0},
};

const cli_command guide_command = {
    .name = "guide",
    .operands = "FILE",
    .summary = "train the network that guides the solver",
    .description = "It learns from the solver's own small searches, in games from the position "
                   "given. Use the result with `largesse solve --guide FILE`.",
    .example = "h3.guide --from data/solver.guide --moves \"h3 Nh6\"",
    .shared = CLI_POSITION | CLI_DATA,
    .options = options,
    .run = run,
};
