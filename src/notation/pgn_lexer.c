#include "notation/pgn_lexer.h"

#include "base/compiler.h"
#include "notation/language.h"
#include "notation/pgn_symbols.h"

#include <largesse/pgn.h>

#include <string.h>

enum { LONGEST_WORD = 40, LONGEST_TAG_HEAD = 255, LONGEST_SKIP = 1 << 16, NOVELTY_GLYPH = 146 };

static bool is_digit(uint32_t character) { return character >= '0' && character <= '9'; }

static bool is_letter(uint32_t character)
{
    return (character | 0x20) >= 'a' && (character | 0x20) <= 'z';
}

static void skip(lg_text_source *text, size_t count)
{
    while (count-- > 0)
        lg_text_take(text);
}

static size_t after_spaces(lg_text_source *text, size_t offset)
{
    for (size_t limit = offset + LONGEST_TAG_HEAD; offset < limit; offset++)
        if (lg_plain_at(text, offset) != ' ')
            break;
    return offset;
}

static bool ends_line(uint32_t character) { return character == '\n' || character == 0; }

static lg_token_kind fault(lg_lexer *lexer, const lg_token *token, lg_token_kind kind,
                           const char *message)
{
    lexer->words.length = token->text;
    lg_buffer_add(&lexer->words, message, strlen(message));
    return kind;
}

/* For a '[' at `offset`, the end of the name that follows it; 0 if none does. */
static size_t after_tag_name(lg_text_source *text, size_t offset)
{
    size_t at = after_spaces(text, offset + 1);
    if (!is_letter(lg_text_peek(text, at)))
        return 0;
    for (uint32_t c; at < offset + LONGEST_TAG_HEAD && (c = lg_text_peek(text, at)); at++)
        if (!is_letter(c) && !is_digit(c) && (c >= 0x80 || !strchr("_+#=:-", (int)c)))
            break;
    return at;
}

static bool opens_quoted_tag(lg_text_source *text, size_t offset)
{
    size_t name_end = lg_text_peek(text, offset) == '[' ? after_tag_name(text, offset) : 0;
    return name_end && lg_plain_at(text, after_spaces(text, name_end)) == '"';
}

/* [Round 1], alone on its line: returns where the bracket stands, or 0. */
static size_t find_bare_value_end(lg_text_source *text, size_t name_end)
{
    size_t at = name_end;
    while (at < name_end + LONGEST_TAG_HEAD && !ends_line(lg_text_peek(text, at)) &&
           lg_text_peek(text, at) != ']')
        at++;
    bool alone =
        lg_text_peek(text, at) == ']' && ends_line(lg_text_peek(text, after_spaces(text, at + 1)));
    return alone && lg_plain_at(text, name_end) == ' ' ? at : 0;
}

/*
 * Where the closing quote stands, or else the line's end. Only a quote before a bracket closes, as
 * people forget to escape the others; and "C:\games\"] ends at an escaped one for want of better.
 */
static size_t find_closing_quote(lg_text_source *text, bool typographic, bool *found)
{
    size_t at = 0, escaped_candidate = SIZE_MAX;
    bool escaped = false;
    for (uint32_t c; at <= LG_PGN_MAX_TEXT && !ends_line(c = lg_text_peek(text, at)); at++) {
        bool closes = (typographic ? lg_plain_character(c) : c) == '"' &&
                      lg_text_peek(text, after_spaces(text, at + 1)) == ']';
        *found = closes && !escaped;
        if (*found)
            return at;
        if (closes)
            escaped_candidate = at;
        escaped = c == '\\' && !escaped;
    }
    *found = escaped_candidate != SIZE_MAX && at <= LG_PGN_MAX_TEXT;
    return *found ? escaped_candidate : at;
}

static void copy_value(lg_lexer *lexer, size_t length)
{
    lg_text_source *text = &lexer->source;
    for (size_t i = 0; i < length; i++) {
        uint32_t character = lg_text_take(text), next = lg_text_peek(text, 0);
        if (character == '\\' && i + 1 < length && (next == '"' || next == '\\')) {
            character = lg_text_take(text);
            i++;
        }
        lg_buffer_add_character(&lexer->words, character);
    }
}

/* Returns LG_TOKEN_NOTHING, having taken nothing, if this bracket opens no tag. */
static lg_token_kind read_tag(lg_lexer *lexer, const lg_token *token)
{
    lg_text_source *text = &lexer->source;
    size_t name_end = after_tag_name(text, 0);
    bool quoted = opens_quoted_tag(text, 0);
    size_t bare_end =
        name_end && !quoted && token->line_ends ? find_bare_value_end(text, name_end) : 0;
    if (!quoted && !bare_end)
        return LG_TOKEN_NOTHING;

    for (size_t at = after_spaces(text, 1); at < name_end; at++)
        lg_buffer_add_character(&lexer->words, lg_text_peek(text, at));
    lg_buffer_add(&lexer->words, "", 1);
    size_t value = after_spaces(text, name_end);
    skip(text, value);
    if (!quoted) {
        copy_value(lexer, bare_end - value);
        skip(text, 1);
        return LG_TOKEN_TAG;
    }

    bool found = false;
    size_t length = find_closing_quote(text, lg_text_take(text) != '"', &found);
    if (!found) {
        skip(text, length);
        return length > LG_PGN_MAX_TEXT
                   ? fault(lexer, token, LG_TOKEN_TOO_LONG, "a tag is past the limit of 1 MB")
                   : fault(lexer, token, LG_TOKEN_BAD_TAG, "a tag does not end with \"]");
    }
    copy_value(lexer, length);
    skip(text, after_spaces(text, 1) + 1);
    return LG_TOKEN_TAG;
}

static bool begins_game(lg_text_source *text, size_t offset)
{
    return opens_quoted_tag(text, offset) &&
           (lg_text_peek(text, offset - 1) == '\n' || lg_match_literal(text, offset, "[Event \""));
}

/*
 * Where the comment that opens here ends. It was cut off if it runs into another game's tags, and
 * no brace closes it before the next opens: a comment may well quote a tag.
 */
static size_t find_comment_end(lg_text_source *text, bool *closed)
{
    size_t at = 1, next_game = 0;
    for (uint32_t c; at <= LG_PGN_MAX_TEXT + 1 && (c = lg_text_peek(text, at)); at++) {
        *closed = c == '}';
        if (*closed)
            return at;
        if (c == '{' && next_game)
            break;
        if (c == '[' && !next_game && begins_game(text, at))
            next_game = at;
    }
    return next_game ? next_game : at;
}

static void copy_comment(lg_lexer *lexer, size_t length)
{
    skip(&lexer->source, 1);
    for (size_t i = 1; i < length; i++)
        lg_buffer_add_character(&lexer->words, lg_text_take(&lexer->source));
}

static size_t find_line_end(lg_text_source *text)
{
    size_t at = 1;
    while (at <= LG_PGN_MAX_TEXT + 1 && !ends_line(lg_text_peek(text, at)))
        at++;
    return at;
}

static lg_token_kind read_comment(lg_lexer *lexer, const lg_token *token)
{
    lg_text_source *text = &lexer->source;
    bool braced = lg_text_peek(text, 0) == '{', closed = !braced;
    size_t length = braced ? find_comment_end(text, &closed) : find_line_end(text);
    if (length > LG_PGN_MAX_TEXT + 1 || !closed) {
        /* The line end stays, so that the next game's tags still start a line. */
        skip(text, length - (lg_text_peek(text, length - 1) == '\n'));
        return length > LG_PGN_MAX_TEXT + 1
                   ? fault(lexer, token, LG_TOKEN_TOO_LONG, "a comment is past the limit of 1 MB")
                   : fault(lexer, token, LG_TOKEN_CUT_COMMENT, "a comment is never closed with }");
    }
    copy_comment(lexer, length);
    skip(text, braced);
    return LG_TOKEN_COMMENT;
}

/* "12.", "12..." or "12"; but "0-0" and "0000" are moves. */
static bool read_number(lg_text_source *text, lg_token *token)
{
    uint32_t first = lg_text_peek(text, 0);
    if (!is_digit(first) || (first == '0' && lg_text_peek(text, 1) != '.'))
        return false;
    int number = 0;
    for (int i = 0; i < LONGEST_WORD && is_digit(lg_text_peek(text, 0)); i++)
        number = lg_min(number * 10 + (int)(lg_text_take(text) - '0'), UINT16_MAX);
    token->number = (uint16_t)number;
    return true;
}

static bool is_piece_at(lg_text_source *text, size_t offset)
{
    uint32_t symbol = lg_text_peek(text, offset);
    return is_letter(symbol) || lg_piece_of_symbol(symbol, LG_FIGURINES) != LG_NO_PIECE;
}

/* How many of the next characters belong to the word in hand. */
static size_t word_goes_on(lg_text_source *text)
{
    uint32_t character = lg_plain_at(text, 0);
    if (character == '=' && is_piece_at(text, 1))
        return 2;
    if (character == '(' && is_piece_at(text, 1) && lg_text_peek(text, 2) == ')')
        return 3;
    if (!character || (character < 0x80 && strchr(" \n{}()[;*.,$", (int)character)))
        return 0;
    int glyph;
    return lg_match_glyph(text, 0, &glyph) ? 0 : 1;
}

static lg_token_kind read_word(lg_lexer *lexer, lg_token *token)
{
    size_t length = 0;
    for (size_t more = 1; more && length < LONGEST_WORD; more = word_goes_on(&lexer->source))
        for (length += more; more > 0; more--)
            lg_buffer_add_character(&lexer->words,
                                    lg_plain_character(lg_text_take(&lexer->source)));
    if (lexer->words.failed || strcmp(lg_buffer_text(&lexer->words) + token->text, "N") != 0)
        return LG_TOKEN_WORD;
    token->number = NOVELTY_GLYPH;
    return LG_TOKEN_GLYPH;
}

static lg_token_kind read_movetext(lg_lexer *lexer, lg_token *token)
{
    lg_text_source *text = &lexer->source;
    lg_result result;
    int glyph;
    size_t length = lg_match_result(text, &result);
    if (length) {
        skip(text, length);
        token->number = (uint16_t)result;
        return LG_TOKEN_RESULT;
    }
    length = lg_match_glyph(text, 0, &glyph);
    if (length) {
        skip(text, length);
        token->number = (uint16_t)glyph;
        return glyph < 0 ? LG_TOKEN_NOTHING : LG_TOKEN_GLYPH;
    }
    if (lg_text_peek(text, 0) == '(' || lg_text_peek(text, 0) == ')')
        return lg_text_take(text) == '(' ? LG_TOKEN_OPEN : LG_TOKEN_CLOSE;
    return read_number(text, token) ? LG_TOKEN_NUMBER : read_word(lexer, token);
}

static bool is_filler(uint32_t character)
{
    return character == ' ' || character == '\n' || character == '.' || character == ',';
}

static lg_token_kind read_token(lg_lexer *lexer, lg_token *token)
{
    lg_text_source *text = &lexer->source;
    uint32_t first = lg_plain_at(text, 0);
    if (!first)
        return LG_TOKEN_END;
    if (is_filler(first))
        return LG_TOKEN_NOTHING;
    if (first == '%' && token->line_ends) {
        skip(text, find_line_end(text));
        return LG_TOKEN_NOTHING;
    }
    if (first == '{' || first == ';')
        return read_comment(lexer, token);
    lg_token_kind tag = first == '[' ? read_tag(lexer, token) : LG_TOKEN_NOTHING;
    if (first == '[' && tag == LG_TOKEN_NOTHING && lexer->after_tag) {
        skip(text, find_line_end(text));
        return fault(lexer, token, LG_TOKEN_BAD_TAG, "a tag must read [Name \"value\"]");
    }
    return tag != LG_TOKEN_NOTHING ? tag : read_movetext(lexer, token);
}

lg_token lg_lexer_next(lg_lexer *lexer)
{
    lg_text_source *text = &lexer->source;
    int line_ends = text->taken == 0;
    for (int i = 0; i < LONGEST_SKIP && is_filler(lg_plain_at(text, 0)); i++)
        line_ends += lg_text_take(text) == '\n';

    lg_token token = {.line = lg_text_line(text),
                      .text = (uint32_t)lexer->words.length,
                      .line_ends = (uint8_t)lg_min(line_ends, 2)};
    token.kind = (uint8_t)read_token(lexer, &token);
    lexer->after_tag = token.kind == LG_TOKEN_TAG || token.kind == LG_TOKEN_BAD_TAG;
    lg_buffer_add(&lexer->words, "", 1);
    return token;
}

bool lg_lexer_at_comment(lg_lexer *lexer)
{
    uint32_t next = lg_text_peek(&lexer->source, after_spaces(&lexer->source, 0));
    return next == '{' || next == ';';
}

const char *lg_token_text(const lg_lexer *lexer, const lg_token *token)
{
    return lexer->words.failed ? "" : lexer->words.bytes + token->text;
}

void lg_lexer_destroy(lg_lexer *lexer)
{
    lg_text_destroy(&lexer->source);
    lg_buffer_destroy(&lexer->words);
}
