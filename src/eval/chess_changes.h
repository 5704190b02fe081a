/* The rows of a chess network's first layer that differ between two positions. */
#pragma once

#include "eval/chess_inputs.h"

/* An input that has come (with a sign of 1) or gone (-1), and its row in each side's view. */
typedef struct chess_change {
    int16_t rows[2], sign;
} chess_change;

typedef struct chess_changes {
    int count;
    chess_change list[LG_CHESS_INPUTS];
} chess_changes;

/* If there are `rows`, those that are needed are fetched meanwhile. */
LG_INLINE void list_chess_changes(chess_changes *changes, const lg_chess_inputs *now,
                                  const lg_bitboard *before, const int16_t *rows, int width)
{
    lg_bitboard bits[LG_CHESS_PLANES];
    int count = 0;
    for (uint64_t left = lg_find_changes(bits, now->planes, before, LG_CHESS_PLANES); left;) {
        int plane = lg_first(left), bit = lg_take_bit(bits, &left);
        int input = 64 * plane + bit, is_square = -(plane < 2 * PLANE_SHELTER);
        /* Black, too, takes its own army for the first. */
        chess_change change = {{(int16_t)(input ^ (now->views[LG_WHITE] & is_square)),
                                (int16_t)(input ^ 64 ^ (now->views[LG_BLACK] & is_square))},
                               (int16_t)(2 * lg_has(now->planes[plane], bit) - 1)};
        for (int line = 0; rows && line < width; line += 32) {
            __builtin_prefetch(rows + (ptrdiff_t)change.rows[0] * width + line);
            __builtin_prefetch(rows + (ptrdiff_t)change.rows[1] * width + line);
        }
        changes->list[count++] = change;
    }
    changes->count = count;
}

LG_INLINE void list_chess_inputs(chess_changes *changes, const lg_chess_inputs *inputs)
{
    static const lg_bitboard none[LG_CHESS_PLANES];
    list_chess_changes(changes, inputs, none, NULL, 0);
}
