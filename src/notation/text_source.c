#include "notation/text_source.h"

#include "base/error.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { BYTE_ORDER_MARK = 0xFEFF, CHARACTERS_AT_ONCE = 1024 };

void lg_text_destroy(lg_text_source *text)
{
    free(text->window);
    text->window = NULL;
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
static void detect_encoding(lg_text_source *text)
{
    const unsigned char *first = (const unsigned char *)text->undecoded;
    text->unit_size = 1;
    if (!have_bytes(text, 4))
        return;
    bool low_zero = !first[0] && !first[1], high_zero = !first[2] && !first[3];
    if (low_zero != high_zero) {
        text->unit_size = 4;
        text->big_endian = low_zero;
    } else if (!first[0] != !first[1] || (first[0] >= 0xFE && (first[0] ^ first[1]) == 1)) {
        text->unit_size = 2;
        text->big_endian = !first[0] || (first[0] == 0xFE && first[1]);
    }
}

static uint32_t unit_at(const lg_text_source *text, int offset)
{
    uint32_t unit = 0;
    for (int i = 0; i < text->unit_size; i++) {
        int place = text->big_endian ? i : text->unit_size - 1 - i;
        unit = unit << 8 | (unsigned char)text->undecoded[offset + place];
    }
    return unit;
}

static int decode_wide(lg_text_source *text, uint32_t *character)
{
    uint32_t unit = unit_at(text, 0);
    if (text->unit_size == 2 && (unit & 0xFC00) == 0xD800 && have_bytes(text, 4) &&
        (unit_at(text, 2) & 0xFC00) == 0xDC00) {
        *character = 0x10000 + ((unit & 0x3FF) << 10 | (unit_at(text, 2) & 0x3FF));
        return 4;
    }
    bool valid = unit < 0xD800 || (unit >= 0xE000 && unit <= 0x10FFFF);
    *character = valid ? unit : LG_REPLACEMENT_CHARACTER;
    return text->unit_size;
}

static int decode_narrow(lg_text_source *text, uint32_t *character)
{
    unsigned char lead = (unsigned char)text->undecoded[0];
    *character = lead;
    if (lead < 0x80)
        return 1;
    have_bytes(text, lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2);
    return lg_utf8_decode(text->undecoded, (size_t)text->undecoded_count, character);
}

static bool decode(lg_text_source *text, uint32_t *character)
{
    if (!have_bytes(text, text->unit_size))
        return false;
    drop_bytes(text, text->unit_size == 1 ? decode_narrow(text, character)
                                          : decode_wide(text, character));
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
        text->failure = ENOMEM;
        text->ended = true;
        text->undecoded_count = 0;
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
    if (!text->unit_size)
        detect_encoding(text);
    while (text->begin + offset >= text->end) {
        bool drained = text->ended && text->undecoded_count < text->unit_size;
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
    return lg_fail_errno(error, "cannot read %s", name);
}
