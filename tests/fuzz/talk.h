#pragma once

#include "fuzz/fuzz.h"
#include "protocol/protocol.h"

/* Rehearses a talk whose first line picks the protocol. Every answer is a whole line. */
static inline void rehearse(const char *first_line, const uint8_t *data, size_t size)
{
    char *script, *answers;
    size_t length;
    FILE *stream = open_memstream(&script, &length);
    fprintf(stream, "%s\n%.*s", first_line, (int)size, size ? (const char *)data : "");
    fclose(stream);

    stream = open_memstream(&answers, &length);
    protocol_rehearse(script, stream);
    fclose(stream);
    require(length == 0 || answers[length - 1] == '\n');
    free(answers);
    free(script);
}
