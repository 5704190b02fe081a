/* Gradient descent's two inner loops, compiled for each instruction set from descent_body.h. */
#pragma once

#include "train/model.h"
#include "train/samples.h"

typedef struct descent_batch {
    const model *weights;
    int width;
    float outlook_share; /* of the target; the rest is the searched label */
    const sample *samples;
    size_t count;
    lg_random mirrors; /* the game is the same from left to right, so each sample is two */
} descent_batch;

/* Adam with decoupled weight decay, over `count` numbers. */
typedef struct descent_step {
    float *weights, *gradient, *mean, *variance;
    size_t count;
    float rate, decay, limit;
} descent_step;

typedef struct descent {
    /* Returns the summed squared error, and adds to `gradient` unless that is NULL. */
    double (*learn)(descent_batch batch, model *gradient);
    /* Also zeroes the gradient. */
    void (*step)(const descent_step *step);
} descent;

extern const descent descent_portable, descent_avx2, descent_avx512;
