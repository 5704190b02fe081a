/* Fits a network to samples. */
#pragma once

#include "eval/network.h"
#include "train/samples.h"

typedef struct training_plan {
    lg_network start; /* the weights to begin from; with width 0, random ones */
    int width;        /* for random ones */
    int epochs;
    int threads;
    float rate;          /* at first; it falls to nothing */
    float outlook_share; /* of each target; the rest is the searched label */
    uint64_t seed;
    const char *path; /* written after each epoch */
    void (*on_epoch)(int epoch, double training_error, double held_out_error);
    lg_cancel cancel;
} training_plan;

/* Errors are mean squares, in shares of the point. The last samples are held out of training. */
typedef struct training_result {
    double training_error, held_out_error;
    uint64_t checksum;
} training_result;

/* Shuffles the samples. */
bool trainer_fit(const training_plan *plan, sample_set set, training_result *result,
                 lg_error *error);
