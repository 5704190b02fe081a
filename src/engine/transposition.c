#include "engine/transposition.h"

#include "base/error.h"
#include "base/memory.h"

enum { BUCKET_BYTES = BUCKET_SLOTS * sizeof(tt_slot), MAX_MEGABYTES = 1 << 24 };

_Static_assert(sizeof(tt_entry) == sizeof(uint64_t), "an entry is read in one load");

bool lg_tt_init(transposition_table *table, size_t megabytes, lg_error *error)
{
    *table = (transposition_table){.buckets = lg_megabytes(megabytes) / BUCKET_BYTES};
    if (megabytes <= MAX_MEGABYTES)
        table->slots = lg_large_alloc(table->buckets * BUCKET_BYTES);
    return table->slots ||
           lg_fail(error, LG_ERROR_MEMORY, "no memory for a hash table of %zu MB", megabytes);
}

void lg_tt_destroy(transposition_table *table)
{
    lg_large_free(table->slots, table->buckets * BUCKET_BYTES);
    *table = (transposition_table){0};
}

void lg_tt_clear(transposition_table *table)
{
    memset(table->slots, 0, table->buckets * BUCKET_BYTES);
    table->age = 0;
}

int lg_tt_permille(const transposition_table *table)
{
    enum { SAMPLE = 250 };
    int used = 0;
    for (int i = 0; i < SAMPLE; i++) {
        tt_entry entry;
        tt_read(&table->slots[i], &entry);
        used += entry.bound && entry.age == table->age % AGES;
    }
    return used * 1000 / SAMPLE;
}
