/* What a capture or promotion leads to, read from other classes in the mover's own terms. */
#pragma once

#include "tablebase/wdl_bits.h"

/* Another class's values, seen through this class's order of men. */
typedef struct lg_index_map {
    const lg_layout *layout;
    const lg_wdl_bits *wdl;
    const uint8_t *distance;
    lg_symmetry flip;              /* LG_FLIP_RANKS where the colours are reversed */
    int source[LG_TABLES_MAX_MEN]; /* our man for each of theirs */
    int ranging;                   /* their number for the man whose squares make up a word */
} lg_index_map;

typedef struct lg_conversion {
    const lg_layout *layout;
    lg_color mover;
    int victim;  /* a man, or LG_NO_VICTIM */
    int ranging; /* the man whose squares make up a word */
    lg_index_map plain;
    lg_index_map promoted[LG_TABLES_MAX_MEN][LG_PROMOTIONS]; /* by pawn */
} lg_conversion;

enum { LG_NO_VICTIM = -1 };

/* The victim's side must have another man. */
void lg_conversion_init(lg_conversion *conversion, const lg_layout *layout,
                        const lg_successors *successors, lg_color mover, int victim, int ranging);

/*
 * The WDL to the mover of having reached `at`, for the ranging man's squares in `wanted`. A pawn
 * on its last rank takes its best promotion; with no victim there must be one.
 */
lg_wdl_bits lg_conversion_wdl(const lg_conversion *conversion, const lg_placement *at,
                              lg_bitboard wanted);
