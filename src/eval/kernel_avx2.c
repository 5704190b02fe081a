#include "eval/network.h"

#include <immintrin.h>
#include <string.h>

enum { LANES = 16 };
typedef __m256i shorts, longs;

LG_INLINE shorts add_signed(shorts sum, shorts row, int16_t sign)
{
    return _mm256_add_epi16(sum, _mm256_mullo_epi16(row, _mm256_set1_epi16(sign)));
}

LG_INLINE shorts activate(shorts sum)
{
    return _mm256_min_epi16(_mm256_max_epi16(sum, _mm256_setzero_si256()),
                            _mm256_set1_epi16(LG_ACTIVATION_ONE));
}

LG_INLINE shorts multiply(shorts a, shorts b)
{
    return _mm256_mulhrs_epi16(_mm256_slli_epi16(a, 7), b);
}

LG_INLINE longs add_products(longs sum, const int16_t *pair, shorts weights)
{
    int32_t both;
    memcpy(&both, pair, sizeof both);
    return _mm256_add_epi32(sum, _mm256_madd_epi16(_mm256_set1_epi32(both), weights));
}

#define LG_KERNEL lg_evaluate_avx2
#include "eval/kernel.h"
