/* A folder of generations: N.samples are labelled with the network before N, and make N.lgnet. */
#pragma once

#include "base/file.h"
#include "train/samples.h"

/* The first generation, from 1 on, that has no network yet. */
int generation_next(const char *folder);

/* `kind` is "samples" or "lgnet". */
bool generation_path(char path[LG_PATH_SIZE], const char *folder, int number, const char *kind,
                     lg_error *error);

/* Adds the samples of this generation and of up to `count - 1` before it, oldest first. */
bool generation_load(sample_set *set, const char *folder, int number, int count, lg_error *error);
