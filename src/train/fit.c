#include "train/fit.h"

#include "base/error.h"
#include "base/random.h"
#include "eval/evaluator.h"
#include "train/trainer.h"

enum { HELD_OUT_SHARE = 50, MAX_HELD_OUT = 200000 };

typedef struct {
    const fit_plan *plan;
    sample *samples;
    size_t training_count; /* the rest are held out */
    lg_nnue_kind kind;
    lg_random random;
    trainer *trainer;
} fitting;

static void describe(const void *data, size_t index, bool mirrored, example *seen)
{
    const fitting *self = data;
    lg_position position = sample_position(&self->samples[index], mirrored);
    LG_FASTEST(lg_kernel)->list_features(&seen->features, self->kind, &position, 0);
    seen->count = 1;
    seen->outputs[0] = 0;
}

/* At odds a game goes on where the share of the point is all but nothing: match the score there. */
static float slope_when_lopsided(const sample *labelled, float logit)
{
    const float weight = 0.05F, farthest = 8;
    float searched =
        logf(((float)labelled->searched + 1) / ((float)(SAMPLE_CERTAIN - labelled->searched) + 1));
    return fabsf(searched) < farthest ? weight * fmaxf(-1, fminf(logit - searched, 1)) : 0;
}

static float judge(const void *data, size_t index, example *seen)
{
    const fitting *self = data;
    const sample *labelled = &self->samples[index];
    float share = self->plan->outlook_share, guess = 1 / (1 + expf(-seen->logits[0]));
    float miss =
        guess - ((float)labelled->searched * (1 - share) + (float)labelled->outlook * share) /
                    SAMPLE_CERTAIN;
    /* Half cross-entropy, and half squared error, which attends to close positions. */
    seen->slopes[0] = miss * (0.5F + 2 * guess * (1 - guess));
    if (labelled->is_chess)
        seen->slopes[0] += slope_when_lopsided(labelled, seen->logits[0]);
    return miss * miss;
}

static void shuffle(sample *samples, size_t count, lg_random *random)
{
    for (size_t left = count; left > 1; left--) {
        size_t pick = (size_t)(lg_random_unit(random) * (double)left);
        sample last = samples[left - 1];
        samples[left - 1] = samples[pick];
        samples[pick] = last;
    }
}

static bool run_epoch(fitting *self, int epoch, fit_result *result, lg_error *error)
{
    const fit_plan *plan = self->plan;
    size_t count = self->training_count;
    shuffle(self->samples, count, &self->random);
    result->training_error = 0;
    for (size_t first = 0; first < count; first += BATCH_SIZE) {
        if (lg_cancelled(&plan->cancel))
            return lg_fail(error, LG_ERROR_CANCELLED, "stopped; any finished epoch is in %s",
                           plan->path);
        batch next = {self, first, count - first < BATCH_SIZE ? count - first : BATCH_SIZE};
        float done = ((float)epoch + (float)first / (float)count) / (float)plan->epochs;
        result->training_error +=
            trainer_step(self->trainer, next, plan->rate * (1 - done)) / (double)count;
    }
    lg_nnue *network = trainer_network(self->trainer);
    bool saved = lg_nnue_save(network, plan->path, error);
    result->checksum = network->checksum;
    return saved;
}

bool fit_network(const fit_plan *plan, sample_set set, fit_result *result, lg_error *error)
{
    if (set.count < HELD_OUT_SHARE)
        return lg_fail(error, LG_ERROR_LIMIT, "%zu samples are too few to train on", set.count);
    /* Taken from the end before any shuffle, so that no game is on both sides. */
    size_t held_out =
        set.count / HELD_OUT_SHARE < MAX_HELD_OUT ? set.count / HELD_OUT_SHARE : MAX_HELD_OUT;
    fitting self = {plan, set.samples, set.count - held_out,
                    set.samples->is_chess ? LG_NNUE_CHESS : LG_NNUE_ANTICHESS,
                    .random = {~plan->seed}};
    if (plan->start && plan->start->kind != self.kind)
        return lg_fail(error, LG_ERROR_UNSUPPORTED, "chess and antichess cannot share a network");
    /* The positions of a chess game are many and alike, and so are more easily learned by rote. */
    objective goal = {
        lg_nnue_shape_of(self.kind, plan->start ? (int)plan->start->width : plan->width), describe,
        judge, .decay = self.kind == LG_NNUE_CHESS ? 0.35F : 0.1F, .row_limit = 3};
    self.trainer = trainer_create(goal, plan->start, plan->threads, plan->seed, error);
    int epoch = 0;
    for (; self.trainer && epoch < plan->epochs && run_epoch(&self, epoch, result, error);
         epoch++) {
        batch unseen = {&self, self.training_count, held_out};
        result->held_out_error = trainer_measure(self.trainer, unseen) / (double)held_out;
        plan->on_epoch(epoch + 1, result->training_error, result->held_out_error);
    }
    trainer_destroy(self.trainer);
    return epoch == plan->epochs;
}
