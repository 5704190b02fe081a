#include "base/error.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* A cut message must stay valid UTF-8, because it may end up in JSON. */
static void drop_partial_character(char *text)
{
    size_t end = strlen(text);
    size_t lead = end;
    while (lead > 0 && ((unsigned char)text[lead - 1] & 0xC0) == 0x80)
        lead--;
    if (lead == 0 || (unsigned char)text[lead - 1] < 0xC0)
        return;
    unsigned char first = (unsigned char)text[--lead];
    size_t needed = first >= 0xF0 ? 4 : first >= 0xE0 ? 3 : 2;
    if (end - lead < needed)
        text[lead] = '\0';
}

__attribute__((format(printf, 2, 0))) static void
write_message(lg_error *error, const char *format, va_list arguments, const char *cause)
{
    char text[sizeof error->message];
    vsnprintf(text, sizeof text, format, arguments);
    size_t used = strlen(text);
    if (cause && snprintf(text + used, sizeof text - used, ": %s", cause) < 0)
        text[used] = '\0';
    drop_partial_character(text);
    memcpy(error->message, text, strlen(text) + 1);
}

void lg_error_set(lg_error *error, lg_error_code code, const char *format, ...)
{
    if (!error)
        return;
    va_list arguments;
    va_start(arguments, format);
    write_message(error, format, arguments, NULL);
    va_end(arguments);
    error->code = code;
}

void lg_error_set_errno(lg_error *error, const char *format, ...)
{
    if (!error)
        return;
    int number = errno;
    va_list arguments;
    va_start(arguments, format);
    write_message(error, format, arguments, strerror(number));
    va_end(arguments);
    error->code = number == ENOMEM ? LG_ERROR_MEMORY : LG_ERROR_IO;
}

void lg_error_prefix(lg_error *error, const char *format, ...)
{
    if (!error)
        return;
    va_list arguments;
    va_start(arguments, format);
    write_message(error, format, arguments, error->message);
    va_end(arguments);
}
