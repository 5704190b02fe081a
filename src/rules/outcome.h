/* The endings, piece by piece, for searches that already know whether a move exists. */
#pragma once

#include "rules/bitboard.h"

enum { LG_FIFTY_MOVES = 100 }; /* in plies */

/* What a result is worth to `color`: LG_UNKNOWN while the game goes on. */
static inline lg_value lg_value_of_result(lg_result result, lg_color color)
{
    if (result == LG_ONGOING)
        return LG_UNKNOWN;
    return result == LG_DRAWN ? LG_DRAW : result == lg_win_for(color) ? LG_WIN : LG_LOSS;
}

static inline lg_result lg_result_of_value(lg_value value, lg_color color)
{
    if (value == LG_UNKNOWN)
        return LG_ONGOING;
    return value == LG_DRAW ? LG_DRAWN : lg_win_for(value == LG_WIN ? color : lg_opponent(color));
}

/* Whether `color` has shed what it must: every man, or in Codrus the king. Never so in chess. */
LG_INLINE bool lg_has_shed_all(const lg_position *position, lg_color color)
{
    return position->rules.variant == LG_CODRUS ? !lg_men(position, color, LG_KING)
                                                : !position->by_color[color];
}

/* Any form of antichess: the value for a side to move that has no legal move. */
LG_INLINE lg_value lg_value_without_moves(const lg_position *position)
{
    lg_stalemate rule = position->rules.stalemate;
    if (rule == LG_STALEMATE_WIN || lg_has_shed_all(position, position->turn))
        return LG_WIN;
    int surplus = lg_count(position->by_color[position->turn]) -
                  lg_count(position->by_color[!position->turn]);
    if (rule == LG_STALEMATE_DRAW || surplus == 0)
        return LG_DRAW;
    return surplus < 0 ? LG_WIN : rule == LG_STALEMATE_FEWER ? LG_LOSS : LG_DRAW;
}

/* The same ending in a game with no fifty-move rule. It may hide a repetition. */
static inline lg_outcome lg_outcome_unclocked(lg_outcome outcome)
{
    return outcome.reason == LG_REASON_FIFTY_MOVES ? (lg_outcome){LG_ONGOING, LG_REASON_NONE}
                                                   : outcome;
}

/* Whether neither side can ever win, as far as the rules recognise it. */
bool lg_is_dead(const lg_position *position);

/* Any form of antichess: a quick test that every dead position passes. */
LG_INLINE bool lg_may_be_dead(const lg_position *position)
{
    return (position->by_piece[LG_BISHOP] | position->by_piece[LG_PAWN]) == lg_occupied(position);
}
