/* Defines `const descent DESCENT`. Plain loops of constant length, for the compiler to vectorise.
 */
#pragma once

#include "eval/evaluator.h"
#include "eval/inputs.h"
#include "train/descent.h"

#include <math.h>
#include <string.h>

enum { LAST = LG_HIDDEN - 1 };

typedef struct {
    int count, head, prior;
    int active[LG_INPUTS + 1];
    _Alignas(64) float first[LG_MAX_WIDTH];
    float hidden[LG_HIDDEN];
} pass;

LG_INLINE float within(float value, float low, float high)
{
    value = value > low ? value : low;
    return value < high ? value : high;
}

LG_INLINE void list_inputs(pass *seen, const lg_position *position)
{
    lg_inputs inputs;
    lg_find_inputs(&inputs, position);
    uint64_t planes = 0;
    for (int plane = 0; plane < LG_PLANES; plane++)
        planes |= (uint64_t)(inputs.planes[plane] != 0) << plane;
    int count = 0;
    while (planes) {
        int plane = lg_first(planes);
        seen->active[count++] =
            lg_input_index(position->turn, plane, lg_first(inputs.planes[plane]));
        inputs.planes[plane] &= inputs.planes[plane] - 1;
        planes &= planes - (inputs.planes[plane] == 0);
    }
    seen->active[count++] = LG_INPUTS;
    seen->count = count;
    seen->head = inputs.head;
    seen->prior = inputs.prior;
}

typedef float floats __attribute__((vector_size(FLOAT_BYTES), may_alias, aligned(4)));
enum { LANES = FLOAT_BYTES / sizeof(float) };

LG_INLINE float dot(const float *a, const float *b, int width)
{
    floats sums = {0};
    for (int i = 0; i < width / LANES; i++)
        sums += ((const floats *)a)[i] * ((const floats *)b)[i];
    typedef float four __attribute__((vector_size(16)));
    four parts[LANES / 4], folded = {0};
    memcpy(parts, &sums, sizeof sums);
    for (int i = 0; i < LANES / 4; i++)
        folded += parts[i];
    return (folded[0] + folded[2]) + (folded[1] + folded[3]);
}

/* to += from * factor */
LG_INLINE void add_scaled(void *restrict to, const void *restrict from, float factor, int width)
{
    for (int i = 0; i < width / LANES; i++)
        ((floats *)to)[i] += ((const floats *)from)[i] * factor;
}

LG_INLINE float forward(pass *seen, const model *weights, int width)
{
    floats sums[LG_MAX_WIDTH / LANES];
    for (int i = 0; i < width / LANES; i++)
        sums[i] = (floats){0};
    for (int i = 0; i < seen->count; i++)
        add_scaled(sums, weights->rows + (ptrdiff_t)seen->active[i] * width, 1, width);
    for (int i = 0; i < width / LANES; i++)
        ((floats *)seen->first)[i] = sums[i];
    for (int i = 0; i < width; i++)
        seen->first[i] = within(seen->first[i], 0, 1);

    const model_head *head = &weights->heads[seen->head];
    for (int unit = 0; unit < LG_HIDDEN; unit++)
        seen->hidden[unit] = head->bias[unit] + dot(head->weights[unit], seen->first, width);
    float logit = (float)seen->prior / LG_EVAL_PER_LOGIT + seen->hidden[LAST] + head->output[LAST];
    for (int unit = 0; unit < LAST; unit++) {
        seen->hidden[unit] = within(seen->hidden[unit], 0, 1);
        logit += seen->hidden[unit] * head->output[unit];
    }
    return logit;
}

LG_INLINE void backward(const pass *seen, const model *weights, int width, float slope,
                        model *gradient)
{
    const model_head *head = &weights->heads[seen->head];
    model_head *change = &gradient->heads[seen->head];
    _Alignas(64) float slopes[LG_MAX_WIDTH];
    memset(slopes, 0, (size_t)width * sizeof(float));
    for (int unit = 0; unit < LG_HIDDEN; unit++) {
        float value = seen->hidden[unit], open = (float)((value > 0) & (value < 1));
        float unit_slope = unit == LAST ? slope : slope * head->output[unit] * open;
        change->output[unit] += unit == LAST ? slope : slope * value;
        change->bias[unit] += unit_slope;
        add_scaled(change->weights[unit], seen->first, unit_slope, width);
        add_scaled(slopes, head->weights[unit], unit_slope, width);
    }
    for (int i = 0; i < width; i++)
        slopes[i] *= (float)((seen->first[i] > 0) & (seen->first[i] < 1));
    for (int i = 0; i < seen->count; i++)
        add_scaled(gradient->rows + (ptrdiff_t)seen->active[i] * width, slopes, 1, width);
}

/* At odds a game goes on where the share of the point is all but nothing: match the score there. */
LG_INLINE float slope_when_lopsided(const sample *labelled, float logit)
{
    const float weight = 0.03F, farthest = 8;
    if (!labelled->is_chess)
        return 0;
    float searched =
        logf(((float)labelled->searched + 1) / ((float)(SAMPLE_CERTAIN - labelled->searched) + 1));
    return fabsf(searched) < farthest ? weight * within(logit - searched, -1, 1) : 0;
}

LG_INLINE double learn_at(descent_batch *batch, int width, model *gradient)
{
    double loss = 0;
    for (size_t i = 0; i < batch->count; i++) {
        const sample *labelled = &batch->samples[i];
        lg_position position = sample_position(labelled, lg_random_next(&batch->mirrors) & 1);
        pass seen;
        list_inputs(&seen, &position);
        float logit = forward(&seen, batch->weights, width), guess = 1 / (1 + expf(-logit));
        float target = ((float)labelled->searched * (1 - batch->outlook_share) +
                        (float)labelled->outlook * batch->outlook_share) /
                       SAMPLE_CERTAIN;
        loss += (guess - target) * (guess - target);
        /* Half cross-entropy, and half squared error, which attends to close positions. */
        float slope = (guess - target) * (0.5F + 2 * guess * (1 - guess)) +
                      slope_when_lopsided(labelled, logit);
        if (gradient)
            backward(&seen, batch->weights, width, slope, gradient);
    }
    return loss;
}

static double learn(descent_batch batch, model *gradient)
{
    switch (batch.width) {
    case 64: return learn_at(&batch, 64, gradient);
    case 128: return learn_at(&batch, 128, gradient);
    default: return learn_at(&batch, 256, gradient);
    }
}

static void take_step(const descent_step *step)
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

const descent DESCENT = {learn, take_step};
