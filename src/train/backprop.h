/* The trainer's two inner loops, compiled for each instruction set from backprop.inc. */
#pragma once

#include "base/random.h"
#include "train/trainer.h"

/* Adam with decoupled weight decay, over `count` numbers. */
typedef struct adam_step {
    float *weights, *gradient, *mean, *variance;
    size_t count;
    float rate, decay, limit;
} adam_step;

typedef struct backprop {
    /* Returns the summed error, and adds to `gradient` unless that is NULL. */
    double (*learn)(const objective *goal, batch items, lg_random mirrors, const float *weights,
                    float *gradient);
    /* Also zeroes the gradient. */
    void (*step)(const adam_step *step);
} backprop;

extern const backprop backprop_portable, backprop_avx2, backprop_avx512;
