/* Exits are the moves that reset the fifty-move clock. Their values are known before the search. */
#pragma once

#include "tablebase/conversion.h"

/* The exits of a word's positions. */
typedef struct lg_exit_set {
    lg_wdl_bits best;      /* the lowest value where there is none */
    lg_bitboard any;       /* the positions that have one */
    lg_bitboard capturing; /* those that have a capture, and so no other move */
} lg_exit_set;

typedef struct lg_exits {
    const lg_layout *layout;
    /*
     * By victim, then capturer: the capture's WDL by the squares of the men that stay, with the
     * last man ranging or, if he is the victim, the capturer. NULL where it takes a side's last
     * man.
     */
    lg_wdl_bits *after_capture[LG_TABLES_MAX_MEN][LG_TABLES_MAX_MEN];
    lg_conversion promotions[2];
    lg_wdl_bits *memory[2];
} lg_exits;

/* For one side's moves. Without `pushes` it serves lg_captures() alone. Start `exits` zeroed. */
bool lg_exits_add(lg_exits *exits, const lg_layout *layout, const lg_successors *successors,
                  lg_color us, bool pushes, int threads);
void lg_exits_destroy(lg_exits *exits);

/* Some of a word's positions: all men but the last, and some of his squares. */
typedef struct lg_word {
    lg_placement at;
    lg_bitboard occupied;
    lg_bitboard positions;
} lg_word;

lg_exit_set lg_captures(const lg_exits *exits, lg_color us, const lg_word *word);

/* Captures and pawn moves. `values` must be final wherever a pawn stands further on. */
lg_exit_set lg_all_exits(const lg_exits *exits, const lg_values *values, lg_color us,
                         const lg_word *word);
