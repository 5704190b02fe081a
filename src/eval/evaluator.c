#include "eval/evaluator.h"

#include "base/cpu.h"
#include "eval/chess_geometry.h"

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

/* To a network all won endings look alike, so mating a bare king is left to the rules of thumb. */
static int evaluate_chess(lg_evaluator *evaluator, const lg_position *position)
{
    enum { MATING_FORCE = 5, CLEARLY_WON = 500, ABOVE_THE_NETWORK = 2500 };
    for (int color = LG_WHITE; color <= LG_BLACK; color++)
        if (!lg_several(position->by_color[!color]) && force_of(position, color) >= MATING_FORCE) {
            int score = lg_evaluate_chess_plainly(evaluator, position);
            score += ABOVE_THE_NETWORK * ((score > CLEARLY_WON) - (score < -CLEARLY_WON));
            return lg_clamp(score, -LG_MAX_EVAL, LG_MAX_EVAL);
        }
    int score = evaluator->kernel(evaluator, position);
    return lacks_winning_force(position, position->turn ^ (score < 0)) ? score / 4 : score;
}

static void forget_positions(lg_evaluator *evaluator)
{
    const lg_network *network = &evaluator->network;
    for (int ply = 0; network->plays_chess && ply < LG_KEPT_PLIES; ply++)
        evaluator->by_ply[ply].inputs = (lg_chess_inputs){.views = {-1, -1}};
    for (int turn = LG_WHITE; !network->plays_chess && turn <= LG_BLACK; turn++) {
        lg_antichess_layer *layer = &evaluator->by_turn[turn];
        memset(layer->planes, 0, sizeof layer->planes);
        memcpy(layer->sums, network->rows + (ptrdiff_t)LG_ANTICHESS_INPUTS * network->width,
               (size_t)network->width * sizeof(int16_t));
    }
}

void lg_evaluator_init(lg_evaluator *evaluator, lg_variant variant, lg_network network)
{
    evaluator->network = network;
    if (network.width == 0) {
        evaluator->evaluate =
            variant == LG_CHESS ? lg_evaluate_chess_plainly : lg_evaluate_antichess_plainly;
        return;
    }
    lg_kernel kernels[LG_MAX_KERNELS];
    evaluator->kernel = kernels[lg_kernels(kernels) - 1].evaluate;
    evaluator->evaluate = variant == LG_CHESS ? evaluate_chess : evaluator->kernel;
    forget_positions(evaluator);
}
