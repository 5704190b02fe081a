/* Defines `const backprop BACKPROP`, for the including file's instruction set. */
#include "nnue/vector.h"
#include "train/backprop.h"

#include <math.h>
#include <string.h>

/* What the forward pass leaves for the backward one. */
typedef struct {
    _Alignas(64) float sums[2][LG_NNUE_MAX_WIDTH]; /* by view, clipped */
    float activations[LG_NNUE_MAX_WIDTH], hidden[LG_NNUE_MAX_HIDDEN];
    size_t starts[LG_ROWS + 1]; /* of the tensors in use */
    example seen;
} pass;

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

LG_INLINE void run_accumulator(pass *self, lg_nnue_shape shape, const float *rows, int view)
{
    const lg_nnue_features *features = &self->seen.features;
    floats total[LG_NNUE_MAX_WIDTH / FLOAT_LANES];
    for (int i = 0; i < shape.width / FLOAT_LANES; i++)
        total[i] = ((const floats *)(rows + shape.inputs * shape.width))[i];
    for (int i = 0; i < features->count; i++)
        add_scaled(total, rows + features->inputs[view][i] * shape.width, 1, shape.width);
    float *sums = self->sums[view];
    for (int i = 0; i < shape.width / FLOAT_LANES; i++)
        ((floats *)sums)[i] = total[i];
    for (int i = 0; i < shape.width; i++)
        sums[i] = within(sums[i], 0, 1);
    if (shape.views == 1)
        memcpy(self->activations, sums, shape.width * sizeof *sums);
    else
        for (int i = 0, half = shape.width / 2; i < half; i++)
            self->activations[view * half + i] = sums[i] * sums[half + i] * product_scale;
}

LG_INLINE void forward(pass *self, lg_nnue_shape shape, const float *weights)
{
    const size_t *at = self->starts;
    for (int view = 0; view < shape.views; view++)
        run_accumulator(self, shape, weights + at[LG_ROWS], view);
    for (int unit = 0; unit < shape.hidden; unit++)
        self->hidden[unit] = weights[at[LG_HIDDEN_BIASES] + unit] +
                             dot(weights + at[LG_HIDDEN_WEIGHTS] + unit * LG_NNUE_MAX_WIDTH,
                                 self->activations, shape.width);
    float skipped = shape.has_skip ? self->hidden[shape.hidden - 1] : 0;
    for (int unit = 0; unit < shape.hidden; unit++)
        self->hidden[unit] = within(self->hidden[unit], 0, (float)shape.hidden_top);
    if (shape.has_skip)
        self->hidden[shape.hidden - 1] = 1;

    example *seen = &self->seen;
    for (int i = 0, fan_in = lg_nnue_fan_in(shape); i < seen->count; i++)
        seen->logits[i] =
            seen->features.prior +
            (shape.has_skip ? skipped : weights[at[LG_OUTPUT_BIASES] + seen->outputs[i]]) +
            dot(weights + at[LG_OUTPUT_WEIGHTS] + seen->outputs[i] * fan_in,
                shape.hidden ? self->hidden : self->activations, fan_in);
}

/* `slopes` are the loss's, by each activation. */
LG_INLINE void blame_accumulator(const pass *self, lg_nnue_shape shape, const float *slopes,
                                 float *rows, int view)
{
    const lg_nnue_features *features = &self->seen.features;
    const float *sums = self->sums[view];
    _Alignas(64) float by_sum[LG_NNUE_MAX_WIDTH];
    if (shape.views == 1)
        memcpy(by_sum, slopes, shape.width * sizeof *slopes);
    else
        for (int i = 0, half = shape.width / 2; i < half; i++) {
            by_sum[i] = slopes[view * half + i] * sums[half + i] * product_scale;
            by_sum[half + i] = slopes[view * half + i] * sums[i] * product_scale;
        }
    for (int i = 0; i < shape.width; i++)
        by_sum[i] *= (float)((sums[i] > 0) & (sums[i] < 1));
    for (int i = 0; i < features->count; i++)
        add_scaled(rows + features->inputs[view][i] * shape.width, by_sum, 1, shape.width);
    add_scaled(rows + shape.inputs * shape.width, by_sum, 1, shape.width);
}

LG_INLINE void backward(const pass *self, lg_nnue_shape shape, const float *weights,
                        float *gradient)
{
    const size_t *at = self->starts;
    const example *seen = &self->seen;
    _Alignas(64) float by_activation[LG_NNUE_MAX_WIDTH], by_unit[LG_NNUE_MAX_HIDDEN] = {0};
    memset(by_activation, 0, shape.width * sizeof(float));
    float by_skip = 0;
    for (int i = 0, fan_in = lg_nnue_fan_in(shape); i < seen->count; i++) {
        size_t row = at[LG_OUTPUT_WEIGHTS] + seen->outputs[i] * fan_in;
        float slope = seen->slopes[i];
        add_scaled(gradient + row, shape.hidden ? self->hidden : self->activations, slope, fan_in);
        add_scaled(shape.hidden ? by_unit : by_activation, weights + row, slope, fan_in);
        *(shape.has_skip ? &by_skip : &gradient[at[LG_OUTPUT_BIASES] + seen->outputs[i]]) += slope;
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
    for (int view = 0; view < shape.views; view++)
        blame_accumulator(self, shape, by_activation, gradient + at[LG_ROWS], view);
}

LG_INLINE double learn_at(int width, const objective *goal, batch items, lg_random mirrors,
                          const float *weights, float *gradient)
{
    lg_nnue_shape shape = goal->shape;
    shape.width = width;
    double error = 0;
    for (size_t index = items.first; index < items.first + items.count; index++) {
        pass self;
        goal->describe(items.data, index, lg_random_next(&mirrors) & 1, &self.seen);
        for (lg_nnue_part part = 0; part <= LG_ROWS; part++)
            self.starts[part] = lg_nnue_tensor_of(shape, self.seen.features.head, part).first;
        forward(&self, shape, weights);
        error += goal->judge(items.data, index, &self.seen);
        if (gradient)
            backward(&self, shape, weights, gradient);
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
