/* The twin that the vector kernels are tested against, and that runs where none of them can. */
#include "eval/network.h"

enum { LANES = 2 };
typedef struct {
    int16_t even, odd;
} __attribute__((may_alias)) shorts;
typedef int32_t longs;

LG_INLINE shorts add_signed(shorts sum, shorts row, int16_t sign)
{
    return (shorts){(int16_t)(sum.even + row.even * sign), (int16_t)(sum.odd + row.odd * sign)};
}

LG_INLINE shorts activate(shorts sum)
{
    return (shorts){(int16_t)lg_clamp(sum.even, 0, LG_ACTIVATION_ONE),
                    (int16_t)lg_clamp(sum.odd, 0, LG_ACTIVATION_ONE)};
}

LG_INLINE shorts multiply(shorts a, shorts b)
{
    return (shorts){(int16_t)((a.even * b.even + 128) >> 8), (int16_t)((a.odd * b.odd + 128) >> 8)};
}

LG_INLINE longs add_products(longs sum, const int16_t *pair, shorts weights)
{
    return sum + pair[0] * weights.even + pair[1] * weights.odd;
}

#define LG_KERNEL lg_evaluate_scalar
#include "eval/kernel.h"
