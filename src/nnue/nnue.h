/*
 * The one form of network: sparse inputs, summed in an accumulator; a hidden layer, or none; and
 * any number of outputs. Each layer is a clipped ReLU, in integers. docs/network.md gives the file.
 */
#pragma once

#include "base/compiler.h"
#include "base/cpu.h"

#include <largesse/base.h>

enum {
    LG_NNUE_MAX_WIDTH = 256,
    LG_NNUE_MAX_HIDDEN = 32,
    LG_NNUE_MAX_WEIGHT = 8,  /* so that no sum after the accumulator can overflow */
    LG_BUCKET_INPUTS = 2048, /* antichess has a bucket of these for each head */
    LG_ANTICHESS_INPUTS = 4 * LG_BUCKET_INPUTS,
    LG_CHESS_INPUTS = 2560,
    LG_GUIDE_INPUTS = 7104,
    LG_POLICY_INPUTS = 10244,
    LG_PEOPLE_INPUTS = 7424,
};

/* Files hold these numbers. */
typedef enum {
    LG_NNUE_UNBUCKETED, /* for antichess too, with one input bucket for every head */
    LG_NNUE_CHESS,
    LG_NNUE_GUIDE,
    LG_NNUE_PEOPLE,
    LG_NNUE_POLICY,
    LG_NNUE_ANTICHESS,
    LG_NNUE_KINDS
} lg_nnue_kind;

enum {
    LG_EVALUATION_KINDS = 1 << LG_NNUE_ANTICHESS | 1 << LG_NNUE_UNBUCKETED | 1 << LG_NNUE_CHESS
};

typedef struct lg_nnue_shape {
    lg_nnue_kind kind;
    int inputs;
    int views;  /* with two, each side has an accumulator, whose halves are multiplied pairwise */
    int heads;  /* output buckets: sets of the later layers, of which a position uses one */
    int hidden; /* 0, 16 or 32 */
    int outputs;
    int one, weight_one; /* what 1 is stored as, in the accumulator and in later weights */
    int hidden_top;      /* where the hidden layer clips; the accumulator does so at 1 */
    int hidden_shift;    /* the bits that the hidden layer drops */
    bool has_skip; /* the last hidden unit adds straight to each output, and a 1 takes its place */
    int width;     /* of the accumulator: 64, 128 or 256 */
} lg_nnue_shape;

LG_INLINE lg_nnue_shape lg_nnue_shape_of(lg_nnue_kind kind, int width)
{
    const lg_nnue_shape shapes[LG_NNUE_KINDS] = {
        /* kind, inputs, views, heads, hidden, outputs, the two ones, top, shift, skip, width */
        {LG_NNUE_UNBUCKETED, LG_BUCKET_INPUTS, 1, 4, 16, 1, 255, 512, 1, 0, true, width},
        {LG_NNUE_CHESS, LG_CHESS_INPUTS, 2, 4, 16, 1, 255, 512, 1, 0, true, width},
        {LG_NNUE_GUIDE, LG_GUIDE_INPUTS, 1, 4, 32, 2, 512, 1024, 4, 10, false, width},
        {LG_NNUE_PEOPLE, LG_PEOPLE_INPUTS, 1, 1, 32, 6 * 64, 255, 512, 1, 0, true, width},
        {LG_NNUE_POLICY, LG_POLICY_INPUTS, 1, 2, 16, 2, 512, 1024, 4, 10, false, width},
        {LG_NNUE_ANTICHESS, LG_ANTICHESS_INPUTS, 1, 4, 16, 1, 255, 512, 1, 0, true, width},
    };
    return shapes[kind];
}

/* Calls `body(width, ...)` with the width as a constant, so that a row stays in registers. */
#define LG_AT_WIDTH(body, width, ...)                                                              \
    ((width) == 64    ? body(64, __VA_ARGS__)                                                      \
     : (width) == 128 ? body(128, __VA_ARGS__)                                                     \
                      : body(256, __VA_ARGS__))

/* The best of NAME_portable, NAME_avx2 and NAME_avx512 for this processor. */
#ifdef __x86_64__
#define LG_FASTEST(name)                                                                           \
    (lg_cpu_has(LG_CPU_AVX512) ? &name##_avx512                                                    \
     : lg_cpu_has(LG_CPU_AVX2) ? &name##_avx2                                                      \
                               : &name##_portable)
#else
#define LG_FASTEST(name) (&name##_portable)
#endif

/* How many numbers an output reads. */
LG_INLINE int lg_nnue_fan_in(lg_nnue_shape shape)
{
    return shape.hidden ? shape.hidden : shape.width;
}

/* A network in memory is its file: this header, and then its tensors. free() frees it. */
typedef struct lg_nnue {
    _Alignas(64) char stamp[12]; /* the magic and the version */
    uint32_t width;
    uint64_t checksum; /* of the tensors */
    uint32_t kind;
} lg_nnue;

/* The first four are there for each head in turn, and the rows follow. */
typedef enum lg_nnue_part {
    LG_HIDDEN_BIASES,  /* int32_t [hidden] */
    LG_OUTPUT_WEIGHTS, /* int32_t [outputs][fan-in] */
    LG_HIDDEN_WEIGHTS, /* int16_t [LG_NNUE_MAX_WIDTH / 2][hidden][2], as multiply-add takes them */
    LG_OUTPUT_BIASES,  /* float [outputs], padded to a multiple of 16; none with a skip */
    LG_ROWS,           /* int16_t [inputs + 1][width], of which the last is the biases */
} lg_nnue_part;

/* In training the same tensors are one array of floats, with hidden weights as [unit][input]. */
typedef struct lg_nnue_tensor {
    size_t count;
    size_t offset; /* in the file's bytes */
    size_t first;  /* in that array */
} lg_nnue_tensor;

LG_INLINE lg_nnue_tensor lg_nnue_tensor_of(lg_nnue_shape shape, int head, lg_nnue_part part)
{
    const size_t counts[] = {
        shape.hidden, shape.outputs * lg_nnue_fan_in(shape), LG_NNUE_MAX_WIDTH * shape.hidden,
        shape.has_skip ? 0 : (shape.outputs + 15) / 16 * 16, (shape.inputs + 1) * shape.width};
    lg_nnue_tensor tensor = {counts[part], sizeof(lg_nnue), 0};
    for (lg_nnue_part other = 0; other < LG_ROWS; other++) {
        size_t before = counts[other] * (part == LG_ROWS ? shape.heads : head + (other < part));
        tensor.first += before;
        tensor.offset += before * (other == LG_HIDDEN_WEIGHTS ? sizeof(int16_t) : sizeof(int32_t));
    }
    return tensor;
}

LG_INLINE void *lg_nnue_at(const lg_nnue *network, lg_nnue_shape shape, int head, lg_nnue_part part)
{
    return (char *)network + lg_nnue_tensor_of(shape, head, part).offset;
}

/* The inputs that are on in one position. The side to move's view is the first. */
typedef struct lg_nnue_features {
    int head, count;
    float prior; /* the logit that the output corrects */
    uint16_t inputs[2][LG_CHESS_INPUTS];
} lg_nnue_features;

/* One of several moves that are each judged apart, with inputs that add to the position's. */
typedef struct lg_nnue_choice {
    uint16_t output, count;
    uint16_t inputs[126];
} lg_nnue_choice;

/* With every weight zero. */
lg_nnue *lg_nnue_create(lg_nnue_shape shape, lg_error *error);

/* Checks a file's bytes and copies them. */
lg_nnue *lg_nnue_read(const void *bytes, size_t size, lg_error *error);

/* Refuses any but the set of `kinds`, which messages call a `name`. */
lg_nnue *lg_nnue_load(const char *path, unsigned kinds, const char *name, lg_error *error);

/* Also sets its stamp, and the checksum that names it. */
bool lg_nnue_save(lg_nnue *network, const char *path, lg_error *error);

void lg_nnue_quantise(lg_nnue *network, lg_nnue_shape shape, const float *weights);

/* False if any is beyond LG_NNUE_MAX_WEIGHT. With NULL for `weights`, it only checks that. */
bool lg_nnue_dequantise(const lg_nnue *network, lg_nnue_shape shape, float *weights);
