#pragma once

#include "eval/evaluator.h"

enum { MAX_KERNELS = 3 };

/* The kernels that this processor can run. Returns their number. */
static inline int list_kernels(const lg_kernel *kernels[MAX_KERNELS])
{
    int count = 0;
    kernels[count++] = &lg_kernel_portable;
#ifdef __x86_64__
    if (lg_cpu_has(LG_CPU_AVX2))
        kernels[count++] = &lg_kernel_avx2;
    if (lg_cpu_has(LG_CPU_AVX512))
        kernels[count++] = &lg_kernel_avx512;
#endif
    return count;
}
