/* An evaluation network's inputs: planes of 64 bits, as White sees the board. */
#pragma once

#include "nnue/nnue.h"
#include "rules/attacks.h"

enum {
    LG_ANTICHESS_PLANES = LG_BUCKET_INPUTS / 64,
    LG_CHESS_PLANES = LG_CHESS_INPUTS / 64,
    LG_ARMY_PLANES = LG_CHESS_PLANES / 2,
};

typedef struct lg_inputs {
    lg_bitboard planes[LG_CHESS_PLANES];
    int views[2]; /* what each view XORs a square with, to see it as the network does */
    int head;     /* which set of later layers judges this position */
    int bucket;   /* and which set of rows */
    int prior;    /* the score that the network's output corrects */
} lg_inputs;

/* Returns the set of the planes that differ. */
LG_INLINE uint64_t lg_find_changes(lg_bitboard *restrict changes, const lg_bitboard *now,
                                   const lg_bitboard *before, int count)
{
    /* In this form compilers vectorise it. */
    uint64_t planes = 0;
    for (uint64_t plane = 0; plane < (uint64_t)count; plane++) {
        changes[plane] = now[plane] ^ before[plane];
        planes |= ((changes[plane] | -changes[plane]) >> 63) << plane;
    }
    return planes;
}

/*
 * Takes the first bit from the first plane in `left`, and that plane from `left` once it is empty.
 * So one flat loop walks all planes, and only its end is mispredicted.
 */
LG_INLINE int lg_take_bit(lg_bitboard *planes, uint64_t *left)
{
    lg_bitboard *plane = &planes[lg_first(*left)];
    int bit = lg_first(*plane);
    *plane &= *plane - 1;
    *left &= *left - (*plane == 0);
    return bit;
}
