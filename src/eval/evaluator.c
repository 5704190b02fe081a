#include "eval/evaluator.h"

#include "base/cpu.h"

#include <string.h>

int lg_kernels(lg_kernel kernels[LG_MAX_KERNELS])
{
    int count = 0;
    kernels[count++] = (lg_kernel){"scalar", lg_evaluate_scalar};
#if defined(__x86_64__)
    if (lg_cpu_has(LG_CPU_AVX2))
        kernels[count++] = (lg_kernel){"avx2", lg_evaluate_avx2};
    if (lg_cpu_has(LG_CPU_AVX512))
        kernels[count++] = (lg_kernel){"avx512", lg_evaluate_avx512};
#elif defined(__aarch64__)
    kernels[count++] = (lg_kernel){"neon", lg_evaluate_neon};
#endif
    return count;
}

void lg_evaluator_init(lg_evaluator *evaluator, lg_variant variant, lg_network network)
{
    evaluator->network = network;
    if (variant == LG_CHESS || network.width == 0) {
        evaluator->evaluate =
            variant == LG_CHESS ? lg_evaluate_chess_plainly : lg_evaluate_antichess_plainly;
        return;
    }
    lg_kernel kernels[LG_MAX_KERNELS];
    evaluator->evaluate = kernels[lg_kernels(kernels) - 1].evaluate;
    size_t width = (size_t)network.width;
    memset(evaluator->planes, 0, sizeof evaluator->planes);
    for (int turn = LG_WHITE; turn <= LG_BLACK; turn++)
        memcpy(evaluator->sums[turn], network.rows + LG_INPUTS * width, width * sizeof(int16_t));
}
