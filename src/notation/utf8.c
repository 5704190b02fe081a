#include "notation/utf8.h"

#include <stdlib.h>
#include <string.h>

static uint32_t from_windows_1252(unsigned char byte)
{
    static const uint16_t unlike_latin_1[32] = {
        0x20AC, 0xFFFD, 0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021, 0x02C6, 0x2030, 0x0160,
        0x2039, 0x0152, 0xFFFD, 0x017D, 0xFFFD, 0xFFFD, 0x2018, 0x2019, 0x201C, 0x201D, 0x2022,
        0x2013, 0x2014, 0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, 0xFFFD, 0x017E, 0x0178};
    return byte >= 0x80 && byte < 0xA0 ? unlike_latin_1[byte - 0x80] : byte;
}

int lg_utf8_decode(const char *bytes, size_t size, uint32_t *character)
{
    static const uint32_t least_of_length[] = {0, 0, 0x80, 0x800, 0x10000};
    unsigned char lead = (unsigned char)bytes[0];
    int length = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
    *character = from_windows_1252(lead);
    if (lead < 0xC2 || lead > 0xF4 || size < (size_t)length)
        return 1;

    uint32_t code = lead & 0x7Fu >> length;
    for (int i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return 1;
        code = code << 6 | (bytes[i] & 0x3F);
    }
    if (code < least_of_length[length] || code > 0x10FFFF || (code >= 0xD800 && code < 0xE000))
        return 1;
    *character = code;
    return length;
}

int lg_utf8_encode(uint32_t character, char bytes[LG_UTF8_MAX])
{
    static const unsigned char lead_of_length[] = {0, 0, 0xC0, 0xE0, 0xF0};
    int length = character < 0x80 ? 1 : character < 0x800 ? 2 : character < 0x10000 ? 3 : 4;
    for (int i = length - 1; i > 0; i--) {
        bytes[i] = (char)(0x80 | (character & 0x3F));
        character >>= 6;
    }
    bytes[0] = (char)(lead_of_length[length] | character);
    return length;
}

char *lg_utf8_repaired(const char *text)
{
    size_t size = strlen(text);
    char *repaired = malloc(3 * size + LG_UTF8_MAX); /* a stray byte grows to three at most */
    if (!repaired)
        return NULL;
    char *out = repaired;
    for (size_t at = 0; at < size;) {
        uint32_t character;
        at += (size_t)lg_utf8_decode(text + at, size - at, &character);
        out += lg_utf8_encode(character, out);
    }
    *out = '\0';
    return repaired;
}

uint32_t lg_plain_character(uint32_t character)
{
    if (character < 0x80)
        return character < ' ' && character != '\n' ? ' ' : character;
    if (character == 0xA0 || (character >= 0x2000 && character <= 0x200F) || character == 0x202F ||
        character == 0x2028 || character == 0x2029 || character == 0x3000)
        return ' ';
    if ((character >= 0x2010 && character <= 0x2015) || character == 0x2212)
        return '-';
    if (character >= 0x201C && character <= 0x201E)
        return '"';
    if (character == 0x2026)
        return '.';
    return character == 0xD7 ? 'x' : character;
}
