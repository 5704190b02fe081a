/*
 * Unpacked pages, within a bound; the oldest makes way. Reading one that is there takes no lock: a
 * reader looks at the page's place before and after, and a slot is reused only once that is
 * cleared.
 */
#pragma once

#include "tablebase/file.h"

#include <pthread.h>

/* A place is one of these, or a slot's number above a ticket that no other place has. */
enum { LG_PLACE_NONE, LG_PLACE_ZEROS, LG_PLACE_ONES, LG_FIRST_TICKET };
enum { LG_TICKET_BITS = 40 };

typedef struct lg_cache {
    _Atomic uint64_t *slots;
    size_t slot_count;
    _Alignas(64) pthread_mutex_t lock; /* guards the rest */
    _Atomic uint64_t **tenants;        /* by slot: the place that points to it */
    uint64_t tickets;
    ZSTD_DCtx *decompressor;
    uint64_t page[LG_PAGE_WORDS];
} lg_cache;

/* `cache` must be zeroed, and is destroyed even after a failure. */
bool lg_cache_init(lg_cache *cache, size_t megabytes);
void lg_cache_destroy(lg_cache *cache);

bool lg_cache_read_slowly(lg_cache *cache, lg_tb_file *table, uint32_t page, uint32_t first,
                          uint32_t count, uint64_t *words);

/* Copies words of one page, and fails as lg_tb_unpack_page() does. */
LG_INLINE bool lg_cache_read(lg_cache *cache, lg_tb_file *table, uint32_t page, uint32_t first,
                             uint32_t count, uint64_t *words)
{
    uint64_t place = atomic_load_explicit(&table->places[page], memory_order_acquire);
    if (place == LG_PLACE_ZEROS || place == LG_PLACE_ONES) {
        for (uint32_t i = 0; i < count; i++)
            words[i] = place == LG_PLACE_ONES ? UINT64_MAX : 0;
        return true;
    }
    if (LG_LIKELY(place != LG_PLACE_NONE)) {
        _Atomic uint64_t *slot = cache->slots + (place >> LG_TICKET_BITS) * LG_PAGE_WORDS;
        for (uint32_t i = 0; i < count; i++)
            words[i] = atomic_load_explicit(&slot[first + i], memory_order_acquire);
        if (LG_LIKELY(atomic_load_explicit(&table->places[page], memory_order_relaxed) == place))
            return true;
    }
    return lg_cache_read_slowly(cache, table, page, first, count, words);
}
