/* The squares that each side's men attack, and what that says of their freedom and their aim. */
#pragma once

#include "eval/chess_geometry.h"
#include "rules/attacks.h"

typedef struct chess_reach {
    lg_bitboard by[6], all, twice;
    lg_bitboard target; /* the squares round the enemy king */
    /* Sixteen bits for each kind of piece. */
    lg_bitboard mobility;       /* how many moves a piece has that no lesser man meets */
    lg_bitboard mobility_again; /* where a second piece has as many */
    lg_bitboard cornered;       /* the pieces with no safe move */
    int king_attackers;
} chess_reach;

/* One of `most` bits for a count from 1 up. None for 0, the commonest, which then costs nothing. */
LG_INLINE lg_bitboard count_bit(int count, int most) { return lg_bit(lg_min(count, most)) >> 1; }

LG_INLINE lg_bitboard any(lg_bitboard set) { return set != 0; }

LG_INLINE void begin_reach(chess_reach *reach, const lg_position *position, lg_color color)
{
    lg_bitboard pawns = lg_men(position, color, LG_PAWN), ahead = lg_forward(color, pawns);
    lg_bitboard ring = lg_king_attacks[king_of(position, !color)];
    reach->target = ring | lg_forward(!color, ring);
    reach->by[LG_PAWN] = lg_attacked_by_pawns(color, pawns);
    reach->by[LG_KING] = lg_king_attacks[king_of(position, color)];
    reach->all = reach->by[LG_PAWN] | reach->by[LG_KING];
    reach->twice = (lg_west(ahead) & lg_east(ahead)) | (reach->by[LG_PAWN] & reach->by[LG_KING]);
    reach->mobility = reach->mobility_again = reach->cornered = 0;
    reach->king_attackers = 0;
}

LG_INLINE void reach_with(chess_reach *reach, const lg_position *position, lg_color color,
                          lg_piece piece, lg_bitboard unsafe)
{
    lg_bitboard useful = ~(unsafe | lg_men(position, color, LG_PAWN));
    /* A piece looks through its own queen, and a rook through its twin: that is a battery. */
    lg_bitboard clear = piece == LG_QUEEN  ? 0
                        : piece == LG_ROOK ? lg_straight_sliders(position)
                                           : position->by_piece[LG_QUEEN];
    lg_bitboard blockers = lg_occupied(position) & ~(clear & position->by_color[color]);
    int first = 16 * (piece - LG_KNIGHT);
    reach->by[piece] = 0;
    LG_EACH_SQUARE (from, lg_men(position, color, piece)) {
        lg_bitboard attacks = lg_piece_attacks(piece, from, blockers);
        reach->twice |= reach->all & attacks;
        reach->all |= attacks;
        reach->by[piece] |= attacks;
        int moves = lg_count(attacks & useful);
        lg_bitboard freedom = lg_bit(first + lg_min(piece == LG_QUEEN ? moves * 2 / 3 : moves, 15));
        reach->mobility_again |= reach->mobility & freedom;
        reach->mobility |= freedom;
        reach->cornered |= (lg_bitboard) !(attacks & useful & ~position->by_color[color]) << from;
        reach->king_attackers += (attacks & reach->target) != 0;
    }
}

/* The lesser pieces come first, since the greater must keep out of their way. */
LG_INLINE void find_chess_reaches(chess_reach *white, chess_reach *black,
                                  const lg_position *position)
{
    begin_reach(white, position, LG_WHITE);
    begin_reach(black, position, LG_BLACK);
    lg_bitboard by_white = white->by[LG_PAWN], by_black = black->by[LG_PAWN];
    reach_with(white, position, LG_WHITE, LG_KNIGHT, by_black);
    reach_with(black, position, LG_BLACK, LG_KNIGHT, by_white);
    reach_with(white, position, LG_WHITE, LG_BISHOP, by_black);
    reach_with(black, position, LG_BLACK, LG_BISHOP, by_white);
    by_white |= white->by[LG_KNIGHT] | white->by[LG_BISHOP];
    by_black |= black->by[LG_KNIGHT] | black->by[LG_BISHOP];
    reach_with(white, position, LG_WHITE, LG_ROOK, by_black);
    reach_with(black, position, LG_BLACK, LG_ROOK, by_white);
    reach_with(white, position, LG_WHITE, LG_QUEEN, by_black | black->by[LG_ROOK]);
    reach_with(black, position, LG_BLACK, LG_QUEEN, by_white | white->by[LG_ROOK]);
}
