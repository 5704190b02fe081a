#define LG_USE_PEXT /* every processor with AVX-512 has a fast one */
#include "eval/network.h"

#include <immintrin.h>
#include <string.h>

enum { LANES = 32 };
typedef __m512i shorts, longs;

LG_INLINE shorts add_signed(shorts sum, shorts row, int16_t sign)
{
    return _mm512_add_epi16(sum, _mm512_mullo_epi16(row, _mm512_set1_epi16(sign)));
}

LG_INLINE shorts activate(shorts sum)
{
    return _mm512_min_epi16(_mm512_max_epi16(sum, _mm512_setzero_si512()),
                            _mm512_set1_epi16(LG_ACTIVATION_ONE));
}

LG_INLINE shorts multiply(shorts a, shorts b)
{
    return _mm512_mulhrs_epi16(_mm512_slli_epi16(a, 7), b);
}

LG_INLINE longs add_products(longs sum, const int16_t *pair, shorts weights)
{
    int32_t both;
    memcpy(&both, pair, sizeof both);
    return _mm512_add_epi32(sum, _mm512_madd_epi16(_mm512_set1_epi32(both), weights));
}

#define LG_KERNEL lg_evaluate_avx512
#include "eval/kernel.h"
