/* Arrays that grow. */
#pragma once

#include "base/error.h"

#include <stdlib.h>
#include <string.h>

/* Makes room for `needed` items. `items` is the address of the array's pointer. */
static inline bool lg_array_reserve(void *items, size_t *capacity, size_t needed, size_t item_size,
                                    lg_error *error)
{
    if (needed <= *capacity)
        return true;
    void *memory;
    memcpy((void *)&memory, items, sizeof memory);
    size_t grown = needed + needed / 2 + 16;
    memory = needed < SIZE_MAX / 4 / item_size ? realloc(memory, grown * item_size) : NULL;
    if (!memory)
        return lg_fail_memory(error);
    memcpy(items, (const void *)&memory, sizeof memory);
    *capacity = grown;
    return true;
}

/* A zeroed one is empty; free(array.items) ends it. */
#define LG_ARRAY(type)                                                                             \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

/* These take the array's address, and evaluate it more than once. */
#define LG_ARRAY_ROOM(array, more, error)                                                          \
    lg_array_reserve((void *)&(array)->items, &(array)->capacity, (array)->count + (more),         \
                     sizeof *(array)->items, error)
#define LG_ARRAY_PUSH(array, item, error)                                                          \
    (LG_ARRAY_ROOM(array, 1, error) && ((array)->items[(array)->count++] = (item), true))
