#include "notation/piece_list.h"

#include "base/error.h"
#include "notation/language.h"
#include "notation/problem_scan.h"
#include "rules/bitboard.h"
#include "rules/names.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static const char separators[] = " \t\r\n,.:()";

const char *lg_problem_symbol(lg_piece piece, lg_language language)
{
    if (piece == LG_KNIGHT && language == LG_ENGLISH)
        return "S";
    return piece == LG_PAWN && language == LG_NORWEGIAN ? "B" : lg_piece_symbol(piece, language);
}

typedef struct reader {
    lg_scan scan;
    lg_setup *setup;
    lg_color color;
    lg_piece piece;       /* the last that had its letter */
    const char *last_end; /* of the last man */
    bool letters_pawns;   /* so that a bare square is no pawn unless it follows one */
    long counts[2];       /* as in "(3+1)", or -1 */
} reader;

static bool letters_pawns(lg_scan scan)
{
    lg_written_man man;
    lg_square square;
    for (const char *at = scan.text; *at; at++) {
        scan.at = at;
        if (lg_scan_man(&scan, &man, &square) && man.piece == LG_PAWN)
            return true;
    }
    return false;
}

static bool place(reader *r, const char *start, lg_written_man man, lg_square square,
                  lg_error *error)
{
    bool runs_on = start == r->last_end || r->letters_pawns || lg_has(LG_BACK_RANKS, square);
    if (man.piece != LG_NO_PIECE || !runs_on)
        r->piece = man.piece == LG_NO_PIECE ? LG_PAWN : man.piece;
    r->color = man.color == LG_NO_COLOR ? r->color : (lg_color)man.color;
    r->last_end = r->scan.at;
    if (lg_setup_man(r->setup, square).piece != LG_NO_PIECE)
        return lg_fail(error, LG_ERROR_ILLEGAL, "two men stand on %s", lg_square_name(square));
    r->setup->men[r->color][r->piece] |= lg_bit(square);
    return true;
}

static bool read_counts(reader *r, lg_error *error)
{
    for (int color = LG_WHITE; color <= LG_BLACK; color++) {
        if (!isdigit((unsigned char)*r->scan.at))
            return lg_scan_fail(&r->scan, "the number of men, as in (3+1),", error);
        char *end;
        r->counts[color] = strtol(r->scan.at, &end, 10);
        r->scan.at = end;
        lg_scan_past(&r->scan, " +");
    }
    return true;
}

static bool read_item(reader *r, lg_error *error)
{
    const char *start = r->scan.at;
    lg_written_man man;
    lg_square square;
    lg_color color;
    if (lg_scan_man(&r->scan, &man, &square))
        return place(r, start, man, square, error);
    if (isdigit((unsigned char)*start))
        return read_counts(r, error);
    r->piece = LG_PAWN;
    if (lg_scan_color(&r->scan, &color))
        *(lg_scan_turn(&r->scan) ? &r->setup->turn : &r->color) = color;
    else if (lg_scan_word(&r->scan, "-|/|;|vs|v"))
        r->color = LG_BLACK;
    else
        return lg_scan_fail(&r->scan, "a man such as Kb1, or White or Black,", error);
    return true;
}

static bool check_counts(const reader *r, lg_error *error)
{
    for (int color = LG_WHITE; color <= LG_BLACK; color++) {
        int count = 0;
        for (int piece = LG_PAWN; piece <= LG_KING; piece++)
            count += lg_count(r->setup->men[color][piece]);
        if (count == 0)
            return lg_fail(error, LG_ERROR_ILLEGAL, "the list gives %s no men",
                           lg_side_title(color));
        if (r->counts[color] >= 0 && r->counts[color] != count)
            return lg_fail(error, LG_ERROR_ILLEGAL, "the list gives %s %d men, but counts %ld",
                           lg_side_title(color), count, r->counts[color]);
    }
    return true;
}

bool lg_setup_from_piece_list(lg_setup *setup, const char *text, lg_language language,
                              lg_error *error)
{
    *setup = (lg_setup){.en_passant = LG_NO_SQUARE, .fullmove_number = 1};
    reader r = {.setup = setup, .counts = {-1, -1}};
    if (!lg_scan_begin(&r.scan, text, language, error))
        return false;
    r.letters_pawns = letters_pawns(r.scan);
    for (lg_scan_past(&r.scan, separators); *r.scan.at; lg_scan_past(&r.scan, separators))
        if (!read_item(&r, error))
            return false;
    return check_counts(&r, error);
}

void lg_piece_list_write(lg_buffer *text, const lg_position *position, lg_color color,
                         lg_language language)
{
    const char *gap = "";
    for (int piece = LG_KING; piece >= LG_PAWN; piece--)
        LG_EACH_SQUARE (square, lg_men(position, color, piece)) {
            lg_buffer_printf(text, "%s%s%s", gap, lg_problem_symbol(piece, language),
                             lg_square_name(square));
            gap = ", ";
        }
}
