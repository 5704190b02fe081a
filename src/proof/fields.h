/* The little-endian numbers of a proof file. */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { LG_END_SIZE = 4 };

static inline uint64_t lg_field(const uint8_t *bytes, int size)
{
    uint64_t value = 0;
    while (size-- > 0)
        value = value << 8 | bytes[size];
    return value;
}

static inline void lg_set_field(uint8_t *bytes, int size, uint64_t value)
{
    for (int i = 0; i < size; i++, value >>= 8)
        bytes[i] = (uint8_t)value;
}

/* The end of item `index - 1` in a list of ends, and so the beginning of item `index`. */
static inline uint32_t lg_boundary(const uint8_t *ends, size_t index)
{
    return index ? (uint32_t)lg_field(ends + (index - 1) * LG_END_SIZE, LG_END_SIZE) : 0;
}
