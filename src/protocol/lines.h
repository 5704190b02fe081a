/* Cuts what arrives on a pipe into lines, in fixed memory, for callers that wait with poll(). */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Twice what the longest game needs in one `position` command. */
enum { LINE_LIMIT = 1 << 18 };

typedef struct line_reader {
    int descriptor;
    bool ended;    /* nothing more will arrive */
    bool skipping; /* the rest of a line that was too long */
    size_t begin, end;
    char bytes[LINE_LIMIT + 1];
} line_reader;

typedef enum line_status {
    LINE_READY,
    LINE_TOO_LONG, /* it is dropped */
    LINE_PENDING,  /* wait until the descriptor is readable, then fill */
    LINE_ENDED,
} line_status;

void line_reader_init(line_reader *reader, int descriptor);

/* One read(), after LINE_PENDING. */
void line_reader_fill(line_reader *reader);

/* In place of that, where there is no descriptor. The first returns how many bytes it took. */
size_t line_reader_put(line_reader *reader, const char *bytes, size_t size);
void line_reader_end(line_reader *reader);

/* Never waits. The line lasts until the next fill. */
line_status line_reader_next(line_reader *reader, const char **line);
