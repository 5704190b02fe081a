/*
 * The network's arithmetic, written once. The including file names the function, as LG_KERNEL, and
 * first defines for its instruction set:
 *
 *   shorts, longs             vectors of LANES int16_t and of LANES / 2 int32_t
 *   add_signed(a, b, sign)    a + b * sign, wrapping
 *   activate(a)               each lane clamped to 0..LG_ACTIVATION_ONE
 *   multiply(a, b)            a * b / 256, rounded, for activated lanes
 *   add_products(a, pair, w)  a + pair[0] * even lanes of w + pair[1] * odd lanes of w
 *
 * It is all integers, so every kernel gives the same numbers.
 */
#pragma once

#include "eval/antichess_inputs.h"
#include "eval/chess_changes.h"
#include "eval/evaluator.h"

#include <string.h>

enum { HIDDEN_VECTORS = LG_HIDDEN * 2 / LANES, CHAINS = 4 };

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

LG_INLINE void add_row(shorts *sums, const lg_network *network, int width, int input, int16_t sign)
{
    const shorts *row = (const shorts *)(network->rows + (ptrdiff_t)input * width);
    for (int i = 0; i < width / LANES; i++)
        sums[i] = add_signed(sums[i], row[i], sign);
}

LG_INLINE int judge_antichess(lg_evaluator *evaluator, const lg_antichess_inputs *inputs,
                              lg_color turn, int width)
{
    lg_antichess_layer *layer = &evaluator->by_turn[turn];
    lg_bitboard changes[LG_ANTICHESS_PLANES];
    uint64_t planes = lg_find_changes(changes, inputs->planes, layer->planes, LG_ANTICHESS_PLANES);
    memcpy(layer->planes, inputs->planes, sizeof inputs->planes);

    shorts sums[LG_MAX_WIDTH / LANES], *kept = (shorts *)layer->sums;
    for (int i = 0; i < width / LANES; i++)
        sums[i] = kept[i];
    while (planes) {
        int plane = lg_first(planes), bit = lg_take_bit(changes, &planes);
        add_row(sums, &evaluator->network, width, antichess_input_index(turn, plane, bit),
                (int16_t)(2 * lg_has(inputs->planes[plane], bit) - 1));
    }
    _Alignas(64) int16_t activations[LG_MAX_WIDTH];
    for (int i = 0; i < width / LANES; i++) {
        kept[i] = sums[i];
        ((shorts *)activations)[i] = activate(sums[i]);
    }
    return run_head(&evaluator->network.heads[inputs->head], width, activations);
}

/* Where a side's sums are kept. */
LG_INLINE shorts *sums_of(const lg_chess_layer *layer, lg_color side, int width)
{
    return (shorts *)(layer->sums + (ptrdiff_t)side * width);
}

LG_INLINE void update_view(shorts *restrict kept, const shorts *start, const lg_network *network,
                           int width, const chess_changes *changes, lg_color side)
{
    shorts sums[LG_MAX_WIDTH / LANES];
    for (int i = 0; i < width / LANES; i++)
        sums[i] = start[i];
    for (int i = 0; i < changes->count; i++)
        add_row(sums, network, width, changes->list[i].rows[side], changes->list[i].sign);
    for (int i = 0; i < width / LANES; i++)
        kept[i] = sums[i];
}

LG_INLINE int judge_chess(lg_evaluator *evaluator, const lg_position *position,
                          const lg_chess_layer *base, lg_chess_layer *layer, int width)
{
    const lg_network *network = &evaluator->network;
    chess_changes changes, afresh;
    list_chess_changes(&changes, &layer->inputs, base->inputs.planes, network->rows, width);
    _Alignas(64) int16_t activations[LG_MAX_WIDTH];
    for (int side = LG_WHITE; side <= LG_BLACK; side++) {
        shorts *sums = sums_of(layer, side, width);
        if (LG_LIKELY(layer->inputs.views[side] == base->inputs.views[side])) {
            update_view(sums, sums_of(base, side, width), network, width, &changes, side);
        } else {
            list_chess_inputs(&afresh, &layer->inputs);
            update_view(sums, (const shorts *)(network->rows + (ptrdiff_t)LG_CHESS_INPUTS * width),
                        network, width, &afresh, side);
        }
        shorts *products = (shorts *)(activations + (side == position->turn ? 0 : width / 2));
        for (int i = 0, half = width / LANES / 2; i < half; i++)
            products[i] = multiply(activate(sums[i]), activate(sums[half + i]));
    }
    return layer->inputs.prior + run_head(&network->heads[layer->inputs.head], width, activations);
}

static int run_antichess_network(lg_evaluator *evaluator, const lg_position *position)
{
    lg_antichess_inputs inputs;
    find_antichess_inputs(&inputs, position);
    switch (evaluator->network.width) {
    case 64: return judge_antichess(evaluator, &inputs, position->turn, 64);
    case 128: return judge_antichess(evaluator, &inputs, position->turn, 128);
    default: return judge_antichess(evaluator, &inputs, position->turn, 256);
    }
}

static int run_chess_network(lg_evaluator *evaluator, const lg_position *position)
{
    int ply = 2 * position->fullmove_number + position->turn + LG_KEPT_PLIES;
    const lg_chess_layer *base = &evaluator->by_ply[(ply - 1) % LG_KEPT_PLIES];
    lg_chess_layer *layer = &evaluator->by_ply[ply % LG_KEPT_PLIES];
    find_chess_inputs(&layer->inputs, position);
    switch (evaluator->network.width) {
    case 64: return judge_chess(evaluator, position, base, layer, 64);
    case 128: return judge_chess(evaluator, position, base, layer, 128);
    default: return judge_chess(evaluator, position, base, layer, 256);
    }
}

int LG_KERNEL(lg_evaluator *evaluator, const lg_position *position)
{
    int score = evaluator->network.plays_chess ? run_chess_network(evaluator, position)
                                               : run_antichess_network(evaluator, position);
    return lg_clamp(score, -LG_MAX_EVAL, LG_MAX_EVAL);
}
