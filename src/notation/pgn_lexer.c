#include "notation/pgn_lexer.h"

#include "base/compiler.h"
#include "notation/language.h"
#include "notation/pgn_symbols.h"

#include <largesse/pgn.h>

#include <stdio.h>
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

typedef struct value_span {
    size_t length;
    size_t end; /* past the tag's bracket; 0 if the tag is never closed */
} value_span;

/* `] [Black "Bo` on one line, where a tag before it has lost its closing quote. */
static bool precedes_another_tag(lg_text_source *text, size_t bracket)
{
    size_t next = after_spaces(text, bracket + 1);
    if (!opens_quoted_tag(text, next))
        return false;
    size_t quote = after_spaces(text, after_tag_name(text, next));
    return lg_text_peek(text, quote) == '"' &&
           lg_text_peek(text, after_spaces(text, quote + 1)) != ']';
}

/*
 * Only a quote before a bracket closes a value, as people forget to escape the others. For want of
 * that, an escaped one will do ("C:\games\"]), or else either of the two at the end of the line.
 */
static value_span find_value(lg_text_source *text, bool typographic)
{
    value_span fallback = {0};
    size_t at = 0;
    bool escaped = false;
    for (uint32_t c; at <= LG_PGN_MAX_TEXT && !ends_line(c = lg_text_peek(text, at)); at++) {
        bool is_quote = (typographic ? lg_plain_character(c) : c) == '"';
        size_t next = is_quote || c == ']' ? after_spaces(text, at + 1) : 0;
        bool closes = is_quote && lg_text_peek(text, next) == ']';
        if (closes && !escaped)
            return (value_span){at, next + 1};
        if (c == ']' && precedes_another_tag(text, at))
            return fallback.end ? fallback : (value_span){at, at + 1};
        if (closes)
            fallback = (value_span){at, next + 1};
        else if (next && !fallback.end && ends_line(lg_text_peek(text, next)))
            fallback = (value_span){at, at + 1};
        escaped = c == '\\' && !escaped;
    }
    return fallback.end && at <= LG_PGN_MAX_TEXT ? fallback : (value_span){at, 0};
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
    value_span span = {bare_end - value, bare_end - value + 1};
    if (quoted)
        span = find_value(text, lg_text_take(text) != '"');
    else if (span.length > 0 && lg_text_peek(text, span.length - 1) == '"')
        span.length--; /* only the opening quote is missing */
    if (!span.end) {
        skip(text, span.length);
        return span.length > LG_PGN_MAX_TEXT
                   ? fault(lexer, token, LG_TOKEN_TOO_LONG, "a tag is past the limit of 1 MB")
                   : fault(lexer, token, LG_TOKEN_BAD_TAG, "a tag does not end with \"]");
    }
    copy_value(lexer, span.length);
    skip(text, span.end - span.length);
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

/* What has lost its space after a whole move: a result (Bg51-0) or a number (e52. Nf3). */
static bool at_joined_token(lg_text_source *text, uint32_t last)
{
    bool is_rank = last >= '1' && last <= '8';
    size_t digits = 0;
    while (digits < LONGEST_WORD && is_digit(lg_text_peek(text, digits)))
        digits++;
    if (is_rank && digits > 0 && lg_text_peek(text, digits) == '.')
        return true;
    lg_result result;
    return (last < 'a' || last > 'h') && lg_match_result(text, &result);
}

/* How many of the next characters belong to the word in hand, which so far ends with `last`. */
static size_t word_goes_on(lg_text_source *text, uint32_t last)
{
    uint32_t character = lg_plain_at(text, 0);
    if (character == '=' && is_piece_at(text, 1))
        return 2;
    if (character == '(' && is_piece_at(text, 1) && lg_text_peek(text, 2) == ')')
        return 3;
    if (!character || (character < 0x80 && strchr(" \n{}()[;*.,$", (int)character)))
        return 0;
    int glyph;
    return lg_match_glyph(text, 0, &glyph) || at_joined_token(text, last) ? 0 : 1;
}

static lg_token_kind read_word(lg_lexer *lexer, lg_token *token)
{
    size_t length = 0;
    uint32_t last = 0;
    for (size_t more = 1; more && length < LONGEST_WORD; more = word_goes_on(&lexer->source, last))
        for (length += more; more > 0; more--) {
            last = lg_plain_character(lg_text_take(&lexer->source));
            lg_buffer_add_character(&lexer->words, last);
        }
    if (lexer->words.failed || strcmp(lg_buffer_text(&lexer->words) + token->text, "N") != 0)
        return LG_TOKEN_WORD;
    token->number = NOVELTY_GLYPH;
    return LG_TOKEN_GLYPH;
}

/* It becomes the comment by which PGN gives a move's elapsed time. */
static bool read_move_time(lg_lexer *lexer)
{
    int ms;
    size_t length = lg_match_move_time(&lexer->source, &ms);
    if (!length)
        return false;
    skip(&lexer->source, length);
    char note[64];
    int used = snprintf(note, sizeof note, "[%%emt %d:%02d:%02d.%03d", ms / 3600000,
                        ms / 60000 % 60, ms / 1000 % 60, ms % 1000);
    lg_buffer_add(&lexer->words, note, (size_t)used - (ms % 1000 ? 0 : strlen(".000")));
    lg_buffer_add(&lexer->words, "]", 1);
    return true;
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
    if (read_move_time(lexer))
        return LG_TOKEN_COMMENT;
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

void lg_lexer_peek_word(lg_lexer *lexer, char *word, size_t size)
{
    size_t used = 0;
    for (size_t at = 0; at < LONGEST_TAG_HEAD && used + 1 < size; at++) {
        uint32_t c = lg_plain_at(&lexer->source, at);
        if (is_letter(c) || is_digit(c))
            word[used++] = (char)c;
        else if (used > 0 && c != '-')
            break;
    }
    word[used] = '\0';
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
