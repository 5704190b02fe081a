/* Runs the trainer over some samples, epoch by epoch. */
#pragma once

#include "train/trainer.h"

typedef struct fit_plan {
    const lg_nnue *start; /* the weights to begin from, or NULL for random ones */
    int width;            /* for random ones */
    int epochs;
    int threads;
    float rate; /* at first; it falls to nothing */
    uint64_t seed;
    const char *path; /* written after each epoch */
    void (*on_epoch)(int epoch, double training_error, double held_out_error);
    lg_cancel cancel;
} fit_plan;

typedef struct fit_data {
    const void *context; /* what the objective is given, with the index of a sample */
    void *samples;       /* the last are held out of training, and the rest are shuffled */
    size_t count, size, batch_size;
} fit_data;

typedef struct fit_result {
    double training_error, held_out_error; /* the objective's, for each sample */
    uint64_t checksum;
} fit_result;

static inline int fit_width(const fit_plan *plan)
{
    return plan->start ? (int)plan->start->width : plan->width;
}

/* How many of so many samples are trained on. */
size_t fit_training_count(size_t count);

bool fit_network(const fit_plan *plan, objective goal, fit_data data, fit_result *result,
                 lg_error *error);
