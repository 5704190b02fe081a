/*
 * What an antichess network sees. Beside the men it is shown where the armies touch, which a small
 * network learns only slowly from the men alone.
 */
#pragma once

#include "eval/planes.h"

/* Each kind has the side to move's plane, then the other side's. */
enum {
    PLANE_MEN = 0,        /* six for each side, by piece */
    PLANE_LURABLE = 12,   /* by piece: men that the enemy can move into the reach of */
    PLANE_VICTIMS = 24,   /* men that stand attacked */
    PLANE_CAPTURERS = 26, /* men that attack one */
    PLANE_OFFERS = 28,    /* attacked squares that a man can move to */
    PLANE_MOVES = 30,     /* a bit for the number of safe moves, one for offers */
};

typedef struct army_reach {
    lg_bitboard attacked, steps, pushes;
    lg_bitboard attacks[16];
    lg_bitboard pieces;
} army_reach;

LG_INLINE void find_reach(army_reach *reach, const lg_position *position, lg_color color)
{
    lg_bitboard occupied = lg_occupied(position), pawns = lg_men(position, color, LG_PAWN);
    lg_bitboard diagonal = lg_diagonal_sliders(position), straight = lg_straight_sliders(position);
    lg_bitboard by_pieces = 0;
    int count = 0;
    reach->pieces = position->by_color[color] ^ pawns;
    /*
     * Looking up all four ways and masking beats a branch on the kind of piece. A lookup that is
     * not wanted is made on an empty board, which stays in the cache.
     */
    LG_EACH_SQUARE (from, reach->pieces) {
        lg_bitboard as_bishop = -(diagonal >> from & 1), as_rook = -(straight >> from & 1);
        lg_bitboard attacks =
            (lg_knight_attacks[from] & -(position->by_piece[LG_KNIGHT] >> from & 1)) |
            (lg_king_attacks[from] & -(position->by_piece[LG_KING] >> from & 1)) |
            (lg_bishop_attacks(from, occupied & as_bishop) & as_bishop) |
            (lg_rook_attacks(from, occupied & as_rook) & as_rook);
        reach->attacks[count++] = attacks;
        by_pieces |= attacks;
    }
    lg_bitboard once = lg_forward(color, pawns) & ~occupied;
    reach->pushes = once | (lg_forward(color, once & lg_relative_rank(color, 2)) & ~occupied);
    reach->steps = reach->pushes | (by_pieces & ~occupied);
    reach->attacked = by_pieces | lg_attacked_by_pawns(color, pawns);
}

/* Fills one side's planes; `side` is 0 for the side to move. */
LG_INLINE void describe_army(lg_bitboard *planes, int side, const lg_position *position,
                             lg_color color, const army_reach *own, const army_reach *enemy)
{
    lg_bitboard enemies = position->by_color[!color], empty = ~lg_occupied(position);
    lg_bitboard pawns = lg_men(position, color, LG_PAWN);
    lg_bitboard lurable = pawns & lg_attacked_by_pawns(!color, enemy->steps);
    lg_bitboard capturers = pawns & lg_attacked_by_pawns(!color, enemies);
    int moves = lg_count(own->pushes), offers = lg_count(own->pushes & enemy->attacked);
    const lg_bitboard *attacks = own->attacks;
    LG_EACH_SQUARE (from, own->pieces) {
        lurable |= (lg_bitboard)((*attacks & enemy->steps) != 0) << from;
        capturers |= (lg_bitboard)((*attacks & enemies) != 0) << from;
        moves += lg_count(*attacks & empty);
        offers += lg_count(*attacks++ & empty & enemy->attacked);
    }
    for (int piece = LG_PAWN; piece <= LG_KING; piece++) {
        planes[PLANE_MEN + 6 * side + piece] = lg_men(position, color, piece);
        planes[PLANE_LURABLE + 6 * side + piece] = lurable & position->by_piece[piece];
    }
    planes[PLANE_VICTIMS + side] = position->by_color[color] & enemy->attacked;
    planes[PLANE_CAPTURERS + side] = capturers;
    planes[PLANE_OFFERS + side] = own->steps & enemy->attacked;
    planes[PLANE_MOVES + side] =
        lg_bit(lg_min(moves - offers, 43)) | lg_bit(44 + lg_min(offers, 19));
}

LG_INLINE void find_antichess_inputs(lg_inputs *inputs, const lg_position *position,
                                     lg_nnue_kind kind)
{
    lg_color us = position->turn;
    army_reach ours, theirs;
    find_reach(&ours, position, us);
    find_reach(&theirs, position, !us);
    describe_army(inputs->planes, 0, position, us, &ours, &theirs);
    describe_army(inputs->planes, 1, position, !us, &theirs, &ours);
    int men = lg_count_men(position);
    inputs->head = inputs->planes[PLANE_CAPTURERS] ? 0 : 1 + (men > 10) + (men > 20);
    inputs->bucket = kind == LG_NNUE_ANTICHESS ? inputs->head : 0;
    inputs->views[0] = lg_relative(us, 0);
    inputs->prior = 0;
}
