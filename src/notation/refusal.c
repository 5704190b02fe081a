#include "notation/refusal.h"

#include "base/error.h"
#include "notation/language.h"
#include "rules/names.h"
#include "rules/play.h"

#include <stdio.h>

enum { MOST_MOVES_LISTED = 8 };

bool lg_refuse_text(const char *text, lg_language language, lg_error *error)
{
    lg_move_pattern pattern;
    for (int other = 0; other < LG_LETTERED_LANGUAGES; other++)
        if (lg_parse_move(text, (lg_language)other, LG_AS_WRITTEN, &pattern))
            return lg_fail(error, LG_ERROR_SYNTAX, "that piece letter is %s, not %s",
                           lg_language_in_words((lg_language)other),
                           lg_language_in_words(language));
    return lg_fail(error, LG_ERROR_SYNTAX, "that is not a move");
}

bool lg_refuse_among(const lg_position *position, const char *reason, const lg_move_list *moves,
                     lg_language language, lg_error *error)
{
    char list[MOST_MOVES_LISTED * (LG_SAN_SIZE + sizeof " or ")] = "";
    size_t used = 0;
    for (int i = 0; i < lg_min(moves->count, MOST_MOVES_LISTED); i++) {
        char san[LG_SAN_SIZE];
        const char *separator = i == 0 ? "" : i == moves->count - 1 ? " or " : ", ";
        used += (size_t)snprintf(list + used, sizeof list - used, "%s%s", separator,
                                 lg_move_to_san(position, moves->moves[i], language, san));
    }
    return lg_fail(error, LG_ERROR_ILLEGAL, "%s: %s%s", reason, list,
                   moves->count > MOST_MOVES_LISTED ? " or another" : "");
}

static bool refuse(lg_error *error, const char *reason)
{
    return lg_fail(error, LG_ERROR_ILLEGAL, "%s", reason);
}

static bool refuse_castling(const lg_position *position, lg_castling_side side, lg_error *error)
{
    lg_variant variant = position->rules.variant;
    if (!lg_has_castling(variant))
        return lg_fail(error, LG_ERROR_ILLEGAL, "there is no castling in %s",
                       lg_variant_name(variant));
    bool is_short = side == LG_CASTLES_SHORT;
    if (!(position->castling & (is_short ? LG_WHITE_SHORT : LG_WHITE_LONG) << 2 * position->turn))
        return refuse(error, "the right to castle on that side is gone");
    lg_square king = position->chess960 ? lg_first(lg_men(position, position->turn, LG_KING))
                                        : lg_relative(position->turn, lg_square_at(4, 0));
    lg_square rook = lg_castling_rook(position, position->turn, is_short);
    if (lg_between[king][rook] & lg_occupied(position))
        return refuse(error, "a piece stands between the king and the rook");
    return refuse(error, "the king may not castle out of, through or into check");
}

/* Where a man could go if checks and compulsory captures did not count. */
static lg_bitboard reach(const lg_position *position, lg_square from)
{
    lg_color color = position->turn;
    lg_bitboard occupied = lg_occupied(position);
    lg_piece piece = lg_man_on(position, from);
    if (piece != LG_PAWN)
        return lg_piece_attacks(piece, from, occupied) & ~position->by_color[color];
    lg_bitboard steps = lg_forward(color, lg_bit(from)) & ~occupied;
    steps |= lg_forward(color, steps & lg_relative_rank(color, 2)) & ~occupied;
    return steps | (lg_pawn_attacks[color][from] & position->by_color[!color]);
}

static bool refuse_unreachable(const lg_position *position, const lg_move_pattern *pattern,
                               lg_bitboard men, lg_error *error)
{
    const char *color = lg_color_name(position->turn);
    const char *name = pattern->piece == LG_NO_PIECE ? "man" : lg_piece_name(pattern->piece);
    lg_square from = lg_first(pattern->from);
    const char *target = lg_square_name(lg_first(pattern->to));
    if (lg_several(pattern->to))
        return lg_fail(error, LG_ERROR_ILLEGAL, "no %s pawn can make that capture", color);
    if (lg_several(pattern->from))
        return lg_fail(error, LG_ERROR_ILLEGAL, "no %s %s can go to %s%s", color, name, target,
                       ~pattern->from && pattern->piece != LG_PAWN ? " from there" : "");
    if (!men)
        return lg_fail(error, LG_ERROR_ILLEGAL, "there is no %s %s on %s", color, name,
                       lg_square_name(from));
    return lg_fail(error, LG_ERROR_ILLEGAL, "the %s on %s cannot go to %s",
                   lg_piece_name(lg_man_on(position, from)), lg_square_name(from), target);
}

static bool refuse_promotion(const lg_position *position, const lg_move_pattern *pattern,
                             lg_move otherwise_legal, lg_error *error)
{
    if (lg_move_promotion(otherwise_legal) == LG_NO_PIECE)
        return refuse(error, "only a pawn that reaches the last rank promotes");
    return lg_fail(error, LG_ERROR_ILLEGAL, "a pawn cannot promote to a %s in %s",
                   lg_piece_name(pattern->promotion), lg_variant_name(position->rules.variant));
}

bool lg_refuse_pattern(const lg_position *position, const lg_move_pattern *pattern,
                       lg_language language, lg_error *error)
{
    lg_move_list legal;
    lg_legal_moves(position, &legal);
    if (legal.count == 0)
        return refuse(error, "the game is over");

    lg_bitboard men = position->by_color[position->turn] & pattern->from;
    if (pattern->piece != LG_NO_PIECE)
        men &= position->by_piece[pattern->piece];
    for (int i = 0; i < legal.count && pattern->promotion != LG_NO_PIECE; i++)
        if (lg_has(men, lg_move_from(legal.moves[i])) &&
            lg_has(pattern->to, lg_move_to(legal.moves[i])))
            return refuse_promotion(position, pattern, legal.moves[i], error);

    if (position->rules.variant != LG_CHESS && lg_is_capture(position, legal.moves[0]))
        return lg_refuse_among(position, "a capture is compulsory", &legal, language, error);
    if (pattern->castling)
        return refuse_castling(position, pattern->castling, error);
    LG_EACH_SQUARE (from, men)
        if (reach(position, (lg_square)from) & pattern->to)
            return refuse(error, "that leaves the king in check");
    return refuse_unreachable(position, pattern, men, error);
}
