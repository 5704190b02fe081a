/* Fits an evaluation network to samples. */
#pragma once

#include "nnue/nnue.h"
#include "train/samples.h"

typedef struct fit_plan {
    const lg_nnue *start; /* the weights to begin from, or NULL for random ones */
    int width;            /* for random ones */
    int epochs;
    int threads;
    float rate;          /* at first; it falls to nothing */
    float outlook_share; /* of each target; the rest is the searched label */
    uint64_t seed;
    const char *path; /* written after each epoch */
    void (*on_epoch)(int epoch, double training_error, double held_out_error);
    lg_cancel cancel;
} fit_plan;

/* Errors are mean squares, in shares of the point. The last samples are held out of training. */
typedef struct fit_result {
    double training_error, held_out_error;
    uint64_t checksum;
} fit_result;

/* Shuffles the samples. */
bool fit_network(const fit_plan *plan, sample_set set, fit_result *result, lg_error *error);
