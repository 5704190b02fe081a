#include "arena/shelf.h"

#include "base/error.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

enum { STALEMATE_RULES = LG_STALEMATE_DRAW + 1, MOST_CACHE_MB = 1024 };

struct table_shelf {
    lg_tables *by_rule[STALEMATE_RULES];
};

static void warn(void *context, const char *message)
{
    (void)context;
    fprintf(stderr, "largesse: %s\n", message);
}

/* Each cache reserves its addresses at once, so the four together get a quarter of any cap. */
size_t table_cache_mb(void)
{
    struct rlimit addresses;
    if (getrlimit(RLIMIT_AS, &addresses) != 0)
        return MOST_CACHE_MB;
    rlim_t share_mb = (addresses.rlim_cur >> 20) / STALEMATE_RULES / 4 + 1;
    return share_mb < MOST_CACHE_MB ? (size_t)share_mb : MOST_CACHE_MB;
}

table_shelf *table_shelf_create(const char *data_folder, lg_error *error)
{
    table_shelf *shelf = calloc(1, sizeof *shelf);
    if (!shelf) {
        lg_fail_memory(error);
        return NULL;
    }
    for (int rule = 0; rule < STALEMATE_RULES; rule++) {
        lg_tables_options options = {.stalemate = (lg_stalemate)rule,
                                     .folder = data_folder,
                                     .cache_mb = table_cache_mb(),
                                     .on_warning = warn};
        shelf->by_rule[rule] = lg_tables_open(&options, error);
        if (!shelf->by_rule[rule]) {
            table_shelf_destroy(shelf);
            return NULL;
        }
    }
    return shelf;
}

void table_shelf_destroy(table_shelf *shelf)
{
    for (int rule = 0; shelf && rule < STALEMATE_RULES; rule++)
        if (shelf->by_rule[rule])
            lg_tables_close(shelf->by_rule[rule]);
    free(shelf);
}

lg_tables *table_shelf_get(table_shelf *shelf, lg_rules rules)
{
    bool has_tables = rules.variant == LG_ANTICHESS || rules.variant == LG_GIVEAWAY ||
                      rules.variant == LG_SUICIDE;
    return has_tables ? shelf->by_rule[rules.stalemate] : NULL;
}

lg_tables *table_shelf_ready(table_shelf *shelf, lg_rules rules)
{
    lg_tables *tables = table_shelf_get(shelf, rules);
    lg_error error;
    /* An engine plays on without the tables that it lacks. */
    if (tables && !lg_tables_build_all(tables, LG_TABLES_SMALL_MEN, NULL, &error))
        warn(NULL, error.message);
    return tables;
}
