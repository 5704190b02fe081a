/* A network in floating point, as it is trained. Gradients and moments have the same shape. */
#pragma once

#include "base/random.h"
#include "eval/network.h"

typedef struct model_head {
    float weights[LG_HIDDEN][LG_MAX_WIDTH];
    float bias[LG_HIDDEN];
    float output[LG_HIDDEN]; /* the last is the output's bias */
} model_head;

typedef struct model {
    model_head heads[LG_HEADS];
    float rows[(LG_CHESS_INPUTS + 1) *
               LG_MAX_WIDTH]; /* packed to the width in use; the biases last */
} model;

/* So that the first layer's sums fit 16 bits, and the later layers' weights their stated range. */
#define MODEL_MAX_ROW_WEIGHT 3.0F
#define MODEL_MAX_HEAD_WEIGHT ((float)LG_MAX_WEIGHT / (1 << LG_WEIGHT_SHIFT))

void model_randomise(model *weights, int width, bool plays_chess, lg_random *random);
void model_from_network(model *weights, const lg_network *network);
bool model_save(const model *weights, int width, bool plays_chess, const char *path,
                uint64_t *checksum, lg_error *error);
