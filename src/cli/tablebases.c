#include "cli/tablebases.h"

#include "base/error.h"
#include "base/threads.h"
#include "cli/output.h"
#include "cli/shared_options.h"
#include "cli/signals.h"
#include "tablebase/estimate.h"

#include <sys/resource.h>

enum { MOST_CACHE_MB = 1024 };

static lg_tb_set tablebases;

/* Each rule's cache reserves its addresses at once, so the four get a quarter of `ulimit -v`. */
static size_t cache_mb(void)
{
    struct rlimit addresses;
    rlim_t share_mb =
        getrlimit(RLIMIT_AS, &addresses) == 0 ? (addresses.rlim_cur >> 20) / 16 + 1 : MOST_CACHE_MB;
    return share_mb < MOST_CACHE_MB ? (size_t)share_mb : MOST_CACHE_MB;
}

const lg_tb_set *cli_tablebases(const cli_args *args, lg_error *error)
{
    char folder[LG_PATH_SIZE];
    lg_tables_options options = {.folder = cli_data_path(args, NULL, folder, NULL) ? folder : NULL,
                                 .threads = cli_threads(args, lg_core_count()),
                                 .cache_mb = cache_mb(),
                                 .on_warning = cli_warn};
    if (tablebases.by_rule[0] || lg_tb_set_open(&tablebases, options, error))
        return &tablebases;
    cli_close_tablebases();
    return NULL;
}

lg_tables *cli_tables(const cli_args *args, lg_stalemate stalemate, lg_error *error)
{
    return cli_tablebases(args, error) ? tablebases.by_rule[stalemate] : NULL;
}

void cli_close_tablebases(void) { lg_tb_set_close(&tablebases); }

static void show_progress(void *context, const char *material, int done, int total)
{
    (void)context;
    cli_progress("building endgame tables: %d of %d (%s)", done, total, material);
}

lg_tables_hooks cli_tables_hooks(void)
{
    return (lg_tables_hooks){.on_progress = show_progress, .cancel = cli_catch_interrupt()};
}

void cli_announce_table(lg_tables *tables, lg_class key)
{
    char name[LG_CLASS_NAME_SIZE], cost[LG_COST_SIZE];
    cli_fail("the search wants %s, with %s", lg_class_name(key, name),
             lg_cost_in_words(lg_family_estimate_of(tables, key), cost));
}

lg_verify_options cli_verify_options(const lg_tb_set *set, lg_rules rules)
{
    return (lg_verify_options){.tables = set->by_rule[rules.stalemate],
                               .hooks = cli_tables_hooks()};
}

bool cli_verify_proof(const cli_args *args, lg_proof *proof, const char *path, lg_error *error)
{
    if (!cli_tablebases(args, error))
        return false;
    lg_verify_options options = cli_verify_options(&tablebases, lg_proof_root(proof)->rules);
    return lg_proof_verify_with(proof, &options, error) || lg_fail_within(error, "%s", path);
}
