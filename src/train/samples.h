/* Labelled positions, and the files that hold them. docs/network.md gives the format. */
#pragma once

#include <largesse/position.h>

#include <stdio.h>

enum { SAMPLE_CERTAIN = UINT16_MAX };

/* Both labels are the side to move's expected share of the point, out of SAMPLE_CERTAIN. */
typedef struct sample {
    uint64_t occupied;
    uint8_t men[16];   /* four bits for each occupied square, lowest first: 8 * colour + piece */
    uint16_t searched; /* by a search of this position */
    uint16_t outlook;  /* by how the game went on */
    uint8_t turn;
    uint8_t is_chess;
    uint8_t unused[2];
} sample;

sample sample_of(const lg_position *position, double searched, double outlook);

/* Just the men and the turn, which is all that a network sees. */
lg_position sample_position(const sample *labelled, bool mirrored);

/* Opens a file for adding to, or starts it. A sample that a kill cut short is dropped. */
FILE *samples_open(const char *path, lg_variant variant, uint64_t *count, lg_error *error);

typedef struct sample_set {
    sample *samples;
    size_t count;
} sample_set;

/* Adds a file's samples to the set, whose `samples` the caller frees. */
bool samples_load(sample_set *set, const char *path, lg_error *error);
