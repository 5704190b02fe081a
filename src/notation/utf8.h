/* Just enough Unicode to read what people save and to write valid UTF-8. */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { LG_UTF8_MAX = 4, LG_REPLACEMENT_CHARACTER = 0xFFFD };

/*
 * Reads one character from `size` bytes (at least one) and returns its length. A byte that begins
 * no UTF-8 sequence is read as Windows-1252, so that files of mixed origin need no guessing.
 */
int lg_utf8_decode(const char *bytes, size_t size, uint32_t *character);

/* Returns the length. */
int lg_utf8_encode(uint32_t character, char bytes[LG_UTF8_MAX]);

/* A copy in valid UTF-8, which the caller frees; NULL when memory runs out. */
char *lg_utf8_repaired(const char *text);

/* The ASCII space, dash, quote or x that a word processor turned into this; else itself. */
uint32_t lg_plain_character(uint32_t character);
