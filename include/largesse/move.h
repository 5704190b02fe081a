/** @file Moves, packed into 16 bits. Stored formats rely on this packing. */
#ifndef LARGESSE_MOVE_H
#define LARGESSE_MOVE_H

#include <largesse/rules.h>

/** Bits 0-5 hold the origin, 6-11 the destination and 12-14 the kind. */
typedef uint16_t lg_move;

enum {
    LG_NO_MOVE = 0,
    LG_NULL_MOVE = 65, /**< a pass, as old records of odds games have; never a legal move */
};

/** A move's kind is one of these, or the lg_piece that a pawn promotes to. */
enum { LG_MOVE_PLAIN = 0, LG_MOVE_EN_PASSANT = 6, LG_MOVE_CASTLE = 7 };

/** Castling is the king's own step, e1 to g1; in a Chess960 position it goes to the rook. */
static inline lg_move lg_move_of(lg_square from, lg_square to, int kind)
{
    return (lg_move)(from | to << 6 | kind << 12);
}

static inline lg_square lg_move_from(lg_move move) { return move & 63; }
static inline lg_square lg_move_to(lg_move move) { return move >> 6 & 63; }
static inline int lg_move_kind(lg_move move) { return move >> 12; }

/** LG_NO_PIECE unless the move promotes. */
static inline lg_piece lg_move_promotion(lg_move move)
{
    int kind = lg_move_kind(move);
    return kind >= LG_KNIGHT && kind <= LG_KING ? (lg_piece)kind : LG_NO_PIECE;
}

/** Sixteen men of at most 27 moves each always fit, and so does any army in chess. */
enum { LG_MAX_MOVES = 448 };

typedef struct lg_move_list {
    int count;
    lg_move moves[LG_MAX_MOVES];
} lg_move_list;

#endif
