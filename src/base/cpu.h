/* Which fast paths this processor can take. */
#pragma once

#include <stdbool.h>

typedef enum lg_cpu_feature {
    LG_CPU_BASELINE,
    LG_CPU_POPCNT,
    LG_CPU_BMI2,
    LG_CPU_FAST_PEXT,
    LG_CPU_AVX2,   /* with FMA, BMI1 and POPCNT */
    LG_CPU_AVX512, /* F, BW, DQ and VL, with all of LG_CPU_AVX2 and BMI2 */
    LG_CPU_NEON,
} lg_cpu_feature;

/* A few loads: cheap enough to ask on every call of a public function. */
static inline bool lg_cpu_has(lg_cpu_feature feature)
{
#if defined(__x86_64__)
    bool bmi = __builtin_cpu_supports("bmi") && __builtin_cpu_supports("popcnt");
    bool bmi2 = bmi && __builtin_cpu_supports("bmi2");
    bool avx2 = bmi && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
    switch (feature) {
    case LG_CPU_POPCNT: return __builtin_cpu_supports("popcnt");
    case LG_CPU_BMI2: return bmi2;
    case LG_CPU_FAST_PEXT:
        /* Before Zen 3, AMD runs PEXT in microcode. */
        return bmi2 && !__builtin_cpu_is("amdfam15h") && !__builtin_cpu_is("amdfam17h");
    case LG_CPU_AVX2: return avx2;
    case LG_CPU_AVX512:
        return avx2 && bmi2 && __builtin_cpu_supports("avx512f") &&
               __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
               __builtin_cpu_supports("avx512vl");
    default: break;
    }
#elif defined(__aarch64__)
    if (feature == LG_CPU_NEON)
        return true;
#endif
    return feature == LG_CPU_BASELINE;
}
