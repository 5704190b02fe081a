/* Text that grows. A failed allocation is remembered, so that callers test once at the end. */
#pragma once

#include <largesse/base.h>

/* Starts zeroed. */
typedef struct lg_buffer {
    char *bytes;
    size_t length, capacity;
    bool failed;
} lg_buffer;

void lg_buffer_add(lg_buffer *buffer, const void *bytes, size_t size);
__attribute__((format(printf, 2, 3))) void lg_buffer_printf(lg_buffer *buffer, const char *format,
                                                            ...);
void lg_buffer_add_character(lg_buffer *buffer, uint32_t character);

/* What it holds, with a terminator. The pointer lasts until the buffer next grows. */
const char *lg_buffer_text(lg_buffer *buffer);

void lg_buffer_clear(lg_buffer *buffer);
void lg_buffer_destroy(lg_buffer *buffer);
