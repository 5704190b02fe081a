/* A network's inputs: planes of 64 bits. Each kind has the side to move's, then the other side's.
 */
#pragma once

#include "rules/attacks.h"

enum {
    LG_PLANE_MEN = 0,       /* six for each side, by piece */
    LG_PLANE_UNTURNED = 30, /* from here on the bits are not squares */
    LG_PLANES = 32,
    LG_INPUTS = LG_PLANES * 64,
    LG_HEADS = 4,
};

typedef struct lg_inputs {
    lg_bitboard planes[LG_PLANES]; /* as White sees the board */
    int head;                      /* which set of later layers judges this position */
    int prior;                     /* the score that the network's output corrects */
} lg_inputs;

/* The network sees the board from the side to move's end. */
LG_INLINE int lg_input_index(lg_color turn, int plane, int bit)
{
    return plane * 64 + (plane < LG_PLANE_UNTURNED ? lg_relative(turn, bit) : bit);
}
