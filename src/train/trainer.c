#include "train/trainer.h"

#include "base/cpu.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/threads.h"
#include "train/descent.h"

#include <stdatomic.h>
#include <stdlib.h>

enum { BATCH = 4096, WARM_UP_STEPS = 200, HELD_OUT_SHARE = 50, MAX_HELD_OUT = 200000 };

/* The positions of a chess game are many and alike, and so are more easily learned by rote. */
static const float antichess_decay = 0.1F, chess_decay = 0.35F;

/* One thread's part of a batch. */
typedef struct {
    _Alignas(64) model gradient;
    double loss;
} share;

typedef struct {
    model weights, mean, variance;
    const training_plan *plan;
    const descent *descent;
    lg_random random;
    descent_batch batch;
    atomic_int next_share;
    size_t steps, total_steps;
    share shares[];
} trainer;

static const descent *fastest_descent(void)
{
#ifdef __x86_64__
    if (lg_cpu_has(LG_CPU_AVX512))
        return &descent_avx512;
    if (lg_cpu_has(LG_CPU_AVX2))
        return &descent_avx2;
#endif
    return &descent_portable;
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

static void learn_shares(void *context, int thread)
{
    (void)thread;
    trainer *self = context;
    size_t shares = (size_t)self->plan->threads;
    for (size_t index; (index = (size_t)self->next_share++) < shares;) {
        descent_batch part = self->batch;
        size_t first = part.count * index / shares;
        part.samples += first;
        part.count = part.count * (index + 1) / shares - first;
        part.mirrors.state += index;
        self->shares[index].loss += self->descent->learn(part, &self->shares[index].gradient);
    }
}

/* Steps `count` weights, `offset` numbers into the model. */
static void step_part(trainer *self, size_t offset, size_t count, float rate, float limit)
{
    float *gradient = (float *)&self->shares[0].gradient + offset;
    for (int index = 1; index < self->plan->threads; index++) {
        float *other = (float *)&self->shares[index].gradient + offset;
        for (size_t i = 0; i < count; i++) {
            gradient[i] += other[i];
            other[i] = 0;
        }
    }
    float decay = self->batch.samples->is_chess ? chess_decay : antichess_decay;
    self->descent->step(
        &(descent_step){(float *)&self->weights + offset, gradient, (float *)&self->mean + offset,
                        (float *)&self->variance + offset, count, rate, decay, limit});
}

static void learn_batch(trainer *self, const sample *samples, size_t count)
{
    self->batch.samples = samples;
    self->batch.count = count;
    self->batch.mirrors.state = lg_random_next(&self->random);
    self->next_share = 0;
    lg_run_parallel(self->plan->threads, learn_shares, self);

    float left = 1 - (float)self->steps++ / (float)self->total_steps;
    float warmth = self->steps < WARM_UP_STEPS ? (float)self->steps / WARM_UP_STEPS : 1;
    float rate = self->plan->rate * warmth * left;
    size_t head_weights = offsetof(model, rows) / sizeof(float);
    step_part(self, 0, head_weights, rate, MODEL_MAX_HEAD_WEIGHT);
    size_t rows = (size_t)lg_input_count(samples->is_chess) + 1;
    step_part(self, head_weights, rows * (size_t)self->batch.width, rate, MODEL_MAX_ROW_WEIGHT);
}

static bool run_epoch(trainer *self, sample_set training, double *mean_error, lg_error *error)
{
    shuffle(training.samples, training.count, &self->random);
    for (size_t first = 0; first < training.count; first += BATCH) {
        if (lg_cancelled(&self->plan->cancel))
            return lg_fail(error, LG_ERROR_CANCELLED, "stopped; any finished epoch is in %s",
                           self->plan->path);
        size_t left = training.count - first;
        learn_batch(self, training.samples + first, left < BATCH ? left : BATCH);
    }
    *mean_error = 0;
    for (int i = 0; i < self->plan->threads; i++) {
        *mean_error += self->shares[i].loss / (double)training.count;
        self->shares[i].loss = 0;
    }
    return true;
}

static bool run_epochs(trainer *self, sample_set set, training_result *result, lg_error *error)
{
    const training_plan *plan = self->plan;
    /* Taken from the end before any shuffle, so that no game is on both sides. */
    size_t held_out =
        set.count / HELD_OUT_SHARE < MAX_HELD_OUT ? set.count / HELD_OUT_SHARE : MAX_HELD_OUT;
    sample_set training = {set.samples, set.count - held_out};
    descent_batch check = self->batch;
    check.samples = set.samples + training.count;
    check.count = held_out;
    self->total_steps = (training.count + BATCH - 1) / BATCH * (size_t)plan->epochs;
    for (int epoch = 1; epoch <= plan->epochs; epoch++) {
        if (!run_epoch(self, training, &result->training_error, error) ||
            !model_save(&self->weights, check.width, set.samples[0].is_chess, plan->path,
                        &result->checksum, error))
            return false;
        result->held_out_error = self->descent->learn(check, NULL) / (double)held_out;
        if (plan->on_epoch)
            plan->on_epoch(epoch, result->training_error, result->held_out_error);
    }
    return true;
}

bool trainer_fit(const training_plan *plan, sample_set set, training_result *result,
                 lg_error *error)
{
    if (set.count < HELD_OUT_SHARE)
        return lg_fail(error, LG_ERROR_LIMIT, "%zu samples are too few to train on", set.count);
    size_t size = sizeof(trainer) + (size_t)plan->threads * sizeof(share);
    trainer *self = lg_large_alloc(size);
    if (!self)
        return lg_fail_memory(error);
    self->plan = plan;
    self->descent = fastest_descent();
    self->random.state = plan->seed;
    self->batch = (descent_batch){.weights = &self->weights,
                                  .width = plan->start.width ? plan->start.width : plan->width,
                                  .outlook_share = plan->outlook_share};
    if (plan->start.width)
        model_from_network(&self->weights, &plan->start);
    else
        model_randomise(&self->weights, plan->width, set.samples[0].is_chess, &self->random);
    bool trained = run_epochs(self, set, result, error);
    lg_large_free(self, size);
    return trained;
}
