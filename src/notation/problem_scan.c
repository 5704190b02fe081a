#include "notation/problem_scan.h"

#include "base/error.h"
#include "notation/language.h"
#include "notation/utf8.h"
#include "rules/bitboard.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

enum { SHARP_S = 0xDF, ARROW = 0x2192, DOUBLE_ARROW = 0x2194 };

/* Problemists' German has the same letters as Norwegian, with B for a pawn. */
static lg_language language_of(const char *text, lg_language given)
{
    bool is_english = given == LG_ENGLISH || given == LG_FIGURINES;
    lg_language shown = LG_ENGLISH;
    for (; is_english && *text; text++)
        if (text[1] >= 'a' && text[1] <= 'h' && isdigit((unsigned char)text[2])) {
            if (strchr("AC", *text))
                return LG_ITALIAN;
            shown = strchr("DTL", *text) ? LG_NORWEGIAN : shown;
        }
    return is_english ? shown : given;
}

static void add_plainly(lg_buffer *plain, uint32_t character, lg_language language)
{
    lg_piece figurine =
        character > INT8_MAX ? lg_piece_of_symbol(character, language) : LG_NO_PIECE;
    char own[3] = {(char)(character > INT8_MAX || !character ? '?' : character)};
    if (figurine != LG_NO_PIECE) {
        own[0] = character == lg_figurine(LG_WHITE, figurine) ? 'w' : 'b';
        own[1] = *lg_problem_symbol(figurine, language);
    }
    const char *text = character == SHARP_S        ? "ss"
                       : character == ARROW        ? "->"
                       : character == DOUBLE_ARROW ? "<->"
                                                   : own;
    lg_buffer_add(plain, text, strlen(text));
}

bool lg_scan_begin(lg_scan *scan, const char *text, lg_language language, lg_error *error)
{
    size_t left = strnlen(text, LG_MAX_PIECE_LIST + 1);
    if (left > LG_MAX_PIECE_LIST)
        return lg_fail(error, LG_ERROR_LIMIT, "it is longer than %d bytes", LG_MAX_PIECE_LIST);
    scan->language = language_of(text, language);
    scan->at = scan->text;
    lg_buffer plain = {0};
    for (int length; left > 0; text += length, left -= (size_t)length) {
        uint32_t character;
        length = lg_utf8_decode(text, left, &character);
        add_plainly(&plain, lg_plain_character(character), scan->language);
    }
    snprintf(scan->text, sizeof scan->text, "%s", lg_buffer_text(&plain));
    bool ok = !plain.failed || lg_fail_memory(error);
    lg_buffer_destroy(&plain);
    return ok;
}

void lg_scan_past(lg_scan *scan, const char *characters)
{
    scan->at += strspn(scan->at, characters);
}

bool lg_scan_word(lg_scan *scan, const char *words)
{
    for (size_t length; *words; words += length + (words[length] == '|')) {
        length = strcspn(words, "|");
        if (strncasecmp(scan->at, words, length) == 0 &&
            !(isalpha((unsigned char)words[length - 1]) &&
              isalnum((unsigned char)scan->at[length]))) {
            scan->at += length;
            lg_scan_past(scan, " ");
            return true;
        }
    }
    return false;
}

bool lg_scan_color(lg_scan *scan, lg_color *color)
{
    *color = lg_scan_word(scan, "white|bianco|hvit|weiss|w") ? LG_WHITE : LG_BLACK;
    return *color == LG_WHITE || lg_scan_word(scan, "black|nero|svart|sort|schwarz|b");
}

bool lg_scan_turn(lg_scan *scan)
{
    return lg_scan_word(scan, "to play|to move|muove|i trekket|trekker|am zug|zieht");
}

bool lg_scan_square(lg_scan *scan, lg_square *square)
{
    const char *at = scan->at;
    if (at[0] < 'a' || at[0] > 'h' || at[1] < '1' || at[1] > '8' || isdigit((unsigned char)at[2]))
        return false;
    *square = lg_square_at(at[0] - 'a', at[1] - '1');
    scan->at += 2;
    return true;
}

static lg_piece piece_of(char letter, lg_language language)
{
    if (letter == 'S')
        return LG_KNIGHT;
    if (letter == 'P' || (letter == 'B' && language == LG_NORWEGIAN))
        return LG_PAWN;
    return lg_piece_of_symbol((unsigned char)letter, language);
}

bool lg_scan_man(lg_scan *scan, lg_written_man *man, lg_square *square)
{
    const char *start = scan->at;
    bool is_colored = *start && strchr("wbs", *start) && isupper((unsigned char)start[1]);
    man->color = is_colored ? *start != 'w' : LG_NO_COLOR;
    man->piece = piece_of(start[is_colored], scan->language);
    scan->at += is_colored + (man->piece != LG_NO_PIECE);
    lg_scan_past(scan, " ");
    if (lg_scan_square(scan, square))
        return true;
    scan->at = start;
    return false;
}

bool lg_scan_fail(const lg_scan *scan, const char *expected, lg_error *error)
{
    if (!*scan->at)
        return lg_fail(error, LG_ERROR_SYNTAX, "expected %s at the end", expected);
    return lg_fail(error, LG_ERROR_SYNTAX, "expected %s at '%.*s'", expected,
                   lg_clamp((int)strcspn(scan->at, " ,;\r\n"), 1, 20), scan->at);
}

lg_written_man lg_setup_man(const lg_setup *setup, lg_square square)
{
    for (int color = LG_WHITE; color <= LG_BLACK; color++)
        for (lg_piece piece = LG_PAWN; piece <= LG_KING; piece++)
            if (lg_has(setup->men[color][piece], square))
                return (lg_written_man){color, piece};
    return (lg_written_man){LG_NO_COLOR, LG_NO_PIECE};
}
