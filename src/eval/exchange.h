/* Static exchange evaluation (SEE): what a chess move wins after all captures on its square. */
#pragma once

#include "rules/attacks.h"

static inline int lg_exchange_worth(lg_piece piece)
{
    static const int worth[] = {100, 325, 325, 500, 975, 20000, 0};
    return worth[piece];
}

/* Whether it wins at least `threshold`. Pins are ignored. */
static inline bool lg_exchange_reaches(const lg_position *position, lg_move move, int threshold)
{
    if (lg_move_kind(move) != LG_MOVE_PLAIN)
        return threshold <= 0;
    lg_square from = lg_move_from(move), to = lg_move_to(move);
    lg_bitboard occupied = lg_occupied(position) ^ lg_bit(from);
    lg_piece exposed = lg_man_on(position, from);
    lg_color us = position->turn;

    /* By how much the mover is above the threshold. A side that is content stops capturing. */
    int surplus = lg_exchange_worth(lg_piece_at(position, to)) - threshold;
    for (lg_color side = !us; (surplus >= 0) != (side == us); side = !side) {
        lg_bitboard attackers = lg_attackers(position, side, to, occupied) & occupied;
        if (!attackers)
            break;
        surplus += side == us ? lg_exchange_worth(exposed) : -lg_exchange_worth(exposed);
        for (exposed = LG_PAWN; !(attackers & position->by_piece[exposed]);)
            exposed++;
        occupied ^= lg_bit(lg_first(attackers & position->by_piece[exposed]));
    }
    return surplus >= 0;
}
