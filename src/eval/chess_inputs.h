/*
 * What a chess network sees. It is shown the patterns that players name, and corrects a count of
 * the material, because it must learn from millions of positions where others have billions.
 */
#pragma once

#include "eval/chess_geometry.h"
#include "eval/planes.h"

enum {
    PLANE_PASSED = 12,
    PLANE_WEAK_PAWNS = 14, /* isolated or doubled */
    PLANE_LINKED_PAWNS = 16,
    PLANE_THREATENED = 18, /* by a lesser man, or by any while undefended */
    PLANE_OPEN_ROOKS = 20,
    PLANE_OUTPOSTS = 22,
    /* The rest are numbers, a bit for each value. */
    PLANE_KING = 24,
    PLANE_MOBILITY = 26,
    PLANE_ENDING = 28,
    PLANE_MATERIAL = LG_PLANE_UNTURNED,
};

typedef struct chess_reach {
    lg_bitboard by[6], all, twice;
    lg_bitboard mobility;
    int king_attackers;
} chess_reach;

LG_INLINE void reach_with(chess_reach *reach, const lg_position *position, lg_color color,
                          lg_piece piece, lg_bitboard useful, lg_bitboard king_zone)
{
    lg_bitboard men = lg_men(position, color, piece);
    int moves = 0;
    reach->by[piece] = 0;
    LG_EACH_SQUARE (from, men) {
        lg_bitboard attacks = lg_piece_attacks(piece, from, lg_occupied(position));
        reach->twice |= reach->all & attacks;
        reach->all |= attacks;
        reach->by[piece] |= attacks;
        reach->king_attackers += (attacks & king_zone) != 0;
        moves += lg_count(attacks & useful);
    }
    int bucket = lg_min(piece == LG_KNIGHT ? moves : moves * 2 / 3, 15);
    reach->mobility |= (lg_bitboard)(men != 0) << (16 * (piece - LG_KNIGHT) + bucket);
}

LG_INLINE void find_chess_reach(chess_reach *reach, const lg_position *position, lg_color color)
{
    lg_bitboard pawns = lg_men(position, color, LG_PAWN), ahead = lg_forward(color, pawns);
    lg_bitboard useful = ~pawns & ~lg_attacked_by_pawns(!color, lg_men(position, !color, LG_PAWN));
    lg_bitboard zone = lg_king_attacks[king_of(position, !color)];
    zone |= lg_forward(!color, zone);
    reach->by[LG_PAWN] = lg_attacked_by_pawns(color, pawns);
    reach->by[LG_KING] = lg_king_attacks[king_of(position, color)];
    reach->all = reach->by[LG_PAWN] | reach->by[LG_KING];
    reach->twice = (lg_west(ahead) & lg_east(ahead)) | (reach->by[LG_PAWN] & reach->by[LG_KING]);
    reach->mobility = 0;
    reach->king_attackers = 0;
    reach_with(reach, position, color, LG_KNIGHT, useful, zone);
    reach_with(reach, position, color, LG_BISHOP, useful, zone);
    reach_with(reach, position, color, LG_ROOK, useful, zone);
    reach_with(reach, position, color, LG_QUEEN, useful, zone);
}

LG_INLINE lg_bitboard turned_for(lg_color color, lg_bitboard set)
{
    return color == LG_WHITE ? set : __builtin_bswap64(set);
}

/* Five ranks of three files, from the king's own rank forward, as 15 bits. */
LG_INLINE lg_bitboard before_king(lg_color color, lg_square king, lg_bitboard set)
{
    int corner = lg_rank_of(lg_relative(color, king)) * 8 + lg_clamp(lg_file_of(king), 1, 6) - 1;
    lg_bitboard window = turned_for(color, set) >> corner, bits = 0;
    for (int rank = 0; rank < 5; rank++)
        bits |= (window >> 8 * rank & 7) << 3 * rank;
    return bits;
}

LG_INLINE lg_bitboard king_bits(const lg_position *position, lg_color color, const chess_reach *own,
                                const chess_reach *enemy)
{
    lg_square king = king_of(position, color);
    lg_bitboard occupied = lg_occupied(position), ring = own->by[LG_KING];
    lg_bitboard weak = enemy->all & ~own->twice & (~own->all | ring | own->by[LG_QUEEN]);
    lg_bitboard safe = ~position->by_color[!color] & (~own->all | (weak & enemy->twice));
    lg_bitboard diagonal = lg_bishop_attacks(king, occupied) & safe;
    lg_bitboard straight = lg_rook_attacks(king, occupied) & safe;
    lg_bitboard safe_checks =
        (lg_bitboard)((lg_knight_attacks[king] & safe & enemy->by[LG_KNIGHT]) != 0) |
        (lg_bitboard)((diagonal & enemy->by[LG_BISHOP]) != 0) << 1 |
        (lg_bitboard)((straight & enemy->by[LG_ROOK]) != 0) << 2 |
        (lg_bitboard)(((diagonal | straight) & enemy->by[LG_QUEEN]) != 0) << 3;
    return before_king(color, king, lg_men(position, color, LG_PAWN)) |
           before_king(color, king, lg_men(position, !color, LG_PAWN)) << 15 | safe_checks << 30 |
           lg_bit(34 + lg_min(enemy->king_attackers, 5)) |
           lg_bit(40 + lg_min(lg_count(ring & weak), 5)) |
           lg_bit(46 + lg_min(lg_count(ring & enemy->all), 6)) |
           lg_bit(53 + lg_min(lg_count(ring & enemy->twice), 3)) |
           lg_bit(57 + lg_min(lg_count(ring & ~enemy->all & ~position->by_color[color]), 5));
}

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

LG_INLINE void describe_chess_army(lg_bitboard *planes, int side, const lg_position *position,
                                   lg_color color, const chess_reach *own, const chess_reach *enemy)
{
    const lg_bitboard *by = position->by_piece, men = position->by_color[color];
    lg_bitboard pawns = men & by[LG_PAWN], files = files_of(pawns), material = 0;
    for (int piece = LG_PAWN; piece <= LG_KING; piece++)
        planes[LG_PLANE_MEN + 6 * side + piece] = men & by[piece];
    for (int piece = LG_PAWN; piece <= LG_QUEEN; piece++)
        material |= lg_bit(10 * piece + lg_min(lg_count(men & by[piece]), 9));
    lg_bitboard passed = planes[PLANE_PASSED + side] = passed_pawns(position, color);
    planes[PLANE_WEAK_PAWNS + side] = pawns & (~beside(files) | ahead_of(!color, pawns));
    planes[PLANE_LINKED_PAWNS + side] = pawns & (own->by[LG_PAWN] | beside(pawns));
    planes[PLANE_THREATENED + side] =
        men & ((enemy->all & ~own->all) | (enemy->by[LG_PAWN] & ~pawns) |
               ((enemy->by[LG_KNIGHT] | enemy->by[LG_BISHOP]) & lg_straight_sliders(position)) |
               (enemy->by[LG_ROOK] & by[LG_QUEEN]));
    planes[PLANE_OPEN_ROOKS + side] = men & by[LG_ROOK] & ~files;
    planes[PLANE_OUTPOSTS + side] = men & (by[LG_KNIGHT] | by[LG_BISHOP]) & own->by[LG_PAWN] &
                                    ~beside(ahead_of(!color, by[LG_PAWN] ^ pawns));
    /* These are turned here so that lg_input_index() turns them back. */
    planes[PLANE_KING + side] = turned_for(position->turn, king_bits(position, color, own, enemy));
    planes[PLANE_MOBILITY + side] = turned_for(position->turn, own->mobility);
    planes[PLANE_ENDING + side] =
        turned_for(position->turn, ending_bits(position, color, passed, enemy));
    planes[PLANE_MATERIAL + side] = material;
}

LG_INLINE void find_chess_inputs(lg_inputs *inputs, const lg_position *position)
{
    chess_reach white, black;
    find_chess_reach(&white, position, LG_WHITE);
    find_chess_reach(&black, position, LG_BLACK);
    describe_chess_army(inputs->planes, position->turn, position, LG_WHITE, &white, &black);
    describe_chess_army(inputs->planes, !position->turn, position, LG_BLACK, &black, &white);
    int force = force_of(position, LG_WHITE) + force_of(position, LG_BLACK);
    inputs->head = (force > 10) + (force > 26) + (force > 46);
    inputs->prior = material_lead(position, position->turn);
}
