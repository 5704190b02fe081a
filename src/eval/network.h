/* A quantised network, and its file. docs/network.md gives the format. */
#pragma once

#include "eval/planes.h"

enum {
    LG_MAX_WIDTH = 256,
    LG_HIDDEN = 16, /* the last of them skips the activation and adds straight to the output */
    LG_ACTIVATION_ONE = 255,
    LG_WEIGHT_SHIFT = 9, /* a later layer's weight of 1 is stored as 1 << LG_WEIGHT_SHIFT */
    LG_MAX_WEIGHT = 4096,
};

/* The layers after the first. Aligned for any vector, as is everything in the file. */
typedef struct lg_head {
    int32_t bias[LG_HIDDEN];
    int32_t output[LG_HIDDEN];                       /* the last is the output's bias */
    int16_t weights[LG_MAX_WIDTH / 2][LG_HIDDEN][2]; /* in pairs, as multiply-add takes them */
} lg_head;

typedef struct lg_network {
    int width;            /* 64, 128 or 256; 0 for no network */
    const lg_head *heads; /* LG_HEADS of them */
    const int16_t *rows;  /* `width` weights for each input, then the biases */
    void *owned;
    bool plays_chess; /* else the forms of antichess, whose inputs differ */
} lg_network;

/* The network that plays this variant; its width is 0 if there is none. Nothing is allocated. */
lg_network lg_network_builtin(lg_variant variant);

/* Checks a file's bytes and copies them. */
bool lg_network_read(lg_network *network, const void *bytes, size_t size, lg_error *error);
bool lg_network_load(lg_network *network, const char *path, lg_error *error);
void lg_network_destroy(lg_network *network);

/* Returns the file's checksum, which names it, through `checksum`. */
bool lg_network_save(const lg_network *network, const char *path, uint64_t *checksum,
                     lg_error *error);
