#include "engine/hash_table.h"

#include "base/error.h"
#include "base/memory.h"

enum { BUCKET_BYTES = BUCKET_SLOTS * sizeof(hash_slot), MAX_MEGABYTES = 1 << 24 };

_Static_assert(sizeof(hash_entry) == sizeof(uint64_t), "an entry is read in one load");

bool lg_hash_init(hash_table *table, size_t megabytes, lg_error *error)
{
    *table = (hash_table){.buckets = (megabytes << 20) / BUCKET_BYTES};
    if (megabytes <= MAX_MEGABYTES)
        table->slots = lg_large_alloc(table->buckets * BUCKET_BYTES);
    return table->slots ||
           lg_fail(error, LG_ERROR_MEMORY, "no memory for a hash table of %zu MB", megabytes);
}

void lg_hash_destroy(hash_table *table)
{
    lg_large_free(table->slots, table->buckets * BUCKET_BYTES);
    *table = (hash_table){0};
}

void lg_hash_clear(hash_table *table)
{
    memset(table->slots, 0, table->buckets * BUCKET_BYTES);
    table->age = 0;
}

int lg_hash_permille(const hash_table *table)
{
    enum { SAMPLE = 250 };
    int used = 0;
    for (int i = 0; i < SAMPLE; i++) {
        hash_entry entry;
        hash_read(&table->slots[i], &entry);
        used += entry.bound && entry.age == table->age % AGES;
    }
    return used * 1000 / SAMPLE;
}
