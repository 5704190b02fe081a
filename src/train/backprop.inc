/* Defines `const backprop BACKPROP`, for the including file's instruction set. */
#include "nnue/vector.h"
#include "train/backprop.h"

#include <math.h>
#include <string.h>

/* What a forward pass leaves for the backward one. */
typedef struct {
    _Alignas(64) float sums[2][LG_NNUE_MAX_WIDTH]; /* by view, clipped */
    float activations[LG_NNUE_MAX_WIDTH], hidden[LG_NNUE_MAX_HIDDEN];
    float skipped;
} pass;

typedef struct {
    lg_nnue_shape shape;
    size_t at[LG_ROWS + 1]; /* where the tensors in use start */
    const float *weights;
    float *gradient;
} network;

/* The kernels divide a product of two activations by 256, where 1 is 255. */
static const float product_scale = 255 / 256.0F;

LG_INLINE float within(float value, float low, float high)
{
    value = value > low ? value : low;
    return value < high ? value : high;
}

LG_INLINE float dot(const float *a, const float *b, int count)
{
    floats sums = {0};
    for (int i = 0; i < count / FLOAT_LANES; i++)
        sums += ((const floats *)a)[i] * ((const floats *)b)[i];
    typedef float four __attribute__((vector_size(16)));
    four parts[FLOAT_LANES / 4], folded = {0};
    memcpy(parts, &sums, sizeof sums);
    for (int i = 0; i < FLOAT_LANES / 4; i++)
        folded += parts[i];
    return (folded[0] + folded[2]) + (folded[1] + folded[3]);
}

/* to += from * factor */
LG_INLINE void add_scaled(void *restrict to, const void *restrict from, float factor, int count)
{
    for (int i = 0; i < count / FLOAT_LANES; i++)
        ((floats *)to)[i] += ((const floats *)from)[i] * factor;
}

LG_INLINE const float *biases_of(const network *net)
{
    return net->weights + net->at[LG_ROWS] + net->shape.inputs * net->shape.width;
}

LG_INLINE void accumulate(float *sums, const float *start, const network *net,
                          const uint16_t *inputs, int count)
{
    const int width = net->shape.width;
    floats total[LG_NNUE_MAX_WIDTH / FLOAT_LANES];
    for (int i = 0; i < width / FLOAT_LANES; i++)
        total[i] = ((const floats *)start)[i];
    for (int i = 0; i < count; i++)
        add_scaled(total, net->weights + net->at[LG_ROWS] + inputs[i] * width, 1, width);
    for (int i = 0; i < width / FLOAT_LANES; i++)
        ((floats *)sums)[i] = total[i];
}

/* From the sums to what the outputs read. */
LG_INLINE void forward(pass *self, const network *net)
{
    const lg_nnue_shape shape = net->shape;
    for (int view = 0; view < shape.views; view++) {
        float *sums = self->sums[view];
        for (int i = 0; i < shape.width; i++)
            sums[i] = within(sums[i], 0, 1);
        if (shape.views == 1)
            memcpy(self->activations, sums, shape.width * sizeof *sums);
        else
            for (int i = 0, half = shape.width / 2; i < half; i++)
                self->activations[view * half + i] = sums[i] * sums[half + i] * product_scale;
    }
    for (int unit = 0; unit < shape.hidden; unit++)
        self->hidden[unit] =
            net->weights[net->at[LG_HIDDEN_BIASES] + unit] +
            dot(net->weights + net->at[LG_HIDDEN_WEIGHTS] + unit * LG_NNUE_MAX_WIDTH,
                self->activations, shape.width);
    self->skipped = shape.has_skip ? self->hidden[shape.hidden - 1] : 0;
    for (int unit = 0; unit < shape.hidden; unit++)
        self->hidden[unit] = within(self->hidden[unit], 0, (float)shape.hidden_top);
    if (shape.has_skip)
        self->hidden[shape.hidden - 1] = 1;
}

LG_INLINE float logit_of(const pass *self, const network *net, int output)
{
    int fan_in = lg_nnue_fan_in(net->shape);
    return (net->shape.has_skip ? self->skipped
                                : net->weights[net->at[LG_OUTPUT_BIASES] + output]) +
           dot(net->weights + net->at[LG_OUTPUT_WEIGHTS] + output * fan_in,
               net->shape.hidden ? self->hidden : self->activations, fan_in);
}

/* From the loss's slopes at these outputs to its slopes by each view's sums. */
LG_INLINE void backward(float by_sum[2][LG_NNUE_MAX_WIDTH], const pass *self, const network *net,
                        const uint16_t *outputs, const float *slopes, int count)
{
    const lg_nnue_shape shape = net->shape;
    const size_t *at = net->at;
    const float *weights = net->weights;
    float *gradient = net->gradient, by_skip = 0;
    _Alignas(64) float by_activation[LG_NNUE_MAX_WIDTH], by_unit[LG_NNUE_MAX_HIDDEN] = {0};
    memset(by_activation, 0, shape.width * sizeof(float));
    for (int i = 0, fan_in = lg_nnue_fan_in(shape); i < count; i++) {
        size_t row = at[LG_OUTPUT_WEIGHTS] + outputs[i] * fan_in;
        float slope = slopes[i];
        add_scaled(gradient + row, shape.hidden ? self->hidden : self->activations, slope, fan_in);
        add_scaled(shape.hidden ? by_unit : by_activation, weights + row, slope, fan_in);
        *(shape.has_skip ? &by_skip : &gradient[at[LG_OUTPUT_BIASES] + outputs[i]]) += slope;
    }
    for (int unit = 0; unit < shape.hidden; unit++)
        by_unit[unit] *=
            (float)((self->hidden[unit] > 0) & (self->hidden[unit] < (float)shape.hidden_top));
    if (shape.has_skip)
        by_unit[shape.hidden - 1] = by_skip;
    for (int unit = 0; unit < shape.hidden; unit++) {
        size_t row = at[LG_HIDDEN_WEIGHTS] + unit * LG_NNUE_MAX_WIDTH;
        gradient[at[LG_HIDDEN_BIASES] + unit] += by_unit[unit];
        add_scaled(gradient + row, self->activations, by_unit[unit], shape.width);
        add_scaled(by_activation, weights + row, by_unit[unit], shape.width);
    }
    for (int view = 0; view < shape.views; view++) {
        const float *sums = self->sums[view];
        if (shape.views == 1)
            memcpy(by_sum[view], by_activation, shape.width * sizeof(float));
        else
            for (int i = 0, half = shape.width / 2; i < half; i++) {
                by_sum[view][i] = by_activation[view * half + i] * sums[half + i] * product_scale;
                by_sum[view][half + i] = by_activation[view * half + i] * sums[i] * product_scale;
            }
        for (int i = 0; i < shape.width; i++)
            by_sum[view][i] *= (float)((sums[i] > 0) & (sums[i] < 1));
    }
}

LG_INLINE void blame_rows(const network *net, const float *by_sum, const uint16_t *inputs,
                          int count)
{
    const int width = net->shape.width;
    for (int i = 0; i < count; i++)
        add_scaled(net->gradient + net->at[LG_ROWS] + inputs[i] * width, by_sum, 1, width);
}

LG_INLINE void blame_position(const network *net, const float *by_sum, const example *seen,
                              int view)
{
    blame_rows(net, by_sum, seen->features.inputs[view], seen->features.count);
    blame_rows(net, by_sum, &(uint16_t){(uint16_t)net->shape.inputs}, 1);
}

LG_INLINE float learn_outputs(const network *net, const objective *goal, const void *data,
                              size_t index, example *seen)
{
    pass only;
    _Alignas(64) float by_sum[2][LG_NNUE_MAX_WIDTH];
    for (int view = 0; view < net->shape.views; view++)
        accumulate(only.sums[view], biases_of(net), net, seen->features.inputs[view],
                   seen->features.count);
    forward(&only, net);
    for (int i = 0; i < seen->count; i++)
        seen->logits[i] = seen->features.prior + logit_of(&only, net, seen->outputs[i]);
    float error = goal->judge(data, index, seen);
    if (!net->gradient)
        return error;
    backward(by_sum, &only, net, seen->outputs, seen->slopes, seen->count);
    for (int view = 0; view < net->shape.views; view++)
        blame_position(net, by_sum[view], seen, view);
    return error;
}

/* The position's rows are summed, and blamed, once for all of its choices. */
LG_INLINE float learn_choices(const network *net, const objective *goal, const void *data,
                              size_t index, example *seen)
{
    pass passes[LG_MAX_MOVES];
    _Alignas(64) float shared[LG_NNUE_MAX_WIDTH], by_sum[2][LG_NNUE_MAX_WIDTH];
    accumulate(shared, biases_of(net), net, seen->features.inputs[0], seen->features.count);
    for (int i = 0; i < seen->count; i++) {
        const lg_nnue_choice *choice = &seen->choices[i];
        accumulate(passes[i].sums[0], shared, net, choice->inputs, choice->count);
        forward(&passes[i], net);
        seen->logits[i] = logit_of(&passes[i], net, choice->output);
    }
    float error = goal->judge(data, index, seen);
    if (!net->gradient)
        return error;
    memset(shared, 0, sizeof shared);
    for (int i = 0; i < seen->count; i++) {
        const lg_nnue_choice *choice = &seen->choices[i];
        if (seen->slopes[i] == 0)
            continue;
        backward(by_sum, &passes[i], net, &choice->output, &seen->slopes[i], 1);
        blame_rows(net, by_sum[0], choice->inputs, choice->count);
        add_scaled(shared, by_sum[0], 1, net->shape.width);
    }
    blame_position(net, shared, seen, 0);
    return error;
}

LG_INLINE double learn_at(int width, const objective *goal, batch items, lg_random mirrors,
                          const float *weights, float *gradient)
{
    network net = {goal->shape, .weights = weights};
    net.shape.width = width;
    net.gradient = gradient;
    double error = 0;
    for (size_t index = items.first; index < items.first + items.count; index++) {
        example seen;
        goal->describe(items.data, index, lg_random_next(&mirrors) & 1, &seen);
        for (lg_nnue_part part = 0; part <= LG_ROWS; part++)
            net.at[part] = lg_nnue_tensor_of(net.shape, seen.features.head, part).first;
        error += goal->has_choices ? learn_choices(&net, goal, items.data, index, &seen)
                                   : learn_outputs(&net, goal, items.data, index, &seen);
    }
    return error;
}

static double learn(const objective *goal, batch items, lg_random mirrors, const float *weights,
                    float *gradient)
{
    return LG_AT_WIDTH(learn_at, goal->shape.width, goal, items, mirrors, weights, gradient);
}

static void take_step(const adam_step *step)
{
    float *restrict weights = step->weights, *restrict gradient = step->gradient;
    float *restrict mean = step->mean, *restrict variance = step->variance;
    float rate = step->rate, keep = 1 - rate * step->decay, limit = step->limit;
    for (size_t i = 0, count = step->count; i < count; i++) {
        /* The tiny term keeps an idle weight's moments out of the slow subnormal range. */
        float slope = gradient[i] + 1e-15F;
        gradient[i] = 0;
        mean[i] += 0.1F * (slope - mean[i]);
        variance[i] += 0.002F * (slope * slope - variance[i]);
        weights[i] = within(weights[i] * keep - rate * mean[i] / (sqrtf(variance[i]) + 1e-3F),
                            -limit, limit);
    }
}

const backprop BACKPROP = {learn, take_step};
