#include "tablebase/cache.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum { SLOTS_PER_MEGABYTE = (1 << 20) / LG_PAGE_BYTES, MOST_MEGABYTES = 1 << 18 };

bool lg_cache_init(lg_cache *cache, size_t megabytes)
{
    pthread_mutex_init(&cache->lock, NULL);
    /* The system gives pages only as they are touched, but may refuse to promise so many. */
    for (megabytes = megabytes < MOST_MEGABYTES ? megabytes : MOST_MEGABYTES;
         megabytes && !cache->slots; megabytes /= 2) {
        cache->slot_count = megabytes * SLOTS_PER_MEGABYTE;
        cache->slots = lg_large_alloc(cache->slot_count * LG_PAGE_BYTES);
    }
    if (!cache->slots)
        return false;
    cache->tenants = calloc(cache->slot_count, sizeof *cache->tenants);
    cache->decompressor = ZSTD_createDCtx();
    return cache->tenants && cache->decompressor;
}

void lg_cache_destroy(lg_cache *cache)
{
    ZSTD_freeDCtx(cache->decompressor);
    free((void *)cache->tenants);
    lg_large_free((void *)cache->slots, cache->slot_count * LG_PAGE_BYTES);
    pthread_mutex_destroy(&cache->lock);
}

/* Gives the page that was just unpacked a place. */
static void admit(lg_cache *cache, _Atomic uint64_t *place, size_t words)
{
    const uint64_t *page = cache->page;
    if ((page[0] == 0 || page[0] == UINT64_MAX) &&
        memcmp(page, page + 1, (words - 1) * sizeof *page) == 0) {
        atomic_store(place, page[0] ? LG_PLACE_ONES : LG_PLACE_ZEROS);
        return;
    }
    uint64_t ticket = cache->tickets++, slot = ticket % cache->slot_count;
    if (cache->tenants[slot])
        atomic_store(cache->tenants[slot], LG_PLACE_NONE);
    cache->tenants[slot] = place;
    /* Released, so that whoever sees one of these words also sees the old tenant gone. */
    _Atomic uint64_t *copy = cache->slots + slot * LG_PAGE_WORDS;
    for (size_t i = 0; i < words; i++)
        atomic_store_explicit(&copy[i], page[i], memory_order_release);
    ticket %= UINT64_C(1) << (LG_TICKET_BITS - 1);
    atomic_store(place, slot << LG_TICKET_BITS | (LG_FIRST_TICKET + ticket));
}

bool lg_cache_read_slowly(lg_cache *cache, lg_tb_file *table, uint32_t page, uint32_t first,
                          uint32_t count, uint64_t *words)
{
    size_t size = lg_page_size(&table->layout, table->header->losses, page);
    pthread_mutex_lock(&cache->lock);
    bool sound = lg_tb_unpack_page(table, page, cache->decompressor, cache->page);
    if (sound) {
        if (table->places[page] == LG_PLACE_NONE)
            admit(cache, &table->places[page], (size + 7) / 8);
        memcpy(words, cache->page + first, count * sizeof *words);
    }
    pthread_mutex_unlock(&cache->lock);
    return sound;
}
