/*
 * Vectors, as wide as the including file is compiled for. C's operators do most of the work, and an
 * instruction set adds only:
 *
 *   clip(a, top)          each signed lane clamped to 0..top
 *   multiply_pairs(a, b)  signed lanes multiplied, and neighbours added
 *
 * Plain C stands in elsewhere, or if LG_PLAIN_VECTORS is defined.
 */
#pragma once

#include "base/compiler.h"

#include <stdint.h>

#if defined(__AVX512BW__)
#define VECTOR_BYTES 64
#define X86(name) _mm512_##name
#elif defined(__AVX2__)
#define VECTOR_BYTES 32
#define X86(name) _mm256_##name
#else
#define VECTOR_BYTES 16
#define X86(name) _mm_##name
#endif

/* Unsigned, so that sums wrap and no file's weights can overflow them. */
typedef uint16_t shorts __attribute__((vector_size(VECTOR_BYTES), may_alias));
typedef uint32_t ints __attribute__((vector_size(VECTOR_BYTES), may_alias));
typedef float floats __attribute__((vector_size(VECTOR_BYTES), may_alias));

enum { SHORT_LANES = VECTOR_BYTES / 2, INT_LANES = VECTOR_BYTES / 4, FLOAT_LANES = INT_LANES };

#if defined(__SSE2__) && !defined(LG_PLAIN_VECTORS)
#include <immintrin.h>

typedef long long x86_vector __attribute__((vector_size(VECTOR_BYTES)));

LG_INLINE shorts clip(shorts a, int16_t top)
{
    return (shorts)X86(min_epi16)(X86(max_epi16)((x86_vector)a, (x86_vector){0}),
                                  X86(set1_epi16)(top));
}

LG_INLINE ints multiply_pairs(shorts a, shorts b)
{
    return (ints)X86(madd_epi16)((x86_vector)a, (x86_vector)b);
}
#elif defined(__aarch64__) && !defined(LG_PLAIN_VECTORS)
#include <arm_neon.h>

LG_INLINE shorts clip(shorts a, int16_t top)
{
    return (shorts)vminq_s16(vmaxq_s16((int16x8_t)a, vdupq_n_s16(0)), vdupq_n_s16(top));
}

LG_INLINE ints multiply_pairs(shorts a, shorts b)
{
    int16x8_t x = (int16x8_t)a, y = (int16x8_t)b;
    return (ints)vpaddq_s32(vmull_s16(vget_low_s16(x), vget_low_s16(y)), vmull_high_s16(x, y));
}
#elif defined(__wasm_simd128__) && !defined(LG_PLAIN_VECTORS)
#include <wasm_simd128.h>

LG_INLINE shorts clip(shorts a, int16_t top)
{
    return (shorts)wasm_i16x8_min(wasm_i16x8_max((v128_t)a, wasm_i16x8_splat(0)),
                                  wasm_i16x8_splat(top));
}

LG_INLINE ints multiply_pairs(shorts a, shorts b)
{
    return (ints)wasm_i32x4_dot_i16x8((v128_t)a, (v128_t)b);
}

/* A bit for each pair of lanes in four vectors, none of them negative. */
LG_INLINE uint32_t nonzero_pairs(const shorts a[4])
{
    v128_t bytes = wasm_i8x16_narrow_i16x8(wasm_i16x8_narrow_i32x4((v128_t)a[0], (v128_t)a[1]),
                                           wasm_i16x8_narrow_i32x4((v128_t)a[2], (v128_t)a[3]));
    return wasm_i8x16_bitmask(wasm_i8x16_gt(bytes, wasm_i8x16_splat(0)));
}
#else
LG_INLINE shorts clip(shorts a, int16_t top)
{
    for (int i = 0; i < SHORT_LANES; i++)
        a[i] = (uint16_t)lg_clamp((int16_t)a[i], 0, top);
    return a;
}

LG_INLINE ints multiply_pairs(shorts a, shorts b)
{
    ints sums = {0};
    for (int i = 0; i < SHORT_LANES; i++)
        sums[i / 2] += (uint32_t)((int16_t)a[i] * (int16_t)b[i]);
    return sums;
}
#endif
