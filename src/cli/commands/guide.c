#include "base/clock.h"
#include "base/error.h"
#include "cli/cli.h"
#include "cli/tablebases.h"
#include "train/lessons.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    ROUND_LESSONS = 100000, /* after which the searches get the newer guide */
    SAVE_EVERY_MS = 30000,
};

typedef struct guide_training {
    const cli_args *args;
    trainer *trainer;
    lg_nnue *guide; /* the trainer's */
    teacher teacher;
    double error; /* a running mean */
} guide_training;

/* Teaches and learns one round, with the rate falling to a fifth over the whole course. */
static void train_round(guide_training *self, uint64_t course, double *steps_owed)
{
    uint64_t before = self->teacher.taught;
    while (self->teacher.taught < before + ROUND_LESSONS && self->teacher.taught < course)
        teacher_teach(&self->teacher);
    double rate = cli_number(self->args, "rate") * (1 - 0.8 * (double)before / (double)course);
    *steps_owed +=
        (double)(self->teacher.taught - before) * cli_number(self->args, "reuse") / BATCH_SIZE;
    for (; *steps_owed > 0; --*steps_owed) {
        lesson drawn[BATCH_SIZE];
        teacher_draw(&self->teacher, drawn);
        double error =
            trainer_step(self->trainer, (batch){drawn, 0, BATCH_SIZE}, (float)rate) / BATCH_SIZE;
        self->error += (error - self->error) * (self->error ? 0.01 : 1);
    }
    self->guide = trainer_network(self->trainer);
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
            if (!lg_nnue_save(self->guide, path, error))
                return false;
            saved_ms = lg_now_ms();
        }
    }
    cli_progress_end();
    printf("%s: %" PRIu64 " lessons, error %.5f\n", path, self->teacher.taught, self->error);
    return !cli_interrupted() ||
           lg_fail(error, LG_ERROR_CANCELLED, "stopped; go on with --from %s", path);
}

static bool begin_training(guide_training *self, const lg_position *start, lg_tables *tables,
                           lg_error *error)
{
    const char *from = cli_text(self->args, "from");
    uint64_t seed = (uint64_t)cli_integer(self->args, "seed");
    if (start->rules.variant != LG_ANTICHESS || lg_position_outcome(start).result != LG_ONGOING)
        return lg_fail(error, LG_ERROR_UNSUPPORTED,
                       "the guide learns from live games of antichess");
    lg_nnue *first = NULL;
    if (from && !(first = lg_guide_load(from, error)))
        return false;
    self->trainer = trainer_create(guide_objective(), first, 1, seed, error);
    free(first);
    if (!self->trainer)
        return false;
    self->guide = trainer_network(self->trainer);
    return teacher_init(&self->teacher, self->guide, start, tables,
                        (uint64_t)cli_integer(self->args, "nodes"), ~seed, error);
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
    return ok ? CLI_DONE : cli_report(&error);
}

static const cli_option options[] = {
    {"from", CLI_PATH, "FILE", .help = "a guide to go on from"},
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
