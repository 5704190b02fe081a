#include "train/model.h"

#include "base/error.h"

#include <math.h>
#include <stdlib.h>

static const float row_scale = LG_ACTIVATION_ONE, weight_scale = 1 << LG_WEIGHT_SHIFT;

static float spread(lg_random *random, double reach)
{
    return (float)((2 * lg_random_unit(random) - 1) * reach);
}

void model_randomise(model *weights, int width, bool plays_chess, lg_random *random)
{
    int inputs = lg_input_count(plays_chess);
    /* A chess network multiplies its sums in pairs, so they must start well above nothing. */
    float bias = plays_chess ? 0.5F : 0.2F;
    for (int i = 0; i < (inputs + 1) * width; i++)
        weights->rows[i] = i < inputs * width ? spread(random, 0.04) : bias;
    /* The heads start alike, so that they ask the first layer for the same things. */
    model_head head = {0};
    for (int unit = 0; unit < LG_HIDDEN; unit++) {
        for (int i = 0; i < width; i++)
            head.weights[unit][i] = spread(random, 1.5 / sqrt(width));
        head.bias[unit] = 0.3F;
        head.output[unit] = unit % 2 ? -0.7F : 0.7F;
    }
    for (int i = 0; i < LG_HEADS; i++)
        weights->heads[i] = head;
}

void model_from_network(model *weights, const lg_network *network)
{
    for (int i = 0; i < (lg_input_count(network->plays_chess) + 1) * network->width; i++)
        weights->rows[i] = (float)network->rows[i] / row_scale;
    for (int index = 0; index < LG_HEADS; index++) {
        const lg_head *from = &network->heads[index];
        model_head *to = &weights->heads[index];
        for (int unit = 0; unit < LG_HIDDEN; unit++) {
            for (int i = 0; i < LG_MAX_WIDTH; i++)
                to->weights[unit][i] = (float)from->weights[i / 2][unit][i % 2] / weight_scale;
            to->bias[unit] = (float)from->bias[unit] / (row_scale * weight_scale);
            to->output[unit] = (float)from->output[unit] / weight_scale;
        }
    }
}

static void quantise_head(lg_head *to, const model_head *from)
{
    for (int unit = 0; unit < LG_HIDDEN; unit++) {
        for (int i = 0; i < LG_MAX_WIDTH; i++)
            to->weights[i / 2][unit][i % 2] =
                (int16_t)lroundf(from->weights[unit][i] * weight_scale);
        to->bias[unit] = (int32_t)lroundf(from->bias[unit] * row_scale * weight_scale);
        to->output[unit] = (int32_t)lroundf(from->output[unit] * weight_scale);
    }
}

bool model_save(const model *weights, int width, bool plays_chess, const char *path,
                uint64_t *checksum, lg_error *error)
{
    int count = (lg_input_count(plays_chess) + 1) * width;
    int16_t *rows = malloc((size_t)count * sizeof *rows);
    if (!rows)
        return lg_fail_memory(error);
    for (int i = 0; i < count; i++)
        rows[i] = (int16_t)lroundf(weights->rows[i] * row_scale);
    lg_head heads[LG_HEADS];
    for (int i = 0; i < LG_HEADS; i++)
        quantise_head(&heads[i], &weights->heads[i]);
    bool saved = lg_network_save(&(lg_network){width, heads, rows, NULL, plays_chess}, path,
                                 checksum, error);
    free(rows);
    return saved;
}
