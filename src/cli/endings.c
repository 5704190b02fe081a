#include "cli/endings.h"

#include "arena/shelf.h"
#include "base/threads.h"
#include "cli/output.h"
#include "cli/shared_options.h"
#include "cli/signals.h"

static void show_warning(void *context, const char *message)
{
    (void)context;
    cli_fail("%s", message);
}

lg_tables *cli_open_tables(const cli_args *args, lg_stalemate stalemate, lg_error *error)
{
    char folder[LG_PATH_SIZE];
    lg_tables_options options = {.stalemate = stalemate,
                                 .folder = cli_data_path(args, NULL, folder, NULL) ? folder : NULL,
                                 .threads = cli_threads(args, lg_core_count()),
                                 .cache_mb = table_cache_mb(),
                                 .on_warning = show_warning};
    return lg_tables_open(&options, error);
}

static void show_progress(void *context, const char *material, int done, int total)
{
    (void)context;
    cli_progress("building endgame tables: %d of %d (%s)", done, total, material);
}

lg_tables_hooks cli_tables_hooks(void)
{
    return (lg_tables_hooks){.on_progress = show_progress, .cancel = cli_catch_interrupt()};
}
