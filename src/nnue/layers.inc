/*
 * Running a network, for the including file's instruction set and a constant shape. It is all
 * integers, so every instruction set gives the same numbers.
 */
#include "nnue/nnue.h"
#include "nnue/vector.h"

enum { MAX_VECTORS = LG_NNUE_MAX_WIDTH / SHORT_LANES };

/* A tile is the sums made in one pass. WebAssembly's compilers want two registers for each. */
#ifdef __wasm__
enum { TILE_VECTORS = 4 };
#else
enum { TILE_VECTORS = MAX_VECTORS };
#endif

typedef int32_t __attribute__((may_alias)) short_pair;

/* The row after the last input's holds the biases. */
LG_INLINE const shorts *row_of(const lg_nnue *network, lg_nnue_shape shape, ptrdiff_t input)
{
    return (shorts *)lg_nnue_at(network, shape, 0, LG_ROWS) + input * (shape.width / SHORT_LANES);
}

LG_INLINE int tile_size(lg_nnue_shape shape)
{
    return lg_min(shape.width / SHORT_LANES, TILE_VECTORS);
}

/* `first` is the place of the tile's first vector among the sums. */
#define EACH_TILE(first, shape)                                                                    \
    for (int first = 0; first < (shape).width / SHORT_LANES; first += tile_size(shape))

LG_INLINE void copy_tile(shorts *to, const shorts *from, lg_nnue_shape shape)
{
    for (int i = 0; i < tile_size(shape); i++)
        to[i] = from[i];
}

/* `sign` is 1 for an input that has come on, and -1 for one that has gone off. */
LG_INLINE void add_row(shorts *tile, int first, const lg_nnue *network, lg_nnue_shape shape,
                       int input, int16_t sign)
{
    const shorts *row = row_of(network, shape, input) + first;
    for (int i = 0; i < tile_size(shape); i++)
        tile[i] += row[i] * (uint16_t)sign;
}

/* Adds the rows of these inputs to `start`. */
LG_INLINE void accumulate(shorts *sums, const shorts *start, const lg_nnue *network,
                          lg_nnue_shape shape, const uint16_t *inputs, int count)
{
    EACH_TILE (first, shape) {
        shorts tile[TILE_VECTORS];
        copy_tile(tile, start + first, shape);
        for (int i = 0; i < count; i++)
            add_row(tile, first, network, shape, inputs[i], 1);
        copy_tile(sums + first, tile, shape);
    }
}

/* Fills one view's share of the activations. */
LG_INLINE void activate(shorts *activations, const shorts *sums, lg_nnue_shape shape, int view)
{
    int16_t one = (int16_t)shape.one;
    for (int i = 0, count = shape.width / SHORT_LANES / shape.views; i < count; i++) {
        shorts activation = clip(sums[i], one);
        if (shape.views == 2)
            activation = (activation * clip(sums[count + i], one) + 128) >> 8;
        activations[view * count + i] = activation;
    }
}

/* GCC would unroll a short loop whole before it could vectorize it, and so leave it scalar. */
#ifdef __clang__
#define KEEP_LOOP
#else
#define KEEP_LOOP _Pragma("GCC unroll 1")
#endif

/* What a head's outputs read. */
typedef struct {
    _Alignas(64) int32_t values[LG_NNUE_MAX_WIDTH];
    int64_t skipped;
} last_layer;

#ifdef __wasm_simd128__
/* With vectors so narrow and registers so few, it pays to pass over the pairs that are zero. */
LG_INLINE void sum_hidden_layer(int32_t *units, const lg_nnue *network, lg_nnue_shape shape,
                                int head, const shorts *activations)
{
    enum { TILE = 4, WORDS = LG_NNUE_MAX_WIDTH / 128 };
    const int vectors = shape.hidden / INT_LANES;
    const shorts *weights = lg_nnue_at(network, shape, head, LG_HIDDEN_WEIGHTS);
    const ints *biases = lg_nnue_at(network, shape, head, LG_HIDDEN_BIASES);
    uint64_t live[WORDS] = {0};
#pragma GCC unroll 8
    for (int i = 0; i < shape.width / SHORT_LANES; i += 4)
        live[i / 16] |= (uint64_t)nonzero_pairs(&activations[i]) << i % 16 * 4;
    for (int first = 0; first < vectors; first += TILE) {
        ints sums[TILE];
        for (int i = 0; i < TILE; i++)
            sums[i] = biases[first + i];
        for (int word = 0; word < (shape.width + 127) / 128; word++)
            for (uint64_t left = live[word]; left; left &= left - 1) {
                int at = 64 * word + __builtin_ctzll(left);
                ints pair = (ints){0} + (uint32_t)((const short_pair *)activations)[at];
                const shorts *row = weights + first + at * vectors;
                for (int i = 0; i < TILE; i++)
                    sums[i] += multiply_pairs((shorts)pair, row[i]);
            }
        for (int i = 0; i < TILE; i++)
            ((ints *)units)[first + i] = sums[i];
    }
}
#else
LG_INLINE void sum_hidden_layer(int32_t *units, const lg_nnue *network, lg_nnue_shape shape,
                                int head, const shorts *activations)
{
    /* Several chains of sums, so that no addition waits for the one before. */
    const int vectors = shape.hidden / INT_LANES, chains = lg_clamp(8 / vectors, 1, 4);
    const shorts *weights = lg_nnue_at(network, shape, head, LG_HIDDEN_WEIGHTS);
    const ints *biases = lg_nnue_at(network, shape, head, LG_HIDDEN_BIASES);
    ints sums[8] = {0};
    for (ptrdiff_t first = 0; first < shape.width / 2; first += chains)
#pragma GCC unroll 8
        for (int i = 0; i < chains * vectors; i++) {
            ints pair =
                (ints){0} + (uint32_t)((const short_pair *)activations)[first + i / vectors];
            sums[i] += multiply_pairs((shorts)pair, weights[first * vectors + i]);
        }
    for (int i = 0; i < vectors; i++) {
        ints total = biases[i];
        for (int chain = 0; chain < chains; chain++)
            total += sums[chain * vectors + i];
        ((ints *)units)[i] = total;
    }
}
#endif

/* What a logit of 1 comes to in output_of(). */
LG_INLINE int64_t output_one(lg_nnue_shape shape)
{
    return (int64_t)shape.one * shape.weight_one * shape.weight_one >> shape.hidden_shift;
}

LG_INLINE void run_head(last_layer *last, const lg_nnue *network, lg_nnue_shape shape, int head,
                        const shorts *activations)
{
    const int one = shape.one * shape.weight_one;
    if (shape.hidden)
        sum_hidden_layer(last->values, network, shape, head, activations);
    else
        for (int i = 0; i < shape.width; i++)
            last->values[i] = activations[i / SHORT_LANES][i % SHORT_LANES] * shape.weight_one;
    last->skipped = shape.has_skip ? last->values[shape.hidden - 1] * (output_one(shape) / one) : 0;
    KEEP_LOOP
    for (int i = 0; i < shape.hidden; i++) {
        int value = shape.has_skip && i == shape.hidden - 1 ? one : last->values[i];
        last->values[i] = lg_clamp(value, 0, shape.hidden_top * one) >> shape.hidden_shift;
    }
}

/* Outputs are asked for singly, since a policy wants only those of the legal moves. */
LG_INLINE int64_t output_of(const last_layer *last, const lg_nnue *network, lg_nnue_shape shape,
                            int head, int output)
{
    const int32_t *weights = lg_nnue_at(network, shape, head, LG_OUTPUT_WEIGHTS);
    int64_t sum = last->skipped;
    const int count = lg_nnue_fan_in(shape);
    KEEP_LOOP
    for (int i = 0; i < count; i++)
        sum += (int64_t)last->values[i] * weights[output * count + i];
    return sum;
}

/* The same with its bias, for a shape with no skip. */
LG_INLINE float logit_of(const last_layer *last, const lg_nnue *network, lg_nnue_shape shape,
                         int head, int output)
{
    const float *biases = lg_nnue_at(network, shape, head, LG_OUTPUT_BIASES);
    return (float)output_of(last, network, shape, head, output) / (float)output_one(shape) +
           biases[output];
}
