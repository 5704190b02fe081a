/* A growing map from the keys of states to numbers. */
#pragma once

#include <largesse/base.h>

/* A zeroed one is empty; lg_keymap_clear() empties it again. */
typedef struct lg_keymap {
    uint64_t *slots; /* a key, then its number */
    size_t count, capacity;
} lg_keymap;

enum { LG_KEYMAP_ABSENT = -1 };

void lg_keymap_clear(lg_keymap *map);
int64_t lg_keymap_get(const lg_keymap *map, uint64_t key);
bool lg_keymap_set(lg_keymap *map, uint64_t key, int64_t number, lg_error *error);
void lg_keymap_remove(lg_keymap *map, uint64_t key);
