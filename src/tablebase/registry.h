/* The tablebases object: a registry with a place for each class, filled from its file on first use.
 */
#pragma once

#include "base/file.h"
#include "rules/movegen.h"
#include "tablebase/cache.h"
#include "tablebase/dtm_file.h"

typedef struct lg_registry_entry {
    _Atomic lg_class key; /* 0 while unused */
    _Atomic(lg_tb_file *) table;
    atomic_bool tried;      /* so that a search looks for a missing file only once */
    atomic_bool complete;   /* it and all that it can turn into are in the registry */
    bool claimed;           /* a thread is building it; guarded by the lock */
    atomic_bool distrusted; /* its file has been warned of */
    atomic_bool forged;     /* that file passes its checksum, so must not be read again */
    atomic_uint misses;     /* probes that found no tablebase */
    lg_dtm_file dtm;        /* guarded by `dtm_lock` */
} lg_registry_entry;

enum { LG_REGISTRY_SIZE = 8192 };

struct lg_tables {
    lg_tables_options options;
    const lg_movegen *movegen;
    char folder[LG_PATH_SIZE]; /* empty when tablebases live in memory */
    lg_registry_entry entries[LG_REGISTRY_SIZE];
    atomic_int built_men; /* every class of up to so many was found in the registry */
    lg_cache cache;
    pthread_mutex_t lock;
    pthread_cond_t released; /* a claim has ended */
    lg_tb_file *newest;      /* every tablebase, kept until the end since readers take no lock */
    atomic_bool unsaved;     /* a tablebase could not be written, and lives in memory */
    pthread_mutex_t dtm_lock;
    lg_dtm_cache dtm_cache;
};

/* `key` is a stored class, here and below. */
LG_INLINE lg_registry_entry *lg_registry_entry_of(lg_tables *tables, lg_class key)
{
    for (uint64_t i = key * UINT64_C(0x9E3779B97F4A7C15) >> 40;; i++) {
        lg_registry_entry *entry = &tables->entries[i % LG_REGISTRY_SIZE];
        lg_class found = atomic_load_explicit(&entry->key, memory_order_relaxed);
        if (LG_LIKELY(found == key) ||
            (!found && (atomic_compare_exchange_strong(&entry->key, &found, key) || found == key)))
            return entry;
    }
}

/* Looks for the file again if the tablebase is not in the registry. NULL if it is missing or
 * damaged. */
lg_tb_file *lg_registry_fetch(lg_tables *tables, lg_registry_entry *entry);

LG_INLINE lg_tb_file *lg_registry_table(lg_tables *tables, lg_class key)
{
    lg_registry_entry *entry = lg_registry_entry_of(tables, key);
    lg_tb_file *table = atomic_load_explicit(&entry->table, memory_order_acquire);
    if (LG_LIKELY(table))
        return table;
    atomic_fetch_add_explicit(&entry->misses, 1, memory_order_relaxed);
    return entry->tried ? entry->table : lg_registry_fetch(tables, entry);
}

/* Takes the bytes of a new tablebase, saves them if it can, and enters them. */
bool lg_registry_add(lg_tables *tables, lg_class key, void *bytes, size_t size, lg_error *error);

/* Takes a tablebase that has proved wrong out of the registry and off the disk, so that it is built
 * again. */
void lg_registry_condemn(lg_tables *tables, const lg_tb_file *table);

/* Where a tablebase's file is, or for one in memory its name. Returns `path`. */
const char *lg_registry_path(const lg_tables *tables, lg_class key, char path[LG_PATH_SIZE]);

/* Writes one of the folder's files, and says whether it could. */
bool lg_registry_save(lg_tables *tables, const lg_format *format, const char *path,
                      const void *bytes, size_t size);

void lg_registry_warn(const lg_tables *tables, const char *cause, const char *remedy);

/* Removes the drafts that killed builds left behind. */
void lg_registry_sweep(const lg_tables *tables);
