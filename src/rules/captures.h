/* Compulsory captures and the steps of one in Take Me, for those who put them to a player. */
#pragma once

#include <largesse/position.h>

/* The men that the side to move must take one of; none in chess. */
static inline lg_bitboard lg_compulsory_victims(const lg_position *position)
{
    lg_move_list moves;
    lg_legal_moves(position, &moves);
    lg_bitboard victims = 0;
    for (int i = 0; position->rules.variant != LG_CHESS && i < moves.count; i++) {
        lg_square victim = lg_move_victim(position, moves.moves[i]);
        victims |= victim == LG_NO_SQUARE ? 0 : 1ULL << victim;
    }
    return victims;
}

static inline void lg_keep_moves_from(lg_move_list *list, lg_square from)
{
    int kept = 0;
    for (int i = 0; i < list->count; i++)
        if (lg_move_from(list->moves[i]) == from)
            list->moves[kept++] = list->moves[i];
    list->count = kept;
}

/* Whether the move only names a victim, whose owner picks the capturer among `captures`. */
static inline bool lg_owner_picks_capturer(const lg_position *position, lg_move move,
                                           lg_move_list *captures)
{
    lg_square victim = lg_move_victim(position, move);
    if (position->rules.variant != LG_TAKEME || victim == LG_NO_SQUARE)
        return false;
    lg_captures_of(position, victim, captures);
    for (int i = 0; i < captures->count; i++)
        if (lg_move_from(captures->moves[i]) != lg_move_from(move))
            return true;
    return false;
}
