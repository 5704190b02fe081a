/* Defines `const descent DESCENT`. Plain loops of constant length, for the compiler to vectorise.
 */
#pragma once

#include "eval/antichess_inputs.h"
#include "eval/chess_changes.h"
#include "eval/evaluator.h"
#include "train/descent.h"

#include <math.h>
#include <string.h>

enum { LAST = LG_HIDDEN - 1 };

/* The position as one side sees it. In antichess only the side to move looks. */
typedef struct {
    _Alignas(64) float sums[LG_MAX_WIDTH]; /* activated */
    int rows[LG_CHESS_INPUTS + 1];
} view;

typedef struct {
    view views[2];
    _Alignas(64) float first[LG_MAX_WIDTH]; /* what the head reads */
    float hidden[LG_HIDDEN];
    bool is_chess;
    int count, head, prior;
} pass;

/* The kernels divide a product of two activations by 256, not by LG_ACTIVATION_ONE. */
static const float product_scale = LG_ACTIVATION_ONE / 256.0F;

LG_INLINE float within(float value, float low, float high)
{
    value = value > low ? value : low;
    return value < high ? value : high;
}

static void look_at_antichess(pass *seen, const lg_position *position)
{
    static const lg_bitboard none[LG_ANTICHESS_PLANES];
    lg_antichess_inputs inputs;
    find_antichess_inputs(&inputs, position);
    lg_bitboard bits[LG_ANTICHESS_PLANES];
    int count = 0, *rows = seen->views[0].rows;
    for (uint64_t left = lg_find_changes(bits, inputs.planes, none, LG_ANTICHESS_PLANES); left;) {
        int plane = lg_first(left);
        rows[count++] = antichess_input_index(position->turn, plane, lg_take_bit(bits, &left));
    }
    rows[count++] = LG_ANTICHESS_INPUTS;
    seen->count = count;
    seen->head = inputs.head;
    seen->prior = 0;
}

static void look_at_chess(pass *seen, const lg_position *position)
{
    lg_chess_inputs inputs;
    find_chess_inputs(&inputs, position);
    chess_changes active;
    list_chess_inputs(&active, &inputs);
    for (int side = LG_WHITE; side <= LG_BLACK; side++) {
        int *rows = seen->views[side != position->turn].rows;
        for (int i = 0; i < active.count; i++)
            rows[i] = active.list[i].rows[side];
        rows[active.count] = LG_CHESS_INPUTS;
    }
    seen->count = active.count + 1;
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

LG_INLINE void sum_rows(view *seen, int count, const model *weights, int width)
{
    floats sums[LG_MAX_WIDTH / LANES];
    for (int i = 0; i < width / LANES; i++)
        sums[i] = (floats){0};
    for (int i = 0; i < count; i++)
        add_scaled(sums, weights->rows + (ptrdiff_t)seen->rows[i] * width, 1, width);
    for (int i = 0; i < width / LANES; i++)
        ((floats *)seen->sums)[i] = sums[i];
    for (int i = 0; i < width; i++)
        seen->sums[i] = within(seen->sums[i], 0, 1);
}

LG_INLINE void run_first_layer(pass *seen, const model *weights, int width)
{
    for (int side = 0, half = width / 2; side <= seen->is_chess; side++) {
        const float *sums = seen->views[side].sums;
        sum_rows(&seen->views[side], seen->count, weights, width);
        if (!seen->is_chess)
            memcpy(seen->first, sums, (size_t)width * sizeof *sums);
        else
            for (int i = 0; i < half; i++)
                seen->first[side * half + i] = sums[i] * sums[half + i] * product_scale;
    }
}

/* `slopes` are the loss's, by each number that the head reads. */
LG_INLINE void blame_first_layer(const pass *seen, const float *slopes, int width, model *gradient)
{
    for (int side = 0, half = width / 2; side <= seen->is_chess; side++) {
        const view *from = &seen->views[side];
        _Alignas(64) float by_sum[LG_MAX_WIDTH];
        if (!seen->is_chess)
            memcpy(by_sum, slopes, (size_t)width * sizeof *slopes);
        else
            for (int i = 0; i < half; i++) {
                by_sum[i] = slopes[side * half + i] * from->sums[half + i] * product_scale;
                by_sum[half + i] = slopes[side * half + i] * from->sums[i] * product_scale;
            }
        for (int i = 0; i < width; i++)
            by_sum[i] *= (float)((from->sums[i] > 0) & (from->sums[i] < 1));
        for (int i = 0; i < seen->count; i++)
            add_scaled(gradient->rows + (ptrdiff_t)from->rows[i] * width, by_sum, 1, width);
    }
}

LG_INLINE float forward(pass *seen, const model *weights, int width)
{
    run_first_layer(seen, weights, width);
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
    blame_first_layer(seen, slopes, width, gradient);
}

/* At odds a game goes on where the share of the point is all but nothing: match the score there. */
LG_INLINE float slope_when_lopsided(const sample *labelled, float logit)
{
    const float weight = 0.05F, farthest = 8;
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
        seen.is_chess = labelled->is_chess;
        (seen.is_chess ? look_at_chess : look_at_antichess)(&seen, &position);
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
