#include "session/names.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

static bool is_blank(utf8proc_int32_t character)
{
    utf8proc_category_t kind = utf8proc_category(character);
    return kind == UTF8PROC_CATEGORY_CC || kind == UTF8PROC_CATEGORY_ZS ||
           kind == UTF8PROC_CATEGORY_ZL || kind == UTF8PROC_CATEGORY_ZP;
}

bool name_copy(char name[NAME_SIZE], const char *text)
{
    const utf8proc_uint8_t *rest = (const utf8proc_uint8_t *)text;
    utf8proc_int32_t character;
    utf8proc_ssize_t size;
    char *end = name;
    for (int count = 0; *rest && (size = utf8proc_iterate(rest, -1, &character)) > 0;
         rest += size) {
        bool blank = is_blank(character);
        if (blank && (count == 0 || count == MAX_NAME_CHARACTERS))
            continue;
        if (count++ == MAX_NAME_CHARACTERS)
            break;
        name += utf8proc_encode_char(blank ? ' ' : character, (utf8proc_uint8_t *)name);
        if (!blank)
            end = name;
    }
    *end = '\0';
    return !*rest;
}

static void squeeze_spaces(char *text)
{
    char *end = text;
    for (const char *each = text; *each; each++)
        if (*each != ' ' || (end > text && each[1] && each[1] != ' '))
            *end++ = *each;
    *end = '\0';
}

char *name_key(const char *text)
{
    utf8proc_uint8_t *key = NULL;
    utf8proc_map((const utf8proc_uint8_t *)text, 0, &key,
                 UTF8PROC_NULLTERM | UTF8PROC_STABLE | UTF8PROC_COMPOSE | UTF8PROC_COMPAT |
                     UTF8PROC_CASEFOLD | UTF8PROC_IGNORE | UTF8PROC_LUMP | UTF8PROC_STRIPCC);
    if (key)
        squeeze_spaces((char *)key);
    return (char *)key;
}

/* A plain letter in lower case, a digit or the end; -1 for anything else. */
static int plain(char character)
{
    if ((character | 32) >= 'a' && (character | 32) <= 'z')
        return character | 32;
    return !character || (character >= '0' && character <= '9') ? character : -1;
}

bool name_same(const char *a, const char *b)
{
    /* Rosters are searched with this, and nearly all names part at a plain character. */
    size_t at = 0;
    while (a[at] && a[at] == b[at])
        at++;
    if (a[at] == b[at] || (plain(a[at]) >= 0 && plain(b[at]) >= 0 && plain(a[at]) != plain(b[at])))
        return a[at] == b[at];
    char *keys[] = {name_key(a), name_key(b)};
    bool same = keys[0] && keys[1] && strcmp(keys[0], keys[1]) == 0;
    free(keys[0]);
    free(keys[1]);
    return same;
}
