#include "notation/move_pattern.h"

#include "notation/language.h"
#include "notation/utf8.h"
#include "rules/bitboard.h"

#include <string.h>

enum { LONGEST_MOVE = 16 };

/* A move's characters, which are eaten from both ends. */
typedef struct symbols {
    uint32_t at[LONGEST_MOVE];
    int begin, end;
} symbols;

static bool is_file(uint32_t symbol) { return symbol >= 'a' && symbol <= 'h'; }
static bool is_rank(uint32_t symbol) { return symbol >= '1' && symbol <= '8'; }
static bool is_small(uint32_t symbol) { return symbol >= 'a' && symbol <= 'z'; }
static bool is_capital(uint32_t symbol) { return symbol >= 'A' && symbol <= 'Z'; }
static uint32_t capital(uint32_t symbol) { return is_small(symbol) ? symbol - 'a' + 'A' : symbol; }
static uint32_t small(uint32_t symbol) { return is_capital(symbol) ? symbol - 'A' + 'a' : symbol; }

static bool is_among(uint32_t symbol, const char *set)
{
    return symbol && symbol < 0x80 && strchr(set, (int)symbol);
}

static int count(const symbols *text) { return text->end - text->begin; }
static uint32_t first(const symbols *text) { return count(text) ? text->at[text->begin] : 0; }

static uint32_t from_end(const symbols *text, int back)
{
    return back < count(text) ? text->at[text->end - 1 - back] : 0;
}

static bool eat_last(symbols *text, const char *set)
{
    bool found = is_among(from_end(text, 0), set);
    text->end -= found;
    return found;
}

/* Leaves out spaces, dots, and the selectors that make a figurine an emoji. */
static bool decode(const char *text, symbols *out)
{
    out->begin = out->end = 0;
    for (size_t at = 0, size = strlen(text); at < size;) {
        uint32_t symbol;
        at += (size_t)lg_utf8_decode(text + at, size - at, &symbol);
        symbol = lg_plain_character(symbol);
        if (is_among(symbol, " \n.") || symbol == 0xFE0E || symbol == 0xFE0F)
            continue;
        if (out->end == LONGEST_MOVE)
            return false;
        out->at[out->end++] = symbol;
    }
    return true;
}

static void strip_remarks(symbols *text)
{
    while (eat_last(text, "+#!?")) {
    }
    if (small(from_end(text, 1)) == 'e' && small(from_end(text, 0)) == 'p')
        text->end -= 2;
    while (eat_last(text, "+#")) {
    }
}

/* Only "NF3" and "E2E4", which have no small letter at all, may have capitals for files. */
static bool lower_capitals(symbols *text, lg_language language)
{
    for (int i = 0; i < text->end; i++) {
        if (is_small(text->at[i]))
            return false;
        bool names_piece = i == 0 && text->end > 2 && !is_rank(text->at[1]) &&
                           lg_piece_of_symbol(text->at[0], language) != LG_NO_PIECE;
        if (!names_piece)
            text->at[i] = small(text->at[i]);
    }
    return true;
}

static lg_castling_side parse_castling(const symbols *text)
{
    int rings = 0;
    for (int i = text->begin; i < text->end; i++) {
        if (!is_among(text->at[i], "Oo0-"))
            return LG_NO_CASTLING;
        rings += text->at[i] != '-';
    }
    return rings == 2 ? LG_CASTLES_SHORT : rings == 3 ? LG_CASTLES_LONG : LG_NO_CASTLING;
}

/* e8=Q, e8Q, e8/Q, e8(Q), and UCI's e7e8q, whose small letter is English in every language. */
static bool parse_promotion(symbols *text, lg_language language, lg_piece *promotion)
{
    *promotion = LG_NO_PIECE;
    eat_last(text, ")");
    bool marked = is_among(from_end(text, 1), "=/(");
    if (!marked && !is_among(from_end(text, 1), "18"))
        return true;
    uint32_t symbol = from_end(text, 0);
    if (count(text) == 5 && is_small(symbol) && is_rank(from_end(text, 3)))
        *promotion = lg_piece_of_symbol(capital(symbol), LG_ENGLISH);
    if (*promotion == LG_NO_PIECE)
        *promotion = lg_piece_of_symbol(capital(symbol), language);
    text->end -= 1 + marked;
    return *promotion != LG_NO_PIECE && *promotion != LG_PAWN;
}

static lg_piece parse_piece(symbols *text, lg_language language, lg_spelling spelling)
{
    uint32_t symbol = first(text);
    if (is_file(symbol) && spelling != LG_SMALL_PIECE_LETTER)
        return LG_NO_PIECE;
    lg_piece piece = lg_piece_of_symbol(capital(symbol), language);
    text->begin += piece != LG_NO_PIECE;
    return piece;
}

static lg_bitboard eat_rank(symbols *text)
{
    return is_rank(from_end(text, 0)) ? LG_RANK_1 << 8 * (text->at[--text->end] - '1') : 0;
}

static lg_bitboard eat_file(symbols *text)
{
    return is_file(from_end(text, 0)) ? LG_FILE_A << (text->at[--text->end] - 'a') : 0;
}

static bool parse_squares(symbols *text, lg_move_pattern *pattern)
{
    const lg_bitboard anywhere = ~(lg_bitboard)0;
    lg_bitboard to_rank = eat_rank(text);
    lg_bitboard to_file = eat_file(text);
    bool captures = eat_last(text, "xX:");
    if (!captures)
        eat_last(text, "-");
    lg_bitboard from_rank = eat_rank(text);
    lg_bitboard from_file = eat_file(text);

    if (pattern->piece == LG_NO_PIECE && !(from_file && from_rank))
        pattern->piece = LG_PAWN;
    bool pawn = pattern->piece == LG_PAWN;
    /* Older books write a pawn's capture by its files alone: "ed". */
    bool by_files = pawn && !from_rank && (lg_west(from_file) | lg_east(from_file)) & to_file;
    if (count(text) > 0 || !to_file || (!to_rank && !by_files) || (pawn && from_rank && !from_file))
        return false;
    if (pawn && !from_file)
        from_file = captures ? ~to_file : to_file;
    pattern->from = (from_file ? from_file : anywhere) & (from_rank ? from_rank : anywhere);
    pattern->to = to_file & (to_rank ? to_rank : anywhere);
    return true;
}

bool lg_parse_move(const char *text, lg_language language, lg_spelling spelling,
                   lg_move_pattern *pattern)
{
    symbols rest;
    if (!decode(text, &rest))
        return false;
    strip_remarks(&rest);
    if (spelling == LG_ALL_CAPITALS && !lower_capitals(&rest, language))
        return false;
    *pattern = (lg_move_pattern){
        .castling = parse_castling(&rest), .piece = LG_KING, .promotion = LG_NO_PIECE};
    if (pattern->castling)
        return true;
    if (!parse_promotion(&rest, language, &pattern->promotion))
        return false;
    pattern->piece = parse_piece(&rest, language, spelling);
    return parse_squares(&rest, pattern);
}

bool lg_is_null_move_text(const char *text)
{
    return strcmp(text, "--") == 0 || strcmp(text, "Z0") == 0 || strcmp(text, "0000") == 0 ||
           strcmp(text, "@@@@") == 0;
}

bool lg_looks_like_move(const char *text)
{
    lg_move_pattern pattern;
    for (int language = 0; language < LG_LETTERED_LANGUAGES; language++)
        if (lg_parse_move(text, (lg_language)language, LG_AS_WRITTEN, &pattern))
            return !lg_several(pattern.to); /* "de" and "fed" are words first */
    return lg_is_null_move_text(text);
}
