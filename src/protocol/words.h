/* Taking a line of an engine protocol apart, word by word. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A longer word is cut to fit, and so matches nothing. */
enum { WORD_SIZE = 64 };

const char *skip_spaces(const char *text);

/* Copies the next word and moves past it. False at the end of the text. */
bool take_word(const char **text, char word[WORD_SIZE]);

/* Moves past the next word only if it is `expected`. */
bool take_keyword(const char **text, const char *expected);

/* False unless all of the text is one number. */
bool read_real(const char *text, double *value);

/* Each moves past the next word only if all of it is such a number, within ±10^15. */
bool take_integer(const char **text, int64_t *value);
bool take_real(const char **text, double *value);

/* Where `keyword` first stands as a whole word, or NULL. */
const char *find_keyword(const char *text, const char *keyword);

/* Copies from `begin` to `end` (NULL for the rest) without outer spaces. False if it was cut. */
bool copy_trimmed(char *out, size_t size, const char *begin, const char *end);

/* Narrows a number to the range from `low` to `high`. */
static inline int narrowed(int64_t value, int low, int high)
{
    return value < low ? low : value > high ? high : (int)value;
}
