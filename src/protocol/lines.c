#include "protocol/lines.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

void line_reader_init(line_reader *reader, int descriptor)
{
    reader->descriptor = descriptor;
    reader->ended = reader->skipping = false;
    reader->begin = reader->end = 0;
}

static size_t make_room(line_reader *reader)
{
    reader->end -= reader->begin;
    memmove(reader->bytes, reader->bytes + reader->begin, reader->end);
    reader->begin = 0;
    return LINE_LIMIT - reader->end;
}

size_t line_reader_put(line_reader *reader, const char *bytes, size_t size)
{
    size_t room = make_room(reader), count = size < room ? size : room;
    memcpy(reader->bytes + reader->end, bytes, count);
    reader->end += count;
    return count;
}

void line_reader_end(line_reader *reader)
{
    reader->ended = true;
    if (reader->end > reader->begin)
        reader->bytes[reader->end++] = '\n';
}

void line_reader_fill(line_reader *reader)
{
    size_t room = make_room(reader);
    ssize_t count = read(reader->descriptor, reader->bytes + reader->end, room);
    if (count > 0)
        reader->end += (size_t)count;
    else if (count == 0 || (errno != EINTR && errno != EAGAIN))
        line_reader_end(reader);
}

line_status line_reader_next(line_reader *reader, const char **line)
{
    for (;;) {
        char *begin = reader->bytes + reader->begin;
        size_t size = reader->end - reader->begin;
        char *end = memchr(begin, '\n', size);
        bool was_skipping = reader->skipping;
        if (!end) {
            if (size == LINE_LIMIT || was_skipping) {
                reader->begin = reader->end;
                reader->skipping = true;
                if (!was_skipping)
                    return LINE_TOO_LONG;
            }
            return reader->ended ? LINE_ENDED : LINE_PENDING;
        }
        reader->begin += (size_t)(end - begin) + 1;
        reader->skipping = false;
        if (!was_skipping) {
            end[end > begin && end[-1] == '\r' ? -1 : 0] = '\0';
            *line = begin;
            return LINE_READY;
        }
    }
}
