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
    if (black < 0 || white + black < 1 || white + black > 2 || is_digit(next) ||
        (bracketed && next != ')'))
        return 0;
    if (white + black == 2)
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

typedef struct sign {
    const char *text;
    int glyph;
} sign;

#define MOVERS(glyph) ((glyph) | LG_SIGN_OF_MOVER)
#define NEXT_MOVES(glyph) ((glyph) | LG_SIGN_OF_NEXT_MOVE)

/* A sign stands before any that it begins with. */
/* clang-format off */
static const sign signs[] = {
    {"!!", 3}, {"??", 4}, {"!?", 5}, {"?!", 6}, {"!", 1}, {"?", 2},
    {"‼", 3}, {"⁇", 4}, {"⁉", 5}, {"⁈", 6}, {"□", 7},
    /* Compensation. */
    {"=/∞", MOVERS(44)}, {"=∞", MOVERS(44)}, {"∞/=", MOVERS(44)}, {"⯹", MOVERS(44)},
    /* Who stands better. */
    {"+/=", 14}, {"+=", 14}, {"=/+", 15}, {"=+", 15}, {"+/-", 16}, {"-/+", 17},
    {"+--", 20}, {"--+", 21}, {"+-", 18}, {"-+", 19}, {"=", 10},
    {"∞", 13}, {"⩲", 14}, {"⩱", 15}, {"±", 16}, {"∓", 17},
    /* Zugzwang, space, development, initiative, attack, counterplay, time trouble. */
    {"⨀", 22}, {"⊙", 22}, {"○", MOVERS(26)}, {"⟳", MOVERS(32)}, {"↑↑", MOVERS(32)},
    {"↑", MOVERS(36)}, {"→", MOVERS(40)}, {"⇆", MOVERS(132)}, {"⇄", MOVERS(132)},
    {"⨁", MOVERS(138)}, {"⊕", MOVERS(138)},
    /* With the idea, aimed against, better is, worse is. */
    {"∆", 140}, {"Δ", 140}, {"∇", 141}, {"⌓", NEXT_MOVES(142)}, {"≤", NEXT_MOVES(143)},
    {"+", -1}, {"#", -1}, {"†", -1}, {"‡", -1}, {"e.p.", -1}, {"e.p", -1}, {"(=)", -1},
};
/* clang-format on */

size_t lg_match_glyph(lg_text_source *text, size_t offset, int *glyph)
{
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

/* Reads up to `most` digits, and returns how many there were. */
static int match_digits(lg_text_source *text, size_t *offset, int most, int *number)
{
    int count = 0;
    for (*number = 0; count < most && is_digit(lg_text_peek(text, *offset)); count++)
        *number = *number * 10 + (int)(lg_text_peek(text, (*offset)++) - '0');
    return count;
}

size_t lg_match_move_time(lg_text_source *text, int *milliseconds)
{
    size_t at = 1;
    int seconds, part, colons = 0;
    if (lg_text_peek(text, 0) != '(' || !match_digits(text, &at, 2, &seconds))
        return 0;
    for (; colons < 2 && lg_text_peek(text, at) == ':'; colons++) {
        at++;
        if (match_digits(text, &at, 2, &part) != 2)
            return 0;
        seconds = 60 * seconds + part;
    }
    *milliseconds = 1000 * seconds;
    if (lg_text_peek(text, at) == '.') {
        at++;
        for (int digits = match_digits(text, &at, 3, &part); digits < 3; digits++)
            part *= 10;
        *milliseconds += part;
    }
    return colons > 0 && lg_text_peek(text, at) == ')' ? at + 1 : 0;
}
