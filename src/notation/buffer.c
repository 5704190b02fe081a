#include "notation/buffer.h"

#include "notation/utf8.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Always leaves room for a terminator. */
static bool reserve(lg_buffer *buffer, size_t size)
{
    if (buffer->length + size < buffer->capacity)
        return true;
    size_t capacity = (buffer->length + size) * 3 / 2 + 256;
    char *bytes = realloc(buffer->bytes, capacity);
    if (!bytes) {
        buffer->failed = true;
        return false;
    }
    buffer->bytes = bytes;
    buffer->capacity = capacity;
    return true;
}

void lg_buffer_add(lg_buffer *buffer, const void *bytes, size_t size)
{
    if (!reserve(buffer, size))
        return;
    memcpy(buffer->bytes + buffer->length, bytes, size);
    buffer->length += size;
}

void lg_buffer_printf(lg_buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (!reserve(buffer, size))
        return;
    va_start(arguments, format);
    buffer->length +=
        (size_t)vsnprintf(buffer->bytes + buffer->length, size + 1, format, arguments);
    va_end(arguments);
}

void lg_buffer_add_character(lg_buffer *buffer, uint32_t character)
{
    if (reserve(buffer, LG_UTF8_MAX))
        buffer->length += (size_t)lg_utf8_encode(character, buffer->bytes + buffer->length);
}

const char *lg_buffer_text(lg_buffer *buffer)
{
    if (!buffer->bytes)
        return "";
    buffer->bytes[buffer->length] = '\0';
    return buffer->bytes;
}

void lg_buffer_clear(lg_buffer *buffer)
{
    buffer->length = 0;
    buffer->failed = false;
}

void lg_buffer_destroy(lg_buffer *buffer)
{
    free(buffer->bytes);
    *buffer = (lg_buffer){0};
}
