#include "node/host.h"

#include "base/threads.h"

enum { CACHE_MB = 8 };

lg_tb_set host_tablebases;

bool host_open(const char *data_folder, int threads)
{
    lg_tables_options options = {
        .folder = data_folder, .threads = threads, .cache_mb = CACHE_MB, .on_warning = host_warn};
    return lg_tb_set_open(&host_tablebases, options, NULL);
}

void host_spawn(void *(*run)(void *), void *sender)
{
    pthread_t thread;
    if (lg_thread_start(&thread, run, sender))
        pthread_detach(thread);
    else
        host_finish(sender, "cannot start a thread");
}
