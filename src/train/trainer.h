/* The one trainer: gradient descent on a network of any shape, towards any objective. */
#pragma once

#include "nnue/nnue.h"

#include <largesse/move.h>

/* One position on its way through the network. Only the outputs that it lists are computed. */
typedef struct example {
    lg_nnue_features features;
    int count;
    uint16_t outputs[LG_MAX_MOVES];
    lg_nnue_choice choices[LG_MAX_MOVES]; /* in their place, if the objective has choices */
    float logits[LG_MAX_MOVES], slopes[LG_MAX_MOVES];
} example;

/* What a network is to learn from the `index`th item of some data. Any thread may call these. */
typedef struct objective {
    lg_nnue_shape shape;
    /* Lists the features and the outputs. Left and right are alike, so each item is two. */
    void (*describe)(const void *data, size_t index, bool mirrored, example *seen);
    /* Sets the loss's slope at each logit, and returns the error to report. */
    float (*judge)(const void *data, size_t index, example *seen);
    float decay;      /* of the weights */
    float row_limit;  /* on the accumulator's weights, so that its sums fit 16 bits */
    bool has_choices; /* each logit has a pass of its own, through a shape with one view */
} objective;

typedef struct batch {
    const void *data;
    size_t first, count;
} batch;

enum { BATCH_SIZE = 4096 };

typedef struct trainer trainer;

/* Begins from `start`, which has the objective's shape, or from random weights if that is NULL. */
trainer *trainer_create(objective goal, const lg_nnue *start, int threads, uint64_t seed,
                        lg_error *error);
void trainer_destroy(trainer *self);

/* One step of Adam, at a rate that warms up over the first few. Returns the summed error. */
double trainer_step(trainer *self, batch items, float rate);

/* The summed error, with nothing learned. */
double trainer_measure(const trainer *self, batch items);

/* Quantises the weights into a network that the trainer owns, the same one each time. */
lg_nnue *trainer_network(trainer *self);
