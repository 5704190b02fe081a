/* The tables object: a shelf with a place for each class, filled from its file on first use. */
#pragma once

#include "base/file.h"
#include "endgame/cache.h"
#include "rules/movegen.h"

typedef struct lg_shelf_entry {
    _Atomic lg_class key; /* 0 while unused */
    _Atomic(lg_table *) table;
    atomic_bool tried;      /* so that a search looks for a missing file only once */
    atomic_bool complete;   /* it and all that it can turn into are on the shelf */
    bool claimed;           /* a thread is building it; guarded by the lock */
    atomic_bool distrusted; /* its file has been warned of */
    atomic_bool forged;     /* that file passes its checksum, so must not be read again */
} lg_shelf_entry;

enum { LG_SHELF_SIZE = 8192 };

struct lg_tables {
    lg_tables_options options;
    const lg_movegen *movegen;
    char folder[LG_PATH_SIZE]; /* empty when tables live in memory */
    lg_shelf_entry entries[LG_SHELF_SIZE];
    lg_cache cache;
    pthread_mutex_t lock;
    pthread_cond_t released; /* a claim has ended */
    lg_table *newest;        /* every table, kept until the end since readers take no lock */
    atomic_bool unsaved;     /* a table could not be written, and lives in memory */
};

/* `key` is a stored class, here and below. */
LG_INLINE lg_shelf_entry *lg_shelf_entry_of(lg_tables *tables, lg_class key)
{
    for (uint64_t i = key * UINT64_C(0x9E3779B97F4A7C15) >> 40;; i++) {
        lg_shelf_entry *entry = &tables->entries[i % LG_SHELF_SIZE];
        lg_class found = atomic_load_explicit(&entry->key, memory_order_relaxed);
        if (LG_LIKELY(found == key) ||
            (!found && (atomic_compare_exchange_strong(&entry->key, &found, key) || found == key)))
            return entry;
    }
}

/* Looks for the file again if the table is not on the shelf. NULL if it is missing or damaged. */
lg_table *lg_shelf_fetch(lg_tables *tables, lg_shelf_entry *entry);

LG_INLINE lg_table *lg_shelf_table(lg_tables *tables, lg_class key)
{
    lg_shelf_entry *entry = lg_shelf_entry_of(tables, key);
    lg_table *table = atomic_load_explicit(&entry->table, memory_order_acquire);
    if (LG_LIKELY(table))
        return table;
    return entry->tried ? entry->table : lg_shelf_fetch(tables, entry);
}

/* Takes the bytes of a new table, saves them if it can, and shelves them. */
bool lg_shelf_add(lg_tables *tables, lg_class key, void *bytes, size_t size, lg_error *error);

/* Takes a table that has proved wrong off the shelf and the disk, so that it is built again. */
void lg_shelf_condemn(lg_tables *tables, const lg_table *table);

/* Where a table's file is, or for one in memory its name. Returns `path`. */
const char *lg_shelf_path(const lg_tables *tables, lg_class key, char path[LG_PATH_SIZE]);

/* Removes the drafts that killed builds left behind. */
void lg_shelf_sweep(const lg_tables *tables);
