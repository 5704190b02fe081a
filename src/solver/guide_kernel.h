/* Defines the function LG_GUESS for the including file's instruction set. */
#pragma once

#include "solver/guide_features.h"

#include <assert.h>

#if defined(__AVX512BW__)
#include <immintrin.h>
#define VECTOR_BYTES 64
#elif defined(__AVX2__)
#include <immintrin.h>
#define VECTOR_BYTES 32
#elif defined(__SSE2__)
#include <emmintrin.h>
#define VECTOR_BYTES 16
#else
#include <arm_neon.h>
#define VECTOR_BYTES 16
#endif

typedef int16_t shorts __attribute__((vector_size(VECTOR_BYTES), may_alias));
typedef int32_t ints __attribute__((vector_size(VECTOR_BYTES), may_alias));
typedef int32_t short_pair __attribute__((may_alias));

/* Sums wrap, so that no file's weights can overflow them. */
typedef uint16_t short_sums __attribute__((vector_size(VECTOR_BYTES), may_alias));
typedef uint32_t int_sums __attribute__((vector_size(VECTOR_BYTES), may_alias));

enum {
    SUM_VECTORS = LG_GUIDE_WIDTH * 2 / VECTOR_BYTES,
    NEURON_VECTORS = LG_GUIDE_NEURONS * 4 / VECTOR_BYTES,
    NEURON_TOP = LG_GUIDE_NEURON_TOP * LG_GUIDE_SUM_SCALE,
    CHAINS = VECTOR_BYTES / 16, /* of additions, so that none waits for the one before */
};

/* Checking each access of the layers would be most of a test's time. Only `features` can stray. */
#define UNSANITIZED __attribute__((no_sanitize("address", "undefined")))

/* Multiplies lane by lane, and adds neighbours. */
LG_INLINE int_sums multiply_pairs(shorts a, shorts b)
{
#if defined(__AVX512BW__)
    return (int_sums)_mm512_madd_epi16((__m512i)a, (__m512i)b);
#elif defined(__AVX2__)
    return (int_sums)_mm256_madd_epi16((__m256i)a, (__m256i)b);
#elif defined(__SSE2__)
    return (int_sums)_mm_madd_epi16((__m128i)a, (__m128i)b);
#else
    int16x8_t x = (int16x8_t)a, y = (int16x8_t)b;
    return (int_sums)vpaddq_s32(vmull_s16(vget_low_s16(x), vget_low_s16(y)), vmull_high_s16(x, y));
#endif
}

static UNSANITIZED void first_layer(const lg_guide *guide, const uint16_t *features, int count,
                                    shorts output[SUM_VECTORS])
{
    short_sums sums[SUM_VECTORS] = {0};
    for (int i = 0; i < count; i++) {
        assert(features[i] < LG_GUIDE_INPUTS);
#pragma GCC unroll 16
        for (int v = 0; v < SUM_VECTORS; v++)
            sums[v] += ((const short_sums *)guide->rows[features[i]])[v];
    }
    for (int v = 0; v < SUM_VECTORS; v++) {
        shorts sum = (shorts)sums[v], over = sum > LG_GUIDE_SUM_SCALE;
        output[v] = (sum & (sum > 0) & ~over) | (over & LG_GUIDE_SUM_SCALE);
    }
}

static UNSANITIZED void second_layer(const lg_guide *guide, const shorts *input,
                                     ints output[NEURON_VECTORS])
{
    int_sums sums[CHAINS][NEURON_VECTORS] = {0};
#pragma GCC unroll 1
    for (int first = 0; first < LG_GUIDE_WIDTH / 2; first += CHAINS) {
#pragma GCC unroll 8
        for (int i = 0; i < CHAINS * NEURON_VECTORS; i++) {
            int chain = i / NEURON_VECTORS, v = i % NEURON_VECTORS;
            shorts pair = (shorts)((ints){0} + ((const short_pair *)input)[first + chain]);
            sums[chain][v] +=
                multiply_pairs(pair, ((const shorts *)guide->weights[first + chain])[v]);
        }
    }
    for (int v = 0; v < NEURON_VECTORS; v++) {
        int_sums total = ((const int_sums *)guide->biases)[v];
        for (int chain = 0; chain < CHAINS; chain++)
            total += sums[chain][v];
        ints sum = ((ints)total & ((ints)total > 0)) / LG_GUIDE_WEIGHT_SCALE;
        ints over = sum > NEURON_TOP;
        output[v] = (sum & ~over) | (over & NEURON_TOP);
    }
}

/* A power of 1 + e^-logit. A cost's code is nearly its logarithm, which is near enough. */
LG_INLINE lg_cost cost_of_logit(float logit)
{
    enum { OCTAVES = 12 };
    int code = lg_clamp((int)(logit * (-1.442695f * LG_COST_OCTAVE)), -OCTAVES * LG_COST_OCTAVE,
                        9 * LG_COST_OCTAVE);
    float odds = lg_cost_number(code + OCTAVES * LG_COST_OCTAVE) / (1 << OCTAVES);
    return (lg_cost)(lg_cost_of(1 + odds) * LG_GUIDE_ROOT * LG_GUIDE_TRUST / 100);
}

void LG_GUESS(const lg_guide *guide, const lg_position *position, int move_count, lg_cost cost[2])
{
    uint16_t features[LG_MAX_GUIDE_FEATURES];
    shorts sums[SUM_VECTORS];
    ints neurons[NEURON_VECTORS];
    first_layer(guide, features, lg_guide_features(position, move_count, features), sums);
    second_layer(guide, sums, neurons);
    for (int side = 0; side < 2; side++) {
        int32_t sum = 0;
        for (int i = 0; i < LG_GUIDE_NEURONS; i++)
            sum += ((const short_pair *)neurons)[i] * guide->output_weights[side][i];
        float logit = (float)sum / (LG_GUIDE_SUM_SCALE * LG_GUIDE_WEIGHT_SCALE);
        cost[position->turn ^ side] = cost_of_logit(logit + guide->output_biases[side]);
    }
}
