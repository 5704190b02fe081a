#include "cli/arguments.h"

#include "base/error.h"
#include "protocol/words.h"

#include <ctype.h>
#include <errno.h>
#include <float.h>
#include <inttypes.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

const char *cli_repeated(const cli_args *args, const char *name, int index)
{
    for (int i = 0; i < args->setting_count; i++)
        if (strcmp(args->settings[i].option->name, name) == 0 && index-- == 0)
            return args->settings[i].value;
    return NULL;
}

bool cli_given(const cli_args *args, const char *name)
{
    return cli_repeated(args, name, 0) != NULL;
}

const char *cli_text(const cli_args *args, const char *name)
{
    for (int i = args->setting_count - 1; i >= 0; i--)
        if (strcmp(args->settings[i].option->name, name) == 0)
            return args->settings[i].value;
    const cli_option *option = cli_find_option(args->command, name, strlen(name));
    return option ? option->fallback : NULL;
}

int64_t cli_integer(const cli_args *args, const char *name)
{
    const char *text = cli_text(args, name);
    return text ? strtoll(text, NULL, 10) : 0;
}

double cli_number(const cli_args *args, const char *name)
{
    const char *text = cli_text(args, name);
    return text ? strtod(text, NULL) : 0;
}

static int place_among(const char *choices, const char *text)
{
    for (int place = 0; *choices; place++) {
        size_t length = strcspn(choices, " ");
        if (strlen(text) == length && strncasecmp(choices, text, length) == 0)
            return place;
        choices += length + (choices[length] == ' ');
    }
    return -1;
}

int cli_choice(const cli_args *args, const char *name)
{
    const cli_option *option = cli_find_option(args->command, name, strlen(name));
    const char *text = cli_text(args, name);
    return option && text ? place_among(option->choices, text) : -1;
}

bool cli_parse_integer(const char *what, const char *text, int64_t min, int64_t max, int64_t *value,
                       lg_error *error)
{
    char *end;
    errno = 0;
    *value = strtoll(text, &end, 10);
    if (end != text && !*end && errno == 0 && *value >= min && *value <= max)
        return true;
    char range[64];
    if (max == INT64_MAX)
        snprintf(range, sizeof range, "of %" PRId64 " or more", min);
    else
        snprintf(range, sizeof range, "from %" PRId64 " to %" PRId64, min, max);
    return lg_fail(error, LG_ERROR_SYNTAX, "%s: '%s' is not a whole number %s", what, text, range);
}

bool cli_parse_number(const char *what, const char *text, double min, double max, double *value,
                      lg_error *error)
{
    if (read_real(text, value) && *value >= min && *value <= max)
        return true;
    if (max == DBL_MAX)
        return lg_fail(error, LG_ERROR_SYNTAX, "%s: '%s' is not a number of %.15g or more", what,
                       text, min);
    return lg_fail(error, LG_ERROR_SYNTAX, "%s: '%s' is not a number from %.15g to %.15g", what,
                   text, min, max);
}

int cli_misuse(const cli_args *args, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "%s: ", args->title);
    vfprintf(stderr, format, arguments);
    fprintf(stderr, "\nTry '%s --help'.\n", args->title);
    va_end(arguments);
    return CLI_MISUSED;
}

static bool check_value(const cli_option *option, const char *value, lg_error *error)
{
    char what[64];
    snprintf(what, sizeof what, "--%s", option->name);
    bool bounded = option->max != 0;
    int64_t integer;
    double number;
    switch (option->kind) {
    case CLI_INTEGER:
        return cli_parse_integer(what, value, (int64_t)option->min,
                                 bounded && option->max < 0x1p63 ? (int64_t)option->max : INT64_MAX,
                                 &integer, error);
    case CLI_NUMBER:
        return cli_parse_number(what, value, option->min, bounded ? option->max : DBL_MAX, &number,
                                error);
    case CLI_CHOICE:
        return place_among(option->choices, value) >= 0 ||
               lg_fail(error, LG_ERROR_SYNTAX, "%s: '%s' is not one of: %s", what, value,
                       option->choices);
    case CLI_PATH: return *value || lg_fail(error, LG_ERROR_SYNTAX, "%s: the path is empty", what);
    default: return true;
    }
}

/* Reads --name, --name=value or --name value, and leaves `*words` at the last word that it took. */
static bool parse_option(cli_args *args, char ***words, lg_error *error)
{
    char *word = **words;
    size_t length = strcspn(word, "=");
    const cli_option *option =
        word[1] == '-' ? cli_find_option(args->command, word + 2, length - 2) : NULL;
    if (!option)
        return lg_fail(error, LG_ERROR_SYNTAX, "there is no option %.*s", (int)length, word);

    char *value = word[length] ? word + length + 1 : NULL;
    if (option->kind == CLI_FLAG && value)
        return lg_fail(error, LG_ERROR_SYNTAX, "--%s takes no value", option->name);
    if (!value)
        value = option->kind == CLI_FLAG ? "" : *++*words;
    if (!value)
        return lg_fail(error, LG_ERROR_SYNTAX, "--%s needs a value: %s", option->name,
                       option->value);
    /* A choice may be typed in any case, and commands compare it as their tables spell it. */
    if (option->kind == CLI_CHOICE && place_among(option->choices, value) >= 0)
        for (char *letter = value; *letter; letter++)
            *letter = (char)tolower((unsigned char)*letter);
    args->settings[args->setting_count++] = (cli_setting){option, value};
    return check_value(option, value, error);
}

static bool check_operands(const cli_args *args, lg_error *error)
{
    const char *names = args->command->operands ? args->command->operands : "";
    int most = strstr(names, "...") ? INT_MAX : 0;
    for (int i = 0; *names; i++) {
        int length = (int)strcspn(names, " ");
        if (*names != '[' && i >= args->operand_count)
            return lg_fail(error, LG_ERROR_SYNTAX, "%.*s is missing", (int)strcspn(names, " ."),
                           names);
        most += most < INT_MAX;
        names += length + (names[length] == ' ');
    }
    return args->operand_count <= most ||
           lg_fail(error, LG_ERROR_SYNTAX, "'%s' was not expected", args->operands[most]);
}

static bool is_option(const char *word)
{
    return word[0] == '-' && word[1] && !isdigit((unsigned char)word[1]);
}

bool cli_parse(cli_args *args, char **words, lg_error *error)
{
    bool options_ended = false;
    for (; *words; words++) {
        if (options_ended || !is_option(*words))
            args->operands[args->operand_count++] = *words;
        else if (strcmp(*words, "--") == 0)
            options_ended = true;
        else if (!parse_option(args, &words, error))
            return false;
    }
    return check_operands(args, error);
}
