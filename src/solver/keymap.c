#include "solver/keymap.h"

#include "base/error.h"

#include <stdlib.h>

/* The key's slot, or the empty one where it belongs. */
static uint64_t *slot_of(const lg_keymap *map, uint64_t key)
{
    size_t i = key & (map->capacity - 1);
    while (map->slots[2 * i] && map->slots[2 * i] != key)
        i = (i + 1) & (map->capacity - 1);
    return &map->slots[2 * i];
}

void lg_keymap_clear(lg_keymap *map)
{
    free(map->slots);
    *map = (lg_keymap){0};
}

int64_t lg_keymap_get(const lg_keymap *map, uint64_t key)
{
    const uint64_t *slot = map->count ? slot_of(map, key) : NULL;
    return slot && slot[0] ? (int64_t)slot[1] : LG_KEYMAP_ABSENT;
}

static bool grow(lg_keymap *map, lg_error *error)
{
    lg_keymap grown = {.count = map->count, .capacity = map->capacity ? 2 * map->capacity : 256};
    grown.slots = calloc(2 * grown.capacity, sizeof *grown.slots);
    if (!grown.slots)
        return lg_fail_memory(error);
    for (size_t i = 0; i < map->capacity; i++) {
        uint64_t *slot = slot_of(&grown, map->slots[2 * i]);
        slot[0] = map->slots[2 * i];
        slot[1] = map->slots[2 * i + 1];
    }
    free(map->slots);
    *map = grown;
    return true;
}

bool lg_keymap_set(lg_keymap *map, uint64_t key, int64_t number, lg_error *error)
{
    if (map->count >= map->capacity / 4 * 3 && !grow(map, error))
        return false;
    uint64_t *slot = slot_of(map, key);
    map->count += !slot[0];
    slot[0] = key;
    slot[1] = (uint64_t)number;
    return true;
}

void lg_keymap_remove(lg_keymap *map, uint64_t key)
{
    uint64_t *slot = map->count ? slot_of(map, key) : NULL;
    if (!slot || !slot[0])
        return;
    slot[0] = 0;
    map->count--;
    /* A later key of the same run may belong in the gap. */
    size_t mask = 2 * map->capacity - 1;
    for (size_t i = (size_t)(slot - map->slots); map->slots[i = (i + 2) & mask];) {
        uint64_t later = map->slots[i];
        map->slots[i] = 0;
        slot = slot_of(map, later);
        slot[0] = later;
        slot[1] = map->slots[i + 1];
    }
}
