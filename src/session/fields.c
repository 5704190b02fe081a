#include "session/fields.h"

#include <stdio.h>
#include <string.h>

const json_t *field_find(const json_t *object, const char *name)
{
    const json_t *value = json_object_get(object, name);
    return json_is_null(value) ? NULL : value;
}

static bool must_be(const char *name, const char *what, refusal *why)
{
    return refuse(why, REFUSED_INPUT, "bad-input", "\"%s\" must be %s", name, what);
}

bool field_text(const json_t *object, const char *name, const char **value, refusal *why)
{
    const json_t *text = field_find(object, name);
    if (text && !json_is_string(text))
        return must_be(name, "a string", why);
    if (text)
        *value = json_string_value(text);
    return true;
}

bool field_flag(const json_t *object, const char *name, bool *value, refusal *why)
{
    const json_t *flag = field_find(object, name);
    if (flag && !json_is_boolean(flag))
        return must_be(name, "true or false", why);
    if (flag)
        *value = json_is_true(flag);
    return true;
}

bool field_number(const json_t *object, const char *name, int least, int most, int *value,
                  refusal *why)
{
    const json_t *number = field_find(object, name);
    if (!number)
        return true;
    json_int_t whole = json_integer_value(number);
    if (!json_is_integer(number) || whole < least || whole > most)
        return refuse(why, REFUSED_INPUT, "bad-input",
                      "\"%s\" must be a whole number from %d to %d", name, least, most);
    *value = (int)whole;
    return true;
}

bool field_word(const json_t *object, const char *name, const char *const words[], int *value,
                refusal *why)
{
    const char *word = NULL;
    if (!field_text(object, name, &word, why))
        return false;
    if (!word)
        return true;
    char known[200] = "one of:";
    for (int i = 0; words[i]; i++) {
        if (strcmp(word, words[i]) == 0) {
            *value = i;
            return true;
        }
        size_t used = strlen(known);
        snprintf(known + used, sizeof known - used, " %s", words[i]);
    }
    return must_be(name, known, why);
}

bool field_needed(const json_t *object, const char *name, const char **value, refusal *why)
{
    *value = json_string_value(json_object_get(object, name));
    return *value || must_be(name, "given, as a string", why);
}

bool field_name(const json_t *object, const char *name, char value[NAME_SIZE], refusal *why)
{
    const char *text;
    if (!field_needed(object, name, &text, why))
        return false;
    if (!name_copy(value, text))
        return refuse(why, REFUSED_INPUT, "long-name", "a name has at most %d characters",
                      MAX_NAME_CHARACTERS);
    return !name_same(value, "") || refuse(why, REFUSED_INPUT, "no-name", "\"%s\" is empty", name);
}
