/* What fuzz targets share. */
#pragma once

#include <largesse/rules.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* A property that no input may break. */
#define require(condition)                                                                         \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            fprintf(stderr, "%s:%d: %s does not hold\n", __FILE__, __LINE__, #condition);          \
            abort();                                                                               \
        }                                                                                          \
    } while (0)

/* The input with a terminator, which the caller frees. */
static inline char *text_of(const uint8_t *data, size_t size)
{
    char *text = calloc(size + 1, 1);
    require(text);
    return size ? memcpy(text, data, size) : text;
}

/* The input's length picks the game, so that seeds stay plain files of their format. */
static inline lg_rules rules_for(size_t size) { return lg_rules_of(size % (LG_CHESS + 1)); }

/* Mends a file's closing checksum, or no changed input would get past it. */
static inline void mend_checksum(char *bytes, size_t size)
{
    uint64_t checksum;
    if (size < sizeof checksum)
        return;
    checksum = XXH3_64bits(bytes, size - sizeof checksum);
    memcpy(bytes + size - sizeof checksum, &checksum, sizeof checksum);
}
