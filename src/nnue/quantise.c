/* Between a network's integers and the floats that it is trained in. */
#include "nnue/nnue.h"

#include <math.h>

static float scale_of(lg_nnue_shape shape, lg_nnue_part part)
{
    switch (part) {
    case LG_HIDDEN_BIASES: return (float)(shape.one * shape.weight_one);
    case LG_OUTPUT_BIASES: return 1;
    case LG_ROWS: return (float)shape.one;
    default: return (float)shape.weight_one;
    }
}

/* Where the file has a tensor's `index`th float. */
static size_t stored_index(lg_nnue_shape shape, lg_nnue_part part, size_t index)
{
    size_t unit = index / LG_NNUE_MAX_WIDTH, input = index % LG_NNUE_MAX_WIDTH;
    return part == LG_HIDDEN_WEIGHTS ? (input / 2 * shape.hidden + unit) * 2 + input % 2 : index;
}

static void put(void *tensor, lg_nnue_part part, size_t index, float value)
{
    if (part == LG_OUTPUT_BIASES)
        ((float *)tensor)[index] = value;
    else if (part == LG_HIDDEN_WEIGHTS || part == LG_ROWS)
        ((int16_t *)tensor)[index] = (int16_t)lroundf(value);
    else
        ((int32_t *)tensor)[index] = (int32_t)lroundf(value);
}

static float get(const void *tensor, lg_nnue_part part, size_t index)
{
    if (part == LG_OUTPUT_BIASES)
        return ((const float *)tensor)[index];
    if (part == LG_HIDDEN_WEIGHTS || part == LG_ROWS)
        return ((const int16_t *)tensor)[index];
    return (float)((const int32_t *)tensor)[index];
}

/* Stores `from` or loads `to`, of which either may be NULL. */
static bool convert(const lg_nnue *network, lg_nnue_shape shape, const float *from, float *to)
{
    bool in_range = true;
    for (lg_nnue_part part = 0; part <= LG_ROWS; part++)
        for (int head = 0; head < (part == LG_ROWS ? 1 : shape.heads); head++) {
            lg_nnue_tensor tensor = lg_nnue_tensor_of(shape, head, part);
            void *stored = lg_nnue_at(network, shape, head, part);
            float scale = scale_of(shape, part);
            for (size_t i = 0; i < tensor.count; i++) {
                size_t index = stored_index(shape, part, i);
                if (from)
                    put(stored, part, index, from[tensor.first + i] * scale);
                if (to)
                    to[tensor.first + i] = get(stored, part, index) / scale;
                in_range &= fabsf(get(stored, part, index)) <= LG_NNUE_MAX_WEIGHT * scale;
            }
        }
    return in_range;
}

void lg_nnue_quantise(lg_nnue *network, lg_nnue_shape shape, const float *weights)
{
    convert(network, shape, weights, NULL);
}

bool lg_nnue_dequantise(const lg_nnue *network, lg_nnue_shape shape, float *weights)
{
    return convert(network, shape, NULL, weights);
}
