#include "eval/network.h"

#include <arm_neon.h>
#include <string.h>

enum { LANES = 8 };
typedef int16x8_t __attribute__((may_alias)) shorts;
typedef int32x4_t longs;

LG_INLINE shorts add_signed(shorts sum, shorts row, int16_t sign)
{
    return vmlaq_n_s16(sum, row, sign);
}

LG_INLINE shorts activate(shorts sum)
{
    return vminq_s16(vmaxq_s16(sum, vdupq_n_s16(0)), vdupq_n_s16(LG_ACTIVATION_ONE));
}

LG_INLINE shorts multiply(shorts a, shorts b) { return vqrdmulhq_s16(vshlq_n_s16(a, 7), b); }

LG_INLINE longs add_products(longs sum, const int16_t *pair, shorts weights)
{
    int32_t both;
    memcpy(&both, pair, sizeof both);
    int16x8_t pairs = vreinterpretq_s16_s32(vdupq_n_s32(both));
    int32x4_t low = vmull_s16(vget_low_s16(pairs), vget_low_s16(weights));
    return vaddq_s32(sum, vpaddq_s32(low, vmull_high_s16(pairs, weights)));
}

#define LG_KERNEL lg_evaluate_neon
#include "eval/kernel.h"
