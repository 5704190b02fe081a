#include "notation/pgn_symbols.h"

#include "base/compiler.h"

#include <string.h>

static bool is_digit(uint32_t character) { return character >= '0' && character <= '9'; }

size_t lg_match_literal(lg_text_source *text, size_t offset, const char *literal)
{
    size_t length = 0;
    while (*literal) {
        uint32_t character = (unsigned char)*literal;
        literal += character < 0x80 ? 1 : lg_utf8_decode(literal, strlen(literal), &character);
        if (lg_plain_at(text, offset + length++) != character)
            return 0;
    }
    return length;
}

/* One side's score, in half points; -1 if there is none at `*offset`. */
static int match_score(lg_text_source *text, size_t *offset)
{
    static const struct {
        const char *text;
        int halves;
    } scores[] = {{"1/2", 1}, {"½", 1}, {"0.5", 1}, {"0,5", 1}, {"1", 2}, {"0", 0}};
    for (int i = 0; i < LG_COUNT_OF(scores); i++) {
        size_t length = lg_match_literal(text, *offset, scores[i].text);
        *offset += length;
        if (length)
            return scores[i].halves;
    }
    return -1;
}

size_t lg_match_result(lg_text_source *text, lg_result *result)
{
    uint32_t first = lg_plain_at(text, 0);
    *result = LG_ONGOING;
    if (first == '*')
        return 1;
    bool bracketed = first == '(';
    size_t at = bracketed;
    int white = match_score(text, &at);
    if (white < 0)
        return 0;
    size_t after_white = at;
    at += lg_plain_at(text, at) == ' ';
    int black = -1;
    if (lg_plain_at(text, at) == '-' || lg_plain_at(text, at) == ':') {
        at += lg_plain_at(text, at + 1) == ' ' ? 2 : 1;
        black = match_score(text, &at);
    } else if (white == 1) { /* a draw may be a lone ½ */
        at = after_white;
        black = 1;
    }
    uint32_t next = lg_plain_at(text, at);
    if (white + black != 2 || is_digit(next) || (bracketed && next != ')'))
        return 0;
    *result = white == 2 ? LG_WHITE_WINS : white == 0 ? LG_BLACK_WINS : LG_DRAWN;
    return at + bracketed;
}

static size_t match_numbered_glyph(lg_text_source *text, size_t offset, int *glyph)
{
    size_t length = 1;
    for (*glyph = 0; length <= 4 && is_digit(lg_text_peek(text, offset + length)); length++)
        *glyph = *glyph * 10 + (int)(lg_text_peek(text, offset + length) - '0');
    return length > 1 && *glyph <= UINT8_MAX ? length : 0;
}

size_t lg_match_glyph(lg_text_source *text, size_t offset, int *glyph)
{
    /* A sign stands before any that it begins with. */
    static const struct {
        const char *text;
        int glyph;
    } signs[] = {{"!!", 3},   {"??", 4},   {"!?", 5},    {"?!", 6},   {"!", 1},    {"?", 2},
                 {"+/=", 14}, {"+=", 14},  {"=/+", 15},  {"=+", 15},  {"+/-", 16}, {"-/+", 17},
                 {"+--", 20}, {"--+", 21}, {"+-", 18},   {"-+", 19},  {"=", 10},   {"‼", 3},
                 {"⁇", 4},    {"⁉", 5},    {"⁈", 6},     {"□", 7},    {"∞", 13},   {"⩲", 14},
                 {"⩱", 15},   {"±", 16},   {"∓", 17},    {"⨀", 22},   {"+", -1},   {"#", -1},
                 {"†", -1},   {"‡", -1},   {"e.p.", -1}, {"e.p", -1}, {"(=)", -1}};
    uint32_t first = lg_plain_at(text, offset);
    if (first == '$')
        return match_numbered_glyph(text, offset, glyph);
    bool possible = first >= 0x80 || (first && strchr("!?+-=#(", (int)first)) ||
                    (first == 'e' && lg_text_peek(text, offset + 1) == '.');
    for (int i = 0; possible && i < LG_COUNT_OF(signs); i++) {
        size_t length = lg_match_literal(text, offset, signs[i].text);
        *glyph = signs[i].glyph;
        if (length)
            return length;
    }
    return 0;
}
