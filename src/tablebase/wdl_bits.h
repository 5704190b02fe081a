/* The values of 64 positions at once, and of a whole class in memory. */
#pragma once

#include "tablebase/layout.h"

enum { LG_NOT_LOST, LG_DRAWN_OR_BETTER, LG_SPOILED_OR_BETTER, LG_WON, LG_GRADES };

/* The positions that reach each grade, so that the better of two moves is a bitwise OR. */
typedef struct lg_wdl_bits {
    lg_bitboard reaching[LG_GRADES];
} lg_wdl_bits;

/* Lets the positions of `where` choose `offered`. */
LG_INLINE void lg_wdl_bits_raise(lg_wdl_bits *wdl, lg_wdl_bits offered, lg_bitboard where)
{
    for (int grade = 0; grade < LG_GRADES; grade++)
        wdl->reaching[grade] |= offered.reaching[grade] & where;
}

/* As the other side sees it. */
LG_INLINE lg_wdl_bits lg_wdl_bits_flipped(lg_wdl_bits wdl)
{
    lg_wdl_bits flipped;
    for (int grade = 0; grade < LG_GRADES; grade++)
        flipped.reaching[grade] = ~wdl.reaching[LG_GRADES - 1 - grade];
    return flipped;
}

LG_INLINE lg_wdl lg_wdl_bits_at(const lg_wdl_bits *wdl, lg_square square)
{
    int value = LG_WDL_LOSS;
    for (int grade = 0; grade < LG_GRADES; grade++)
        value += lg_has(wdl->reaching[grade], square);
    return (lg_wdl)value;
}

/* The value of one position, given to all 64. */
LG_INLINE lg_wdl_bits lg_wdl_bits_broadcast(lg_wdl_bits wdl, lg_square square)
{
    for (int grade = 0; grade < LG_GRADES; grade++)
        wdl.reaching[grade] = -(wdl.reaching[grade] >> square & 1);
    return wdl;
}

/* Every position of a class, by side to move and then word. Impossible positions hold noise. */
typedef struct lg_values {
    lg_layout layout;
    lg_wdl_bits *wdl[2];
    uint8_t *distance[2]; /* by position, in some lg_metric; or NULL */
} lg_values;

/* The values of the classes that one move leads to from some class, for the side then to move. */
typedef struct lg_successors {
    int count;
    const lg_values *values[2 * LG_MAX_SUCCESSORS];
} lg_successors;
