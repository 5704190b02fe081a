/*
 * What the solver's policy sees of a quiet move, beside the guide's view of the position and the
 * guide's guess at it: what the move offers, who must take, and what follows the capture.
 */
#pragma once

#include "eval/guide_inputs.h"
#include "rules/play.h"

enum {
    /* side, and the size that the guide guessed for its win */
    GUESS_FEATURES = LG_GUIDE_INPUTS,
    /* piece, square */
    FROM_FEATURES = GUESS_FEATURES + 2 * 64,
    /* piece, offered, square */
    TO_FEATURES = FROM_FEATURES + 6 * 64,
    /* piece, takers, guarded, victims, other men left or laid open to capture, capture uncovered */
    TACTIC_FEATURES = TO_FEATURES + 6 * 2 * 64,
    /* piece, squares to which it can then be lured, squares on which it can then be offered */
    PROSPECT_FEATURES = TACTIC_FEATURES + 6 * 3 * 2 * 3 * 3 * 2,
    /* the offered piece, its taker, the taker's next victims, the men that must take back */
    TAKER_FEATURES = PROSPECT_FEATURES + 6 * 5 * 4,
    /* the taker, and its square before and after */
    TAKER_FROM_FEATURES = TAKER_FEATURES + 6 * 6 * 3 * 3,
    TAKER_TO_FEATURES = TAKER_FROM_FEATURES + 6 * 64,
    ALL_POLICY_FEATURES = TAKER_TO_FEATURES + 6 * 64,

    MOST_TAKERS = 2, /* that are described */
    MAX_MOVE_FEATURES = 4 + 3 * MOST_TAKERS,
};
_Static_assert((int)ALL_POLICY_FEATURES == LG_POLICY_INPUTS, "a row for each feature");

/* The men that the sliders of `color` come to attack as a man leaves their line. */
LG_INLINE lg_bitboard uncovered(const lg_position *position, lg_color color, lg_square from,
                                lg_square to)
{
    lg_bitboard diagonal = lg_bishop_attacks(from, lg_occupied(position));
    lg_bitboard straight = lg_rook_attacks(from, lg_occupied(position)), lines = 0;
    lg_bitboard sliders =
        (diagonal & lg_diagonal_sliders(position)) | (straight & lg_straight_sliders(position));
    LG_EACH_SQUARE (slider, sliders & position->by_color[color]) {
        lg_bitboard line = lg_ray_through[slider][from];
        lines |= lg_has(line, to) ? 0 : line;
    }
    return lines & (diagonal | straight) & position->by_color[!color];
}

/* Returns the number of features. */
LG_INLINE int list_move_inputs(uint16_t features[MAX_MOVE_FEATURES], const lg_position *position,
                               const lg_scene *scene, lg_move move)
{
    lg_color us = position->turn;
    const lg_army *enemy = &scene->armies[!us];
    lg_square from = lg_move_from(move), to = lg_move_to(move), flip = us * 56;
    lg_piece mover = lg_man_on(position, from), promotion = lg_move_promotion(move);
    lg_piece piece = promotion == LG_NO_PIECE ? mover : promotion;
    lg_bitboard rest = position->by_color[us] ^ lg_bit(from);
    lg_bitboard occupied = lg_occupied(position) ^ lg_bit(from) ^ lg_bit(to);

    lg_bitboard takers = lg_attackers(position, !us, to, occupied);
    if (mover == LG_PAWN && (from ^ to) == 16)
        takers |= lg_en_passant_capturers(position, LG_ANTICHESS, !us, to ^ 8);
    lg_bitboard attacks = lg_man_attacks(us, piece, to, occupied), steps = attacks & ~occupied;
    int guards = lg_min(lg_count(lg_attackers(position, us, to, occupied & ~takers) & rest), 2);
    int victims = lg_min(lg_count(attacks & position->by_color[!us]), 2);
    int left_open = uncovered(position, !us, from, to) ? 2 : (rest & enemy->once) != 0;
    int tactic = ((piece * 3 + lg_min(lg_count(takers), 2)) * 2 + (guards > 0)) * 3 + victims;

    uint16_t *next = features;
    *next++ = (uint16_t)(FROM_FEATURES + mover * 64 + (from ^ flip));
    *next++ = (uint16_t)(TO_FEATURES + (piece * 2 + (takers != 0)) * 64 + (to ^ flip));
    *next++ = (uint16_t)(TACTIC_FEATURES + (tactic * 3 + left_open) * 2 +
                         (uncovered(position, us, from, to) != 0));
    *next++ =
        (uint16_t)(PROSPECT_FEATURES + piece * 20 + lg_min(lg_count(steps & enemy->steps), 4) * 4 +
                   lg_min(lg_count(steps & enemy->once), 3));
    for (int i = 0; takers && i < MOST_TAKERS; i++, takers &= takers - 1) {
        lg_square square = lg_first(takers);
        lg_piece taker = lg_man_on(position, square);
        int further = lg_count(lg_man_attacks(!us, taker, to, occupied ^ lg_bit(square)) & rest);
        *next++ = (uint16_t)(TAKER_FEATURES + ((piece * 6 + taker) * 3 + lg_min(further, 2)) * 3 +
                             guards);
        *next++ = (uint16_t)(TAKER_FROM_FEATURES + taker * 64 + (square ^ flip));
        *next++ = (uint16_t)(TAKER_TO_FEATURES + taker * 64 + (to ^ flip));
    }
    return (int)(next - features);
}

LG_INLINE void list_guess_inputs(uint16_t features[2], const int half_octaves[2])
{
    for (int side = 0; side < 2; side++)
        features[side] = (uint16_t)(GUESS_FEATURES + side * 64 + lg_min(half_octaves[side], 63));
}
