#include "notation/san_write.h"

#include "notation/language.h"
#include "rules/bitboard.h"

#include <stdio.h>
#include <string.h>

static char file_letter(lg_square square) { return (char)('a' + lg_file_of(square)); }
static char rank_digit(lg_square square) { return (char)('1' + lg_rank_of(square)); }

/* As much of the origin as tells this piece from its kin that can also go there. */
static char *write_origin(char *out, const lg_position *position, lg_move move, lg_piece piece)
{
    lg_square from = lg_move_from(move);
    lg_bitboard kin = lg_men(position, position->turn, piece) & ~lg_bit(from);
    if (!kin)
        return out;
    lg_move_list legal;
    lg_legal_moves(position, &legal);
    lg_bitboard rivals = 0;
    for (int i = 0; i < legal.count; i++)
        if (lg_move_to(legal.moves[i]) == lg_move_to(move) &&
            lg_move_kind(legal.moves[i]) != LG_MOVE_CASTLE)
            rivals |= kin & lg_bit(lg_move_from(legal.moves[i]));

    bool same_file = rivals & LG_FILE_A << lg_file_of(from);
    bool same_rank = rivals & LG_RANK_1 << 8 * lg_rank_of(from);
    if (rivals && (!same_file || same_rank))
        *out++ = file_letter(from);
    if (same_file)
        *out++ = rank_digit(from);
    return out;
}

static char *write_step(char *out, const lg_position *position, lg_move move, lg_language language)
{
    lg_piece piece = lg_piece_at(position, lg_move_from(move));
    bool captures = lg_is_capture(position, move);
    if (piece != LG_PAWN && piece != LG_NO_PIECE)
        out = write_origin(stpcpy(out, lg_piece_symbol(piece, language)), position, move, piece);
    else if (captures)
        *out++ = file_letter(lg_move_from(move));
    if (captures)
        *out++ = 'x';
    *out++ = file_letter(lg_move_to(move));
    *out++ = rank_digit(lg_move_to(move));
    if (lg_move_promotion(move) == LG_NO_PIECE)
        return out;
    *out++ = '=';
    return stpcpy(out, lg_piece_symbol(lg_move_promotion(move), language));
}

static const char *check_sign(const lg_position *position, lg_move move)
{
    if (position->rules.variant != LG_CHESS)
        return "";
    lg_position after = *position;
    lg_play(&after, move);
    if (!lg_in_check(&after))
        return "";
    lg_move_list replies;
    lg_legal_moves(&after, &replies);
    return replies.count ? "+" : "#";
}

char *lg_move_to_san(const lg_position *position, lg_move move, lg_language language,
                     char san[LG_SAN_SIZE])
{
    if (move == LG_NULL_MOVE || move == LG_NO_MOVE) {
        stpcpy(san, "--");
        return san;
    }
    char *end = lg_move_kind(move) == LG_MOVE_CASTLE
                    ? stpcpy(san, lg_move_to(move) > lg_move_from(move) ? "O-O" : "O-O-O")
                    : write_step(san, position, move, language);
    stpcpy(end, check_sign(position, move));
    return san;
}

char *lg_move_number(const lg_position *position, char number[LG_MOVE_NUMBER_SIZE])
{
    snprintf(number, LG_MOVE_NUMBER_SIZE, "%u%s", position->fullmove_number,
             position->turn == LG_WHITE ? ". " : "... ");
    return number;
}

char *lg_numbered_san(const lg_position *position, lg_move move, lg_language language, bool resumes,
                      char text[LG_NUMBERED_SAN_SIZE])
{
    text[0] = '\0';
    if (resumes || position->turn == LG_WHITE)
        lg_move_number(position, text);
    lg_move_to_san(position, move, language, text + strlen(text));
    return text;
}

char *lg_line_to_san(const lg_position *start, const lg_move *moves, int count,
                     lg_language language, char *text, size_t size)
{
    if (size == 0)
        return text;
    text[0] = '\0';
    lg_position position = *start;
    size_t used = 0;
    for (int i = 0; i < count; i++) {
        char move[LG_NUMBERED_SAN_SIZE];
        lg_numbered_san(&position, moves[i], language, i == 0, move);
        if (used + (i > 0) + strlen(move) >= size)
            break;
        used += (size_t)snprintf(text + used, size - used, "%s%s", i > 0 ? " " : "", move);
        lg_play(&position, moves[i]);
    }
    return text;
}
