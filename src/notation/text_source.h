/*
 * A file or memory as a stream of characters. Unless an encoding is named, it is UTF-8,
 * Windows-1252 (even mixed with it), UTF-16 or UTF-32. Every line end becomes '\n', byte-order
 * marks vanish wherever they stand, and other control characters become spaces.
 */
#pragma once

#include "notation/utf8.h"

#include <largesse/base.h>

#include <iconv.h>
#include <stdio.h>

/* Zero it, and set either `stream` or `bytes` and `bytes_left`. */
typedef struct lg_text_source {
    FILE *stream;
    const unsigned char *bytes;
    size_t bytes_left;

    char undecoded[8];
    int undecoded_count;
    iconv_t converter; /* NULL for UTF-8 and Windows-1252 */
    int unit_size;     /* of wide text that named no encoding */
    bool started;
    bool after_return;
    bool ended;
    int failure; /* the errno that ended it early */

    uint32_t *window; /* characters decoded but not yet taken */
    size_t begin, end, capacity;
    long lines_taken;
    uint64_t taken;
} lg_text_source;

void lg_text_destroy(lg_text_source *text);

/* Before any is read. Bytes that this encoding lacks then end the text with a failure. */
bool lg_text_set_encoding(lg_text_source *text, const char *encoding, lg_error *error);

uint32_t lg_text_fill(lg_text_source *text, size_t offset);

/* The character `offset` places ahead, or 0 past the end. */
static inline uint32_t lg_text_peek(lg_text_source *text, size_t offset)
{
    return text->begin + offset < text->end ? text->window[text->begin + offset]
                                            : lg_text_fill(text, offset);
}

/* The same, with typographic spaces, dashes and quotes made plain. */
static inline uint32_t lg_plain_at(lg_text_source *text, size_t offset)
{
    uint32_t character = lg_text_peek(text, offset);
    return character < 0x80 ? character : lg_plain_character(character);
}

static inline uint32_t lg_text_take(lg_text_source *text)
{
    uint32_t character = lg_text_peek(text, 0);
    text->begin += character != 0;
    text->taken++;
    text->lines_taken += character == '\n';
    return character;
}

/* The line of the next character. */
static inline long lg_text_line(const lg_text_source *text) { return text->lines_taken + 1; }

/* False, just once, if reading failed. */
bool lg_text_check(lg_text_source *text, const char *name, lg_error *error);
