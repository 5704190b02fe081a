#include "notation/refusal.h"

#include "base/error.h"
#include "notation/language.h"
#include "rules/names.h"
#include "rules/play.h"

#include <stdio.h>

enum { MOST_MOVES_LISTED = 8 };

#define refuse(error, fault, ...) (lg_error_set(error, LG_ERROR_ILLEGAL, __VA_ARGS__), fault)

const char *lg_move_fault_name(lg_move_fault fault)
{
    static const char *const names[] = {
        [LG_FAULT_NOT_A_MOVE] = "not-a-move",       [LG_FAULT_FOREIGN_LETTER] = "foreign-letter",
        [LG_FAULT_AMBIGUOUS] = "ambiguous",         [LG_FAULT_NO_PROMOTION] = "no-promotion",
        [LG_FAULT_BAD_PROMOTION] = "bad-promotion", [LG_FAULT_MUST_CAPTURE] = "must-capture",
        [LG_FAULT_EN_PASSANT] = "en-passant",       [LG_FAULT_CASTLING] = "cannot-castle",
        [LG_FAULT_KING_IN_CHECK] = "king-in-check", [LG_FAULT_UNREACHABLE] = "unreachable",
        [LG_FAULT_GAME_OVER] = "game-over",
    };
    return names[fault];
}

lg_move_fault lg_refuse_text(const char *text, lg_language language, lg_error *error)
{
    lg_move_pattern pattern;
    for (int other = 0; other < LG_LETTERED_LANGUAGES; other++) {
        if (!lg_parse_move(text, (lg_language)other, LG_AS_WRITTEN, &pattern))
            continue;
        lg_error_set(error, LG_ERROR_SYNTAX, "that piece letter is %s, not %s",
                     lg_language_in_words((lg_language)other), lg_language_in_words(language));
        return LG_FAULT_FOREIGN_LETTER;
    }
    lg_error_set(error, LG_ERROR_SYNTAX, "that is not a move");
    return LG_FAULT_NOT_A_MOVE;
}

/* "<reason>: Nbd2 or Nfd2" */
static lg_move_fault refuse_among(const lg_position *position, lg_move_fault fault,
                                  const char *reason, const lg_move_list *moves,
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
    return refuse(error, fault, "%s: %s%s", reason, list,
                  moves->count > MOST_MOVES_LISTED ? " or another" : "");
}

lg_move_fault lg_refuse_several(const lg_position *position, const lg_move_list *fitting,
                                lg_language language, lg_error *error)
{
    /* Two moves between the same squares differ in their promotion. */
    for (int i = 1; i < fitting->count; i++)
        if (lg_move_from(fitting->moves[i]) == lg_move_from(fitting->moves[0]) &&
            lg_move_to(fitting->moves[i]) == lg_move_to(fitting->moves[0]) &&
            lg_move_promotion(fitting->moves[i]) != LG_NO_PIECE)
            return refuse_among(position, LG_FAULT_NO_PROMOTION, "the pawn must promote", fitting,
                                language, error);
    return refuse_among(position, LG_FAULT_AMBIGUOUS, "that is ambiguous", fitting, language,
                        error);
}

static lg_move_fault refuse_castling(const lg_position *position, lg_castling_side side,
                                     lg_error *error)
{
    lg_variant variant = position->rules.variant;
    if (!lg_has_castling(variant))
        return refuse(error, LG_FAULT_CASTLING, "there is no castling in %s",
                      lg_variant_name(variant));
    bool is_short = side == LG_CASTLES_SHORT;
    if (!(position->castling & (is_short ? LG_WHITE_SHORT : LG_WHITE_LONG) << 2 * position->turn))
        return refuse(error, LG_FAULT_CASTLING, "the right to castle on that side is gone");
    lg_square king = position->chess960 ? lg_first(lg_men(position, position->turn, LG_KING))
                                        : lg_relative(position->turn, lg_square_at(4, 0));
    lg_square rook = lg_castling_rook(position, position->turn, is_short);
    if (lg_between[king][rook] & lg_occupied(position))
        return refuse(error, LG_FAULT_CASTLING, "a piece stands between the king and the rook");
    return refuse(error, LG_FAULT_CASTLING,
                  "the king may not castle out of, through or into check");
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

static lg_move_fault refuse_unreachable(const lg_position *position, const lg_move_pattern *pattern,
                                        lg_bitboard men, lg_error *error)
{
    const char *color = lg_color_name(position->turn);
    const char *name = pattern->piece == LG_NO_PIECE ? "man" : lg_piece_name(pattern->piece);
    lg_square from = lg_first(pattern->from);
    const char *target = lg_square_name(lg_first(pattern->to));
    if (lg_several(pattern->to))
        return refuse(error, LG_FAULT_UNREACHABLE, "no %s pawn can make that capture", color);
    if (lg_several(pattern->from))
        return refuse(error, LG_FAULT_UNREACHABLE, "no %s %s can go to %s%s", color, name, target,
                      ~pattern->from && pattern->piece != LG_PAWN ? " from there" : "");
    if (!men)
        return refuse(error, LG_FAULT_UNREACHABLE, "there is no %s %s on %s", color, name,
                      lg_square_name(from));
    return refuse(error, LG_FAULT_UNREACHABLE, "the %s on %s cannot go to %s",
                  lg_piece_name(lg_man_on(position, from)), lg_square_name(from), target);
}

static lg_move_fault refuse_promotion(const lg_position *position, const lg_move_pattern *pattern,
                                      lg_move otherwise_legal, lg_error *error)
{
    if (lg_move_promotion(otherwise_legal) == LG_NO_PIECE)
        return refuse(error, LG_FAULT_BAD_PROMOTION,
                      "only a pawn that reaches the last rank promotes");
    return refuse(error, LG_FAULT_BAD_PROMOTION, "a pawn cannot promote to a %s in %s",
                  lg_piece_name(pattern->promotion), lg_variant_name(position->rules.variant));
}

/* The captures en passant that are meant by a pawn's move onto the pawn to be taken. */
static bool find_en_passant(const lg_position *position, const lg_move_list *legal, lg_bitboard men,
                            lg_bitboard to, lg_move_list *meant)
{
    meant->count = 0;
    for (int i = 0; i < legal->count; i++) {
        lg_move move = legal->moves[i];
        if (lg_move_kind(move) == LG_MOVE_EN_PASSANT && lg_has(men, lg_move_from(move)) &&
            lg_has(to, lg_move_victim(position, move)))
            meant->moves[meant->count++] = move;
    }
    return meant->count > 0;
}

lg_move_fault lg_refuse_pattern(const lg_position *position, const lg_move_pattern *pattern,
                                lg_language language, lg_error *error)
{
    lg_move_list legal, meant;
    lg_legal_moves(position, &legal);
    if (legal.count == 0)
        return refuse(error, LG_FAULT_GAME_OVER, "the game is over");

    lg_bitboard men = position->by_color[position->turn] & pattern->from;
    if (pattern->piece != LG_NO_PIECE)
        men &= position->by_piece[pattern->piece];
    for (int i = 0; i < legal.count && pattern->promotion != LG_NO_PIECE; i++)
        if (lg_has(men, lg_move_from(legal.moves[i])) &&
            lg_has(pattern->to, lg_move_to(legal.moves[i])))
            return refuse_promotion(position, pattern, legal.moves[i], error);
    if (find_en_passant(position, &legal, men, pattern->to, &meant))
        return refuse_among(position, LG_FAULT_EN_PASSANT,
                            "en passant, a pawn lands behind the one that it takes", &meant,
                            language, error);

    /* Whoever aims at an enemy man is trying to capture already. */
    bool aims_at_enemy =
        !(pattern->to & ~position->by_color[!position->turn]) && !pattern->castling;
    if (position->rules.variant != LG_CHESS && lg_is_capture(position, legal.moves[0]) &&
        !aims_at_enemy)
        return refuse_among(position, LG_FAULT_MUST_CAPTURE, "a capture is compulsory", &legal,
                            language, error);
    if (pattern->castling)
        return refuse_castling(position, pattern->castling, error);
    LG_EACH_SQUARE (from, men)
        if (reach(position, (lg_square)from) & pattern->to)
            return refuse(error, LG_FAULT_KING_IN_CHECK, "that leaves the king in check");
    return refuse_unreachable(position, pattern, men, error);
}
