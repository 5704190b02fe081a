#include "notation/san_read.h"

#include "base/error.h"
#include "notation/san_write.h"
#include "rules/play.h"

/* Castling is also written as the king's step, or as the king taking its rook: e1g1, e1h1. */
static bool fits_castling(const lg_position *position, const lg_move_pattern *pattern, lg_move move)
{
    lg_square from = lg_move_from(move), to = lg_move_to(move);
    bool is_short = to > from;
    if (pattern->castling)
        return pattern->castling == (is_short ? LG_CASTLES_SHORT : LG_CASTLES_LONG);
    lg_square rook = lg_castling_rook(position, position->turn, is_short);
    return (pattern->piece == LG_KING || pattern->piece == LG_NO_PIECE) &&
           pattern->promotion == LG_NO_PIECE && pattern->from == lg_bit(from) &&
           (pattern->to & (lg_bit(to) | lg_bit(rook)));
}

static bool fits(const lg_position *position, const lg_move_pattern *pattern, lg_move move)
{
    if (lg_move_kind(move) == LG_MOVE_CASTLE)
        return fits_castling(position, pattern, move);
    lg_square from = lg_move_from(move);
    return lg_has(pattern->to, lg_move_to(move)) && lg_has(pattern->from, from) &&
           (pattern->piece == LG_NO_PIECE || pattern->piece == lg_man_on(position, from)) &&
           (pattern->promotion == LG_NO_PIECE || pattern->promotion == lg_move_promotion(move));
}

static void find_fitting(const lg_position *position, const lg_move_pattern *pattern,
                         lg_move_list *list)
{
    lg_legal_moves(position, list);
    int kept = 0;
    for (int i = 0; i < list->count; i++)
        if (fits(position, pattern, list->moves[i]))
            list->moves[kept++] = list->moves[i];
    list->count = kept;
}

static lg_move_fault read_move(const lg_position *position, const char *text, lg_language language,
                               lg_spelling loosest, lg_move *move, lg_error *error)
{
    bool parsed = false;
    lg_move_pattern plainest;
    for (lg_spelling spelling = LG_AS_WRITTEN; spelling <= loosest; spelling++) {
        lg_move_pattern pattern;
        if (!lg_parse_move(text, language, spelling, &pattern))
            continue;
        lg_move_list fitting;
        find_fitting(position, &pattern, &fitting);
        if (fitting.count == 1) {
            *move = fitting.moves[0];
            return LG_NO_FAULT;
        }
        if (fitting.count > 1)
            return lg_refuse_several(position, &fitting, language, error);
        if (!parsed)
            plainest = pattern;
        parsed = true;
    }
    return parsed ? lg_refuse_pattern(position, &plainest, language, error)
                  : lg_refuse_text(text, language, error);
}

lg_move_fault lg_read_typed_move(const lg_position *position, const char *text,
                                 lg_language language, lg_move *move, lg_error *error)
{
    return read_move(position, text, language, LG_ALL_CAPITALS, move, error);
}

bool lg_move_from_text(const lg_position *position, const char *text, lg_language language,
                       lg_move *move, lg_error *error)
{
    return lg_read_typed_move(position, text, language, move, error) == LG_NO_FAULT;
}

static bool read_null_move(const lg_position *position, lg_move *move, lg_error *error)
{
    lg_move_list legal;
    lg_legal_moves(position, &legal);
    if (legal.count == 0)
        return lg_fail(error, LG_ERROR_ILLEGAL, "the game is over");
    if (lg_in_check(position))
        return lg_fail(error, LG_ERROR_ILLEGAL, "a player in check cannot pass");
    *move = LG_NULL_MOVE;
    return true;
}

bool lg_read_recorded_move(const lg_position *position, const char *text, lg_language language,
                           bool typed, lg_move *move, lg_error *error)
{
    if (lg_is_null_move_text(text)
            ? read_null_move(position, move, error)
            : read_move(position, text, language, typed ? LG_ALL_CAPITALS : LG_AS_WRITTEN, move,
                        error) == LG_NO_FAULT)
        return true;
    char number[LG_MOVE_NUMBER_SIZE];
    return lg_fail_within(error, "%s%s", lg_move_number(position, number), text);
}
