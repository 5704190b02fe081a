/*
 * What a chess network sees. It is shown the patterns that players name, and corrects a count of
 * the material, because it must learn from millions of positions where others have billions.
 */
#pragma once

#include "eval/chess_king.h"
#include "eval/chess_threats.h"
#include "eval/planes.h"

/* Each kind has White's plane, then Black's. The first six are its men, by piece. */
enum {
    PLANE_PASSED = 6,
    PLANE_WEAK_PAWNS, /* isolated or doubled */
    PLANE_LINKED_PAWNS,
    PLANE_OPEN_ROOKS,
    PLANE_OUTPOSTS,
    PLANE_FREE_PASSED,
    /* From here on the bits are not squares. */
    PLANE_SHELTER,
    PLANE_DANGER,
    PLANE_MOBILITY,
    PLANE_MOBILITY_AGAIN,
    PLANE_TACTICS,
    PLANE_THREATS,
    PLANE_ENDING,
    PLANE_MATERIAL,
};

_Static_assert(PLANE_MATERIAL + 1 == LG_ARMY_PLANES, "every plane has a name");

/* The race of the foremost passed pawn, and how the bishops suit the pawns. */
LG_INLINE lg_bitboard ending_bits(const lg_position *position, lg_color color, lg_bitboard passed,
                                  const chess_reach *enemy)
{
    lg_bitboard bits = 0, bishops = lg_men(position, color, LG_BISHOP);
    lg_bitboard enemy_bishops = lg_men(position, !color, LG_BISHOP);
    if (bishops && !lg_several(bishops)) {
        lg_bitboard shade = bishops & LG_DARK_SQUARES ? LG_DARK_SQUARES : ~LG_DARK_SQUARES;
        bits = lg_bit(lg_min(lg_count(lg_men(position, color, LG_PAWN) & shade), 6)) |
               (lg_bitboard)(enemy_bishops && !(enemy_bishops & shade)) << 7;
    }
    if (!passed)
        return bits;
    lg_square leader = 63 - __builtin_clzll(turned_for(color, passed));
    lg_square next = lg_relative(color, leader + 8), goal = lg_relative(color, leader | 56);
    int far = lg_rank_of(leader) >= 4;
    int head_start = distance(king_of(position, !color), goal) - (7 - lg_rank_of(leader)) +
                     (position->turn == color);
    return bits | lg_bit(8 + 8 * far + distance(king_of(position, color), next)) |
           lg_bit(24 + 8 * far + distance(king_of(position, !color), next)) |
           lg_bit(40 + 4 * far + lg_has(lg_occupied(position), next) +
                  2 * lg_has(enemy->all, next)) |
           (lg_bitboard)(force_of(position, !color) == 0) << (48 + lg_clamp(head_start, 0, 3));
}

LG_INLINE void describe_chess_army(lg_bitboard (*planes)[2], const lg_position *position,
                                   lg_color color, const chess_reach *own, const chess_reach *enemy)
{
    const lg_bitboard *by = position->by_piece, men = position->by_color[color];
    lg_bitboard pawns = men & by[LG_PAWN], files = files_of(pawns), material = 0;
    for (int piece = LG_PAWN; piece <= LG_KING; piece++)
        planes[piece][color] = men & by[piece];
    for (int piece = LG_PAWN; piece <= LG_QUEEN; piece++)
        material |= count_bit(lg_count(men & by[piece]), 9) << 10 * piece;
    lg_bitboard passed = planes[PLANE_PASSED][color] = passed_pawns(position, color);
    planes[PLANE_WEAK_PAWNS][color] = pawns & (~beside(files) | ahead_of(!color, pawns));
    planes[PLANE_LINKED_PAWNS][color] = pawns & (own->by[LG_PAWN] | beside(pawns));
    planes[PLANE_OPEN_ROOKS][color] = men & by[LG_ROOK] & ~files;
    planes[PLANE_OUTPOSTS][color] = men & (by[LG_KNIGHT] | by[LG_BISHOP]) & own->by[LG_PAWN] &
                                    ~beside(ahead_of(!color, by[LG_PAWN] ^ pawns));
    planes[PLANE_FREE_PASSED][color] =
        passed & ~lg_forward(!color, lg_occupied(position) | (enemy->all & ~own->all));
    planes[PLANE_SHELTER][color] = shelter_bits(position, color);
    planes[PLANE_DANGER][color] = danger_bits(position, color, own, enemy);
    planes[PLANE_MOBILITY][color] = own->mobility;
    planes[PLANE_MOBILITY_AGAIN][color] = own->mobility_again;
    planes[PLANE_TACTICS][color] = tactic_bits(position, color, own, enemy);
    planes[PLANE_THREATS][color] = threat_bits(position, color, own, enemy);
    planes[PLANE_ENDING][color] = ending_bits(position, color, passed, enemy);
    planes[PLANE_MATERIAL][color] = material;
}

LG_INLINE void find_chess_inputs(lg_inputs *inputs, const lg_position *position)
{
    chess_reach white, black;
    find_chess_reaches(&white, &black, position);
    lg_bitboard(*planes)[2] = (lg_bitboard(*)[2])inputs->planes;
    describe_chess_army(planes, position, LG_WHITE, &white, &black);
    describe_chess_army(planes, position, LG_BLACK, &black, &white);
    int force = force_of(position, LG_WHITE) + force_of(position, LG_BLACK);
    inputs->head = (force > 10) + (force > 26) + (force > 46);
    inputs->prior = material_lead(position, position->turn);
    /* Each side sees the board from its own end, mirrored if need be to put its king on the right.
     */
    for (int side = LG_WHITE; side <= LG_BLACK; side++)
        inputs->views[side] = lg_relative(side, lg_file_of(king_of(position, side)) < 4 ? 7 : 0);
}
