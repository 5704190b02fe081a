/* The solver's guide in floating point, and Adam's descent on it. */
#pragma once

#include "train/guide/lessons.h"

typedef struct learner learner;

/* Starts from `guide`, or from random weights if that is NULL. NULL when memory runs out. */
learner *learner_create(const lg_guide *guide, uint64_t seed);
void learner_destroy(learner *self);

enum { LEARNER_BATCH = 4096 };

/* One step, on lessons drawn from the ring. Returns their mean squared error. */
double learner_step(learner *self, const lesson_ring *ring, float rate);

void learner_export(const learner *self, lg_guide *guide);
