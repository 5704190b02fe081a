/*
 * The network's arithmetic, written once. The including file names the function, as LG_KERNEL, and
 * first defines for its instruction set:
 *
 *   shorts, longs             vectors of LANES int16_t and of LANES / 2 int32_t
 *   add_signed(a, b, sign)    a + b * sign, wrapping
 *   activate(a)               each lane clamped to 0..LG_ACTIVATION_ONE
 *   add_products(a, pair, w)  a + pair[0] * even lanes of w + pair[1] * odd lanes of w
 *
 * It is all integers, so every kernel gives the same numbers.
 */
#pragma once

#include "eval/evaluator.h"
#include "eval/inputs.h"

#include <string.h>

enum { HIDDEN_VECTORS = LG_HIDDEN * 2 / LANES, CHAINS = 4 };

LG_INLINE void update_first_layer(lg_evaluator *evaluator, const lg_inputs *inputs, lg_color turn,
                                  int width, int16_t *activations)
{
    lg_bitboard changes[LG_PLANES];
    uint64_t changed_planes = 0;
    for (int plane = 0; plane < LG_PLANES; plane++) {
        changes[plane] = inputs->planes[plane] ^ evaluator->planes[turn][plane];
        changed_planes |= (uint64_t)(changes[plane] != 0) << plane;
    }
    memcpy(evaluator->planes[turn], inputs->planes, sizeof inputs->planes);

    shorts sums[LG_MAX_WIDTH / LANES], *kept = (shorts *)evaluator->sums[turn];
    for (int i = 0; i < width / LANES; i++)
        sums[i] = kept[i];
    /* One flat loop over all planes, so that only its end is mispredicted. */
    while (changed_planes) {
        int plane = lg_first(changed_planes), bit = lg_first(changes[plane]);
        changes[plane] &= changes[plane] - 1;
        changed_planes &= changed_planes - (changes[plane] == 0);
        int16_t sign = (int16_t)(2 * lg_has(inputs->planes[plane], bit) - 1);
        const shorts *row = (const shorts *)(evaluator->network.rows +
                                             (ptrdiff_t)lg_input_index(turn, plane, bit) * width);
        for (int i = 0; i < width / LANES; i++)
            sums[i] = add_signed(sums[i], row[i], sign);
    }
    for (int i = 0; i < width / LANES; i++) {
        kept[i] = sums[i];
        ((shorts *)activations)[i] = activate(sums[i]);
    }
}

LG_INLINE int run_head(const lg_head *head, int width, const int16_t *activations)
{
    /* Several running sums, so that no addition waits for the one before. */
    longs chains[CHAINS][HIDDEN_VECTORS];
    memset(chains, 0, sizeof chains);
    for (ptrdiff_t pair = 0; pair < width / 2; pair += CHAINS)
        for (int chain = 0; chain < CHAINS; chain++)
            for (int i = 0; i < HIDDEN_VECTORS; i++)
                chains[chain][i] = add_products(chains[chain][i], activations + 2 * (pair + chain),
                                                ((const shorts *)head->weights[pair + chain])[i]);
    int32_t parts[CHAINS][LG_HIDDEN], hidden[LG_HIDDEN];
    memcpy(parts, chains, sizeof parts);
    for (int unit = 0; unit < LG_HIDDEN; unit++)
        hidden[unit] =
            head->bias[unit] + parts[0][unit] + parts[1][unit] + parts[2][unit] + parts[3][unit];

    const int one = LG_ACTIVATION_ONE << LG_WEIGHT_SHIFT, last = LG_HIDDEN - 1;
    int64_t logit =
        (int64_t)hidden[last] * (1 << LG_WEIGHT_SHIFT) + (int64_t)head->output[last] * one;
    for (int unit = 0; unit < last; unit++)
        logit += (int64_t)lg_clamp(hidden[unit], 0, one) * head->output[unit];
    return (int)(logit * LG_EVAL_PER_LOGIT / ((int64_t)one << LG_WEIGHT_SHIFT));
}

LG_INLINE int run_network(lg_evaluator *evaluator, const lg_inputs *inputs, lg_color turn,
                          int width)
{
    _Alignas(64) int16_t activations[LG_MAX_WIDTH];
    update_first_layer(evaluator, inputs, turn, width, activations);
    int correction = run_head(&evaluator->network.heads[inputs->head], width, activations);
    return lg_clamp(inputs->prior + correction, -LG_MAX_EVAL, LG_MAX_EVAL);
}

int LG_KERNEL(lg_evaluator *evaluator, const lg_position *position)
{
    lg_inputs inputs;
    lg_find_inputs(&inputs, position);
    switch (evaluator->network.width) {
    case 64: return run_network(evaluator, &inputs, position->turn, 64);
    case 128: return run_network(evaluator, &inputs, position->turn, 128);
    default: return run_network(evaluator, &inputs, position->turn, 256);
    }
}
