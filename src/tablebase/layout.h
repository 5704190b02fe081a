/*
 * How a class numbers its positions. The men stand in a fixed order, and a position's index is
 * their squares in base 64, but for the first man, the leader, whom symmetry confines to a few.
 *
 * So a 64-bit word holds a fact about 64 positions, one for each square of the last man, and 64
 * words, a tile, cover the last two. Those are the inner men; the others are the outer men.
 */
#pragma once

#include "tablebase/material.h"
#include "tablebase/symmetry.h"

enum { LG_TILE_WORDS = 64 };
enum { LG_WORDS_PER_JOB = 4096 }; /* enough work to be worth a thread */

typedef struct lg_man {
    uint8_t color, piece;
} lg_man;

/* A square for each man of a layout. */
typedef struct lg_placement {
    lg_square of[LG_TABLES_MAX_MEN];
} lg_placement;

typedef struct lg_layout {
    lg_class key;
    int men, pawns;
    int sides;      /* 1 when the armies are equal, so that Black to move need not be stored */
    uint32_t words; /* for one side to move */
    lg_man man[LG_TABLES_MAX_MEN]; /* pawns first, and twins side by side */
    /* By the leader's square: the symmetry that brings it home, and that home's number. */
    uint8_t symmetry[64], slot[64];
    uint8_t home[64];     /* by slot */
    lg_bitboard mirrored; /* the leader's squares that two symmetries bring home */
} lg_layout;

/* `key` is a stored class. */
void lg_layout_init(lg_layout *layout, lg_class key);

LG_INLINE bool lg_same_man(lg_man a, lg_man b) { return a.color == b.color && a.piece == b.piece; }

LG_INLINE lg_bitboard lg_man_squares(lg_man man)
{
    return man.piece == LG_PAWN ? ~LG_BACK_RANKS : ~(lg_bitboard)0;
}

/* The word of a placement, once `symmetry`, which must bring the leader home, has been applied. */
LG_INLINE uint32_t lg_word_under(const lg_layout *layout, const lg_placement *at,
                                 lg_symmetry symmetry)
{
    uint32_t word = layout->slot[at->of[0]];
    for (int i = 1; i < layout->men - 1; i++)
        word = word << 6 | (uint32_t)lg_square_mapped(symmetry, at->of[i]);
    return word;
}

/* An index of a placement: the one that its leader's own symmetry gives. */
LG_INLINE uint32_t lg_index_of(const lg_layout *layout, const lg_placement *at)
{
    lg_symmetry symmetry = layout->symmetry[at->of[0]];
    return lg_word_under(layout, at, symmetry) << 6 |
           (uint32_t)lg_square_mapped(symmetry, at->of[layout->men - 1]);
}

/* The position of a placement, with the colours reversed if asked. It has no key. */
lg_position lg_placed(const lg_layout *layout, const lg_placement *at, lg_color turn,
                      lg_stalemate stalemate, bool reversed);

/* Places all but the last man, and returns the squares that he may then have: perhaps none. */
LG_INLINE lg_bitboard lg_word_placement(const lg_layout *layout, uint32_t word, lg_placement *at,
                                        lg_bitboard *occupied)
{
    int last = layout->men - 1;
    bool possible = true;
    *occupied = 0;
    for (int i = last - 1; i >= 0; i--, word >>= 6) {
        at->of[i] = i ? (lg_square)(word & 63) : layout->home[word];
        possible &= lg_has(lg_man_squares(layout->man[i]) & ~*occupied, at->of[i]);
        *occupied |= lg_bit(at->of[i]);
    }
    return possible ? lg_man_squares(layout->man[last]) & ~*occupied : 0;
}
