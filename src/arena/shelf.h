/* The endgame tables that the program's engines play with: one set for each stalemate rule. */
#pragma once

#include <largesse/tables.h>

/* Many threads and engines may share one. It must outlive them. */
typedef struct table_shelf table_shelf;

/* The `cache_mb` for one set, which leaves room for other work under `ulimit -v`. */
size_t table_cache_mb(void);

/* With a NULL folder, the tables live in memory. Warnings go to stderr. */
table_shelf *table_shelf_create(const char *data_folder, lg_error *error);
void table_shelf_destroy(table_shelf *shelf);

/* Whatever is built already, at once. NULL for rules that have no tables. */
lg_tables *table_shelf_get(table_shelf *shelf, lg_rules rules);

/* The same after building any missing table of up to three men, so not for a running clock. */
lg_tables *table_shelf_ready(table_shelf *shelf, lg_rules rules);
