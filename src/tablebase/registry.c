#include "tablebase/registry.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/threads.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#ifdef __wasm__
enum { DEFAULT_CACHE_MB = 16 }; /* all that is reserved there is taken at once */
#else
enum { DEFAULT_CACHE_MB = 1024 };
#endif
enum { FILE_NAME_ROOM = 64, ABANDONED_SECONDS = 600 };

static bool name_folder(lg_tables *tables, lg_error *error)
{
    const char *folder = tables->options.folder;
    tables->options.folder = NULL;
    if (!folder)
        return true;
    if (strlen(folder) > LG_PATH_SIZE - 2 * FILE_NAME_ROOM)
        return lg_fail(error, LG_ERROR_LIMIT, "the path %.60s... is too long", folder);
    return lg_path_format(tables->folder, error, "%s/tables/%s", *folder ? folder : ".",
                          lg_stalemate_name(tables->options.stalemate));
}

lg_tables *lg_tables_open(const lg_tables_options *options, lg_error *error)
{
    if (options && (unsigned)options->stalemate > LG_STALEMATE_DRAW) {
        lg_fail(error, LG_ERROR_UNSUPPORTED, "there is no stalemate rule %d", options->stalemate);
        return NULL;
    }
    lg_tables *tables = lg_large_alloc(sizeof *tables);
    if (!tables) {
        lg_fail_memory(error);
        return NULL;
    }
    if (options)
        tables->options = *options;
    if (tables->options.threads <= 0)
        tables->options.threads = lg_core_count();
    tables->movegen = lg_movegen_for(LG_ANTICHESS);
    pthread_mutex_init(&tables->lock, NULL);
    pthread_mutex_init(&tables->dtm_lock, NULL);
    pthread_cond_init(&tables->released, NULL);
    size_t cache_mb = tables->options.cache_mb ? tables->options.cache_mb : DEFAULT_CACHE_MB;
    if ((lg_cache_init(&tables->cache, cache_mb) || lg_fail_memory(error)) &&
        name_folder(tables, error))
        return tables;
    lg_tables_close(tables);
    return NULL;
}

void lg_tables_close(lg_tables *tables)
{
    if (!tables)
        return;
    while (tables->newest) {
        lg_tb_file *table = tables->newest;
        tables->newest = table->older;
        lg_tb_free(table);
    }
    for (int i = 0; i < LG_REGISTRY_SIZE; i++)
        lg_dtm_file_close(&tables->entries[i].dtm);
    lg_dtm_cache_destroy(&tables->dtm_cache);
    pthread_mutex_destroy(&tables->dtm_lock);
    lg_cache_destroy(&tables->cache);
    pthread_cond_destroy(&tables->released);
    pthread_mutex_destroy(&tables->lock);
    lg_large_free(tables, sizeof *tables);
}

const char *lg_registry_path(const lg_tables *tables, lg_class key, char path[LG_PATH_SIZE])
{
    char name[LG_CLASS_NAME_SIZE];
    lg_class_name(key, name);
    if (tables->folder[0])
        lg_path_format(path, NULL, "%s/%s.table", tables->folder, name);
    else
        lg_path_format(path, NULL, "%s", name);
    return path;
}

void lg_registry_warn(const lg_tables *tables, const char *cause, const char *remedy)
{
    lg_error warning;
    lg_error_set(&warning, LG_OK, "%s; %s", cause, remedy);
    if (tables->options.on_warning)
        tables->options.on_warning(tables->options.context, warning.message);
}

/* Returns the tablebase that is then in the registry: another thread may have been quicker. */
static lg_tb_file *enter(lg_tables *tables, lg_registry_entry *entry, lg_tb_file *table)
{
    pthread_mutex_lock(&tables->lock);
    if (entry->table) {
        lg_tb_free(table);
        table = entry->table;
    } else {
        table->older = tables->newest;
        tables->newest = table;
        entry->table = table;
        entry->distrusted = false;
        entry->forged = false;
    }
    pthread_mutex_unlock(&tables->lock);
    return table;
}

static void distrust(lg_tables *tables, lg_registry_entry *entry, const char *path,
                     const char *cause)
{
    if (!atomic_exchange(&entry->distrusted, true))
        lg_registry_warn(tables, cause,
                         lg_stored_may_replace(&lg_tb_format, path, NULL)
                             ? "it will be built again when it is needed"
                             : "it is left alone, and one is built in memory when it is needed");
}

lg_tb_file *lg_registry_fetch(lg_tables *tables, lg_registry_entry *entry)
{
    if (!entry->table && tables->folder[0] && !entry->forged) {
        char path[LG_PATH_SIZE];
        lg_error error;
        lg_tb_file *table = lg_tb_read(lg_registry_path(tables, entry->key, path), entry->key,
                                       tables->options.stalemate, &error);
        if (table)
            enter(tables, entry, table);
        else if (error.code != LG_ERROR_UNSUPPORTED)
            distrust(tables, entry, path, error.message);
    }
    entry->tried = true;
    return entry->table;
}

/* Waiting for the disk would take longer than building a small tablebase does. */
bool lg_registry_save(lg_tables *tables, const lg_format *format, const char *path,
                      const void *bytes, size_t size)
{
    lg_error error;
    if (!tables->folder[0] || !lg_stored_may_replace(format, path, NULL))
        return false;
    if (lg_make_folders(tables->folder, &error) &&
        lg_file_write_unsynced(path, bytes, size, &error))
        return true;
    if (!atomic_exchange(&tables->unsaved, true))
        lg_registry_warn(tables, error.message, "new tables are kept in memory only");
    return false;
}

bool lg_registry_add(lg_tables *tables, lg_class key, void *bytes, size_t size, lg_error *error)
{
    char path[LG_PATH_SIZE];
    lg_stalemate stalemate = tables->options.stalemate;
    bool saved =
        lg_registry_save(tables, &lg_tb_format, lg_registry_path(tables, key, path), bytes, size);
    /* Five-man tablebases could fill memory between them, so the file stands in for the bytes. */
    lg_tb_file *table = saved && lg_class_men(key) == LG_TABLES_MAX_MEN
                            ? lg_tb_read(path, key, stalemate, NULL)
                            : NULL;
    if (table)
        free(bytes);
    else
        table = lg_tb_adopt(bytes, size, key, stalemate, error);
    return table && enter(tables, lg_registry_entry_of(tables, key), table);
}

void lg_registry_condemn(lg_tables *tables, const lg_tb_file *table)
{
    lg_registry_entry *entry = lg_registry_entry_of(tables, table->layout.key);
    pthread_mutex_lock(&tables->lock);
    bool is_loaded = entry->table == table;
    if (is_loaded) {
        entry->forged = true;
        entry->table = NULL;
        tables->built_men = 0;
        for (int i = 0; i < LG_REGISTRY_SIZE; i++)
            tables->entries[i].complete = false;
    }
    pthread_mutex_unlock(&tables->lock);
    char path[LG_PATH_SIZE];
    lg_error cause;
    lg_error_set(&cause, LG_ERROR_DAMAGED, "%s cannot be used: its contents are wrong",
                 lg_registry_path(tables, table->layout.key, path));
    if (!is_loaded)
        return;
    distrust(tables, entry, path, cause.message);
    if (tables->folder[0] && lg_stored_may_replace(&lg_tb_format, path, NULL))
        unlink(path); /* or the next process would believe it */
}

void lg_registry_sweep(const lg_tables *tables)
{
    DIR *folder = tables->folder[0] ? opendir(tables->folder) : NULL;
    if (!folder)
        return;
    for (const struct dirent *file; (file = readdir(folder));) {
        const char *suffix = strrchr(file->d_name, '.');
        struct stat status;
        if (suffix && strcmp(suffix, ".part") == 0 &&
            (strstr(file->d_name, ".table.") || strstr(file->d_name, ".dtm.")) &&
            fstatat(dirfd(folder), file->d_name, &status, AT_SYMLINK_NOFOLLOW) == 0 &&
            time(NULL) - status.st_mtime > ABANDONED_SECONDS)
            unlinkat(dirfd(folder), file->d_name, 0);
    }
    closedir(folder);
}
