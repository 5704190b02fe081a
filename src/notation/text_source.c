#include "notation/text_source.h"

#include "base/compiler.h"
#include "base/error.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "iconv writes characters as UTF-32LE");

enum { BYTE_ORDER_MARK = 0xFEFF, CHARACTERS_AT_ONCE = 1024 };

void lg_text_destroy(lg_text_source *text)
{
    free(text->window);
    text->window = NULL;
    if (text->converter)
        iconv_close(text->converter);
    text->converter = NULL;
}

bool lg_text_set_encoding(lg_text_source *text, const char *encoding, lg_error *error)
{
    if (text->started)
        return lg_fail(error, LG_ERROR_UNSUPPORTED, "the encoding must be set before reading");
    iconv_t converter = iconv_open("UTF-32LE", encoding);
    if ((intptr_t)converter == -1)
        return lg_fail(error, LG_ERROR_UNSUPPORTED,
                       "there is no encoding \"%.80s\": iconv -l lists them", encoding);
    lg_text_destroy(text);
    text->converter = converter;
    return true;
}

static void give_up(lg_text_source *text, int failure)
{
    text->failure = failure;
    text->ended = true;
    text->undecoded_count = 0;
}

static int read_byte(lg_text_source *text)
{
    int byte = EOF;
    if (text->ended)
        return byte;
    if (text->stream) {
        byte = getc_unlocked(text->stream);
        if (byte == EOF && ferror(text->stream))
            text->failure = errno ? errno : EIO;
    } else if (text->bytes_left > 0) {
        text->bytes_left--;
        byte = *text->bytes++;
    }
    text->ended = byte == EOF;
    return byte;
}

/* It never reads further than it must, so that a pipe is answered line by line. */
static bool have_bytes(lg_text_source *text, int count)
{
    for (int byte; text->undecoded_count < count && (byte = read_byte(text)) != EOF;)
        text->undecoded[text->undecoded_count++] = (char)byte;
    return text->undecoded_count >= count;
}

static void drop_bytes(lg_text_source *text, int count)
{
    text->undecoded_count -= count;
    for (int i = 0; i < text->undecoded_count; i++)
        text->undecoded[i] = text->undecoded[i + count];
}

/* Without a mark, wide text shows itself by the zero bytes of its first letter. */
static void notice_wide_text(lg_text_source *text)
{
    const unsigned char *first = (const unsigned char *)text->undecoded;
    if (!have_bytes(text, 4))
        return;
    bool low_zero = !first[0] && !first[1], high_zero = !first[2] && !first[3];
    bool big_endian = !first[0] || (first[0] == 0xFE && first[1]);
    const char *encoding = big_endian ? "UTF-16BE" : "UTF-16LE";
    if (low_zero != high_zero) {
        text->unit_size = 4;
        encoding = low_zero ? "UTF-32BE" : "UTF-32LE";
    } else if (!first[0] != !first[1] || (first[0] >= 0xFE && (first[0] ^ first[1]) == 1)) {
        text->unit_size = 2;
    }
    if (text->unit_size && !lg_text_set_encoding(text, encoding, NULL))
        give_up(text, ENOTSUP);
}

/* Feeds iconv a byte at a time until a character comes, and drains it at the end. */
static bool convert(lg_text_source *text, uint32_t *character)
{
    for (bool more = true;; more = have_bytes(text, text->undecoded_count + 1)) {
        char *in = text->undecoded, *out = (char *)character;
        size_t left = (size_t)text->undecoded_count, room = sizeof *character;
        size_t status = iconv(text->converter, more || left ? &in : NULL, &left, &out, &room);
        drop_bytes(text, text->undecoded_count - (int)left);
        if (room == 0)
            return true;
        bool invalid = (status == (size_t)-1 && errno == EILSEQ) || left == sizeof text->undecoded;
        if (invalid && text->unit_size) { /* half a surrogate pair need not cost the file */
            drop_bytes(text, lg_min(text->unit_size, text->undecoded_count));
            *character = LG_REPLACEMENT_CHARACTER;
            return true;
        }
        if (invalid || !more) {
            give_up(text, left && !text->unit_size ? EILSEQ : text->failure);
            return false;
        }
    }
}

static bool decode(lg_text_source *text, uint32_t *character)
{
    if (text->converter)
        return convert(text, character);
    if (!have_bytes(text, 1))
        return false;
    unsigned char lead = (unsigned char)text->undecoded[0];
    int length = 1;
    *character = lead;
    if (lead >= 0x80) {
        have_bytes(text, lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2);
        length = lg_utf8_decode(text->undecoded, (size_t)text->undecoded_count, character);
    }
    drop_bytes(text, length);
    return true;
}

/* Returns 0 at the end. */
static uint32_t next_character(lg_text_source *text)
{
    for (uint32_t character; decode(text, &character);) {
        bool ends_same_line = text->after_return && character == '\n';
        text->after_return = character == '\r';
        if (ends_same_line || character == BYTE_ORDER_MARK)
            continue;
        if (character == '\r' || character == '\n')
            return '\n';
        return character < ' ' || character == 0x7F ? ' ' : character;
    }
    return 0;
}

static bool make_room(lg_text_source *text)
{
    size_t held = text->end - text->begin;
    if (text->begin > held) {
        memmove(text->window, text->window + text->begin, held * sizeof *text->window);
        text->begin = 0;
        text->end = held;
    }
    if (text->end + CHARACTERS_AT_ONCE <= text->capacity)
        return true;
    size_t capacity = 2 * (text->end + CHARACTERS_AT_ONCE);
    uint32_t *window = realloc(text->window, capacity * sizeof *window);
    if (!window) {
        give_up(text, ENOMEM);
        return false;
    }
    text->window = window;
    text->capacity = capacity;
    return true;
}

static bool decode_line(lg_text_source *text)
{
    size_t before = text->end;
    for (uint32_t character = 0; character != '\n' && text->end - before < CHARACTERS_AT_ONCE;) {
        character = next_character(text);
        if (!character)
            break;
        text->window[text->end++] = character;
    }
    return text->end > before;
}

uint32_t lg_text_fill(lg_text_source *text, size_t offset)
{
    if (!text->started && !text->converter)
        notice_wide_text(text);
    text->started = true;
    while (text->begin + offset >= text->end) {
        bool drained = text->ended && text->undecoded_count == 0;
        if (drained || !make_room(text) || !decode_line(text))
            return 0;
    }
    return text->window[text->begin + offset];
}

bool lg_text_check(lg_text_source *text, const char *name, lg_error *error)
{
    if (!text->failure)
        return true;
    errno = text->failure;
    text->failure = 0;
    if (errno == EILSEQ)
        return lg_fail(error, LG_ERROR_SYNTAX,
                       "%s, line %ld: the text is not in the given encoding", name,
                       lg_text_line(text));
    return lg_fail_errno(error, "cannot read %s", name);
}
