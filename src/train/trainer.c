#include "train/trainer.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/threads.h"
#include "train/backprop.h"

#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { WARM_UP_STEPS = 200 };

struct trainer {
    objective goal;
    lg_nnue *network;
    lg_random random;
    int threads, steps;
    size_t count;                                 /* of the weights */
    float *weights, *mean, *variance, *gradients; /* one block, with a gradient for each thread */
    batch items;
    atomic_int next_share;
    double errors[]; /* by share of the batch */
};

static float spread(lg_random *random, double reach)
{
    return (float)((2 * lg_random_unit(random) - 1) * reach);
}

static void randomise_head(float *weights, lg_nnue_shape shape, int head, lg_random random)
{
    float *hidden = weights + lg_nnue_tensor_of(shape, head, LG_HIDDEN_WEIGHTS).first;
    for (int unit = 0; unit < shape.hidden; unit++) {
        for (int i = 0; i < shape.width; i++)
            hidden[unit * LG_NNUE_MAX_WIDTH + i] = spread(&random, 1.5 / sqrt(shape.width));
        weights[lg_nnue_tensor_of(shape, head, LG_HIDDEN_BIASES).first + unit] = 0.3F;
    }
    lg_nnue_tensor outputs = lg_nnue_tensor_of(shape, head, LG_OUTPUT_WEIGHTS);
    for (size_t i = 0; i < outputs.count; i++)
        weights[outputs.first + i] = !shape.has_skip ? spread(&random, 0.3) : i % 2 ? -0.7F : 0.7F;
}

static void randomise(float *weights, lg_nnue_shape shape, lg_random *random)
{
    lg_nnue_tensor rows = lg_nnue_tensor_of(shape, 0, LG_ROWS);
    /* Sums that are multiplied in pairs must start well above nothing. */
    float bias = shape.views == 2 ? 0.5F : 0.2F;
    for (size_t i = 0; i < rows.count; i++)
        weights[rows.first + i] = i < rows.count - shape.width ? spread(random, 0.04) : bias;
    /* The heads start alike, so that they ask the accumulator for the same things. */
    for (int head = 0; head < shape.heads; head++)
        randomise_head(weights, shape, head, *random);
}

/* A parent with one input bucket has its rows copied to each, and so judges as it did. */
static void inherit(float *weights, lg_nnue_shape shape, const lg_nnue *parent)
{
    lg_nnue_shape own = shape;
    if (parent->kind != shape.kind)
        own = lg_nnue_shape_of(parent->kind, shape.width);
    lg_nnue_dequantise(parent, own, weights);
    lg_nnue_tensor rows = lg_nnue_tensor_of(own, 0, LG_ROWS);
    float *bucket = weights + rows.first;
    size_t stride = (size_t)own.inputs * own.width;
    /* The biases follow the rows, and are carried along to the end. */
    for (int first = own.inputs; first < shape.inputs; first += own.inputs, bucket += stride)
        memmove(bucket + stride, bucket, rows.count * sizeof *bucket);
}

static size_t block_size(const trainer *self)
{
    return (3 + (size_t)self->threads) * self->count * sizeof(float);
}

trainer *trainer_create(objective goal, const lg_nnue *start, int threads, uint64_t seed,
                        lg_error *error)
{
    lg_nnue_tensor rows = lg_nnue_tensor_of(goal.shape, 0, LG_ROWS);
    trainer *self = malloc(sizeof *self + (size_t)threads * sizeof(double));
    if (self) {
        *self = (trainer){.goal = goal, .random = {seed}, .threads = threads};
        self->network = lg_nnue_create(goal.shape, error);
        self->count = rows.first + rows.count;
        self->weights = lg_large_alloc(block_size(self));
    }
    if (!self || !self->network || !self->weights) {
        trainer_destroy(self);
        lg_fail_memory(error);
        return NULL;
    }
    self->mean = self->weights + self->count;
    self->variance = self->mean + self->count;
    self->gradients = self->variance + self->count;
    if (start)
        inherit(self->weights, goal.shape, start);
    else
        randomise(self->weights, goal.shape, &self->random);
    return self;
}

void trainer_destroy(trainer *self)
{
    if (!self)
        return;
    lg_large_free(self->weights, block_size(self));
    free(self->network);
    free(self);
}

static void learn_shares(void *context, int thread)
{
    (void)thread;
    trainer *self = context;
    size_t shares = (size_t)self->threads, count = self->items.count;
    for (size_t index; (index = (size_t)self->next_share++) < shares;) {
        size_t first = count * index / shares, end = count * (index + 1) / shares;
        batch share = {self->items.data, self->items.first + first, end - first};
        lg_random mirrors = {lg_mix(self->random.state) + index};
        self->errors[index] = LG_FASTEST(backprop)->learn(
            &self->goal, share, mirrors, self->weights, self->gradients + index * self->count);
    }
}

static void descend(trainer *self, size_t first, size_t end, float rate, float limit)
{
    LG_FASTEST(backprop)->step(&(adam_step){self->weights + first, self->gradients + first,
                                            self->mean + first, self->variance + first, end - first,
                                            rate, self->goal.decay, limit});
}

double trainer_step(trainer *self, batch items, float rate)
{
    self->items = items;
    self->next_share = 0;
    lg_random_next(&self->random);
    lg_run_parallel(self->threads, learn_shares, self);

    double error = self->errors[0];
    for (int share = 1; share < self->threads; share++) {
        float *gradient = self->gradients + share * self->count;
        for (size_t i = 0; i < self->count; i++) {
            self->gradients[i] += gradient[i];
            gradient[i] = 0;
        }
        error += self->errors[share];
    }
    self->steps = lg_min(self->steps + 1, WARM_UP_STEPS);
    rate *= (float)self->steps / WARM_UP_STEPS;
    size_t rows = lg_nnue_tensor_of(self->goal.shape, 0, LG_ROWS).first;
    descend(self, 0, rows, rate, LG_NNUE_MAX_WEIGHT);
    descend(self, rows, self->count, rate, self->goal.row_limit);
    return error;
}

double trainer_measure(const trainer *self, batch items)
{
    return LG_FASTEST(backprop)->learn(&self->goal, items, (lg_random){0}, self->weights, NULL);
}

lg_nnue *trainer_network(trainer *self)
{
    lg_nnue_quantise(self->network, self->goal.shape, self->weights);
    return self->network;
}
