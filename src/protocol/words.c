#include "protocol/words.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char spaces[] = " \t\r\n";

const char *skip_spaces(const char *text) { return text + strspn(text, spaces); }

bool take_word(const char **text, char word[WORD_SIZE])
{
    const char *begin = skip_spaces(*text);
    *text = begin + strcspn(begin, spaces);
    copy_trimmed(word, WORD_SIZE, begin, *text);
    return *text > begin;
}

bool take_keyword(const char **text, const char *expected)
{
    const char *rest = *text;
    char word[WORD_SIZE];
    if (!take_word(&rest, word) || strcmp(word, expected) != 0)
        return false;
    *text = rest;
    return true;
}

bool read_real(const char *text, double *value)
{
    char *end;
    *value = strtod(text, &end);
    return end != text && *end == '\0';
}

static bool take_number(const char **text, const char *characters, double *value)
{
    const char *rest = *text;
    char word[WORD_SIZE];
    double number;
    if (!take_word(&rest, word) || word[strspn(word, characters)] != '\0' ||
        !read_real(word, &number) || fabs(number) > 1e15)
        return false;
    *value = number;
    *text = rest;
    return true;
}

bool take_integer(const char **text, int64_t *value)
{
    double number;
    if (!take_number(text, "+-0123456789", &number))
        return false;
    *value = (int64_t)number;
    return true;
}

bool take_real(const char **text, double *value)
{
    return take_number(text, "+-0123456789.e", value);
}

const char *find_keyword(const char *text, const char *keyword)
{
    char word[WORD_SIZE];
    for (const char *begin = skip_spaces(text); take_word(&text, word); begin = skip_spaces(text))
        if (strcmp(word, keyword) == 0)
            return begin;
    return NULL;
}

bool copy_trimmed(char *out, size_t size, const char *begin, const char *end)
{
    if (!end)
        end = begin + strlen(begin);
    while (begin < end && strchr(spaces, *begin))
        begin++;
    while (begin < end && strchr(spaces, end[-1]))
        end--;
    size_t length = (size_t)(end - begin);
    size_t kept = length < size ? length : size - 1;
    memcpy(out, begin, kept);
    out[kept] = '\0';
    return kept == length;
}
