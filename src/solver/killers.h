/*
 * The killer heuristic, for proofs. Most defences fall to the same idea, so a move that has won is
 * tried early wherever its side's men stand as they did, against as many enemies.
 */
#pragma once

#include "base/random.h"
#include "rules/bitboard.h"

#include <largesse/position.h>

enum { LG_KILLER_COUNT = 1 << 14 };

typedef struct lg_killer {
    uint16_t check;
    lg_move move;
} lg_killer;

typedef struct lg_killers {
    lg_killer entries[LG_KILLER_COUNT];
} lg_killers;

typedef struct lg_killer_slot {
    lg_killer *entry;
    uint16_t check;
} lg_killer_slot;

LG_INLINE lg_killer_slot lg_killer_slot_of(lg_killers *killers, const lg_position *position)
{
    lg_bitboard men = position->by_color[position->turn];
    uint64_t enemies = (uint64_t)lg_count(position->by_color[!position->turn]);
    uint64_t hash = lg_mix(men + lg_mix((men & position->by_piece[LG_PAWN]) + enemies));
    return (lg_killer_slot){&killers->entries[hash % LG_KILLER_COUNT], (uint16_t)(hash >> 48)};
}

/* It may be no legal move, and is only compared with those. */
LG_INLINE lg_move lg_killer_in(lg_killer_slot slot)
{
    return slot.entry->check == slot.check ? slot.entry->move : LG_NO_MOVE;
}

LG_INLINE void lg_killer_set(lg_killer_slot slot, lg_move move)
{
    *slot.entry = (lg_killer){slot.check, move};
}
