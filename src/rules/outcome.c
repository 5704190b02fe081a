#include "rules/outcome.h"

#include "rules/attacks.h"
#include "rules/movegen.h"

/* The colour of square that all these men stand on, or 0 if they use both or there are none. */
static lg_bitboard shade_of(lg_bitboard men)
{
    bool dark = men & LG_DARK_SQUARES, light = men & ~LG_DARK_SQUARES;
    return dark == light ? 0 : dark ? LG_DARK_SQUARES : ~LG_DARK_SQUARES;
}

/* Whether `color` can shuffle its bishops for ever, and can neither capture nor be captured. */
static bool is_sealed_off(const lg_position *position, lg_color color)
{
    lg_bitboard bishops = lg_men(position, color, LG_BISHOP);
    lg_bitboard pawns = lg_men(position, color, LG_PAWN);
    lg_bitboard enemies = position->by_color[!color];
    lg_bitboard shade = shade_of(bishops);
    if (!shade || enemies & shade || lg_forward(color, pawns) & ~position->by_piece[LG_PAWN] ||
        lg_attacked_by_pawns(color, pawns) & enemies)
        return false;
    lg_bitboard neighbours =
        lg_attacked_by_pawns(LG_WHITE, bishops) | lg_attacked_by_pawns(LG_BLACK, bishops);
    return neighbours & ~lg_occupied(position);
}

static bool could_mate(const lg_position *position, lg_color color)
{
    const lg_bitboard *by = position->by_piece;
    lg_bitboard force = position->by_color[color] & ~by[LG_KING];
    if (!force || force & (by[LG_PAWN] | by[LG_ROOK] | by[LG_QUEEN]))
        return force;
    /* A lone minor piece needs an enemy man that blocks its own king and cannot parry. */
    if (force & by[LG_KNIGHT])
        return lg_several(force) || position->by_color[!color] & ~(by[LG_KING] | by[LG_QUEEN]);
    return !shade_of(by[LG_BISHOP]) || by[LG_PAWN] || by[LG_KNIGHT];
}

bool lg_is_dead(const lg_position *position)
{
    if (position->rules.variant == LG_CHESS)
        return !could_mate(position, LG_WHITE) && !could_mate(position, LG_BLACK);
    return lg_may_be_dead(position) && position->en_passant == LG_NO_SQUARE &&
           is_sealed_off(position, LG_WHITE) && is_sealed_off(position, LG_BLACK);
}

bool lg_could_win(const lg_position *position, lg_color color)
{
    if (position->rules.variant == LG_CHESS)
        return could_mate(position, color);
    lg_bitboard own = position->by_color[color], enemies = position->by_color[!color];
    if (!own || !enemies)
        return !own;
    if (lg_is_dead(position))
        return false;
    if (position->by_piece[LG_BISHOP] == (own | enemies))
        return !shade_of(enemies) || !(own & ~shade_of(enemies));
    /* Of two lone knights on one colour, only the one that moves second can ever capture. */
    if (position->by_piece[LG_KNIGHT] == (own | enemies) && lg_count(own | enemies) == 2)
        return (shade_of(own) == shade_of(enemies)) == (position->turn == color);
    return true;
}

static lg_outcome without_moves(const lg_position *position)
{
    lg_color us = position->turn;
    if (lg_in_check(position))
        return (lg_outcome){lg_win_for(!us), LG_REASON_CHECKMATE};
    lg_value value =
        position->rules.variant == LG_CHESS ? LG_DRAW : lg_value_without_moves(position);
    return (lg_outcome){lg_result_of_value(value, us), LG_REASON_STALEMATE};
}

lg_outcome lg_position_outcome(const lg_position *position)
{
    bool codrus = position->rules.variant == LG_CODRUS;
    for (int color = LG_WHITE; color <= LG_BLACK; color++)
        if (lg_has_shed_all(position, color))
            return (lg_outcome){lg_win_for(color),
                                codrus ? LG_REASON_KING_CAPTURED : LG_REASON_NO_PIECES};
    if (lg_movegen_for(position->rules.variant)->count(position) == 0)
        return without_moves(position);
    if (lg_is_dead(position))
        return (lg_outcome){LG_DRAWN, LG_REASON_DEAD};
    if (position->halfmove_clock >= LG_FIFTY_MOVES)
        return (lg_outcome){LG_DRAWN, LG_REASON_FIFTY_MOVES};
    return (lg_outcome){LG_ONGOING, LG_REASON_NONE};
}
