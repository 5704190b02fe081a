/*
 * Builds lists of classes. Up to four men each thread takes a class of its own; a five-man class
 * has all the threads. Claims are in the registry, so callers on several threads share the work
 * too.
 */
#include "tablebase/build.h"

#include "base/error.h"
#include "base/threads.h"
#include "tablebase/pack.h"
#include "tablebase/probe.h"
#include "tablebase/restore.h"

#include <stdlib.h>
#include <time.h>

/* Each has its own workspace, and together they stay under a gigabyte. */
enum { MAX_BUILDERS = 12, POLL_NANOSECONDS = 20 * 1000 * 1000 };

typedef struct build {
    lg_tables *tables;
    lg_tables_hooks hooks;
    const lg_class *classes; /* those of the present round, each after its successors */
    int count;
    int threads; /* for each class */
    pthread_mutex_t progress_lock;
    int done, total;
    bool failed; /* guarded by the registry's lock, as `error` is */
    lg_error error;
} build;

static bool is_loaded(lg_tables *tables, lg_class key)
{
    return lg_registry_entry_of(tables, lg_class_stored(key))->table;
}

/* With the lock held, what this says stays true until whoever condemns a tablebase takes it. */
static bool are_loaded(lg_tables *tables, const lg_class *classes, int count)
{
    while (count > 0 && is_loaded(tables, classes[count - 1]))
        count--;
    return count == 0;
}

static bool can_build(lg_tables *tables, lg_class key)
{
    for (int mover = LG_WHITE; mover <= LG_BLACK; mover++) {
        lg_class successors[LG_MAX_SUCCESSORS];
        if (!are_loaded(tables, successors, lg_class_successors(key, mover, true, successors)))
            return false;
    }
    return true;
}

static void wait_for_release(lg_tables *tables)
{
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    until.tv_nsec += POLL_NANOSECONDS;
    until.tv_sec += until.tv_nsec / 1000000000;
    until.tv_nsec %= 1000000000;
    pthread_cond_timedwait(&tables->released, &tables->lock, &until);
}

/*
 * With the lock held: the first missing class that is free to build. Failing that, `*waiting` says
 * whether other threads are still at work on the list.
 */
static lg_registry_entry *first_free(const build *job, bool *waiting)
{
    *waiting = false;
    for (int i = 0; i < job->count && !job->failed; i++) {
        lg_registry_entry *entry = lg_registry_entry_of(job->tables, job->classes[i]);
        if (entry->table)
            continue;
        /* With nothing to wait for, a successor has been condemned: restoring it will say so. */
        if (!entry->claimed && (!*waiting || can_build(job->tables, entry->key)))
            return entry;
        *waiting = true;
    }
    return NULL;
}

static void fail(build *job, const lg_error *error)
{
    pthread_mutex_lock(&job->tables->lock);
    if (!job->failed)
        job->error = *error;
    job->failed = true;
    pthread_mutex_unlock(&job->tables->lock);
}

static lg_registry_entry *claim(build *job)
{
    lg_registry_entry *entry = NULL;
    for (bool waiting = true; waiting && !entry;) {
        if (lg_cancelled(&job->hooks.cancel))
            fail(job, &(lg_error){LG_ERROR_CANCELLED, "interrupted"});
        pthread_mutex_lock(&job->tables->lock);
        if ((entry = first_free(job, &waiting)))
            entry->claimed = true;
        else if (waiting)
            wait_for_release(job->tables);
        pthread_mutex_unlock(&job->tables->lock);
    }
    return entry;
}

static void release(lg_tables *tables, lg_registry_entry *entry)
{
    pthread_mutex_lock(&tables->lock);
    entry->claimed = false;
    pthread_cond_broadcast(&tables->released);
    pthread_mutex_unlock(&tables->lock);
}

static void report_progress(build *job, lg_class key)
{
    char name[LG_CLASS_NAME_SIZE];
    pthread_mutex_lock(&job->progress_lock);
    job->done = lg_min(job->done + 1, job->total);
    if (job->hooks.on_progress)
        job->hooks.on_progress(job->hooks.context, lg_class_name(key, name), job->done, job->total);
    pthread_mutex_unlock(&job->progress_lock);
}

static bool build_class(const build *job, lg_class key, lg_restorer *restorer,
                        lg_workspace *workspace, lg_error *error)
{
    lg_stalemate stalemate = job->tables->options.stalemate;
    lg_retrograde_options options = {
        .stalemate = stalemate, .threads = job->threads, .cancel = &job->hooks.cancel};
    lg_successors successors;
    lg_solved_class solution;
    if (!lg_restore_successors(restorer, key, &successors, error) ||
        !lg_retrograde(key, &successors, &options, workspace, &solution, error))
        return false;
    size_t size;
    void *bytes = lg_pack(&solution, stalemate, job->threads, &size, error);
    return bytes && lg_registry_add(job->tables, key, bytes, size, error);
}

static void run_builder(void *context, int thread)
{
    (void)thread;
    build *job = context;
    lg_restorer restorer = {.tables = job->tables, .threads = job->threads};
    lg_workspace workspace = {0};
    for (lg_registry_entry *entry; (entry = claim(job));) {
        lg_error error;
        char name[LG_CLASS_NAME_SIZE];
        /* Another process may have built it meanwhile. */
        bool built = lg_registry_fetch(job->tables, entry) ||
                     build_class(job, entry->key, &restorer, &workspace, &error) ||
                     lg_fail_within(&error, "building %s", lg_class_name(entry->key, name));
        if (!built)
            fail(job, &error);
        release(job->tables, entry);
        if (built)
            report_progress(job, entry->key);
    }
    lg_workspace_destroy(&workspace);
    lg_restorer_destroy(&restorer);
}

static void run_round(build *job, const lg_class *classes, int count, int most_builders)
{
    int missing = 0, threads = job->tables->options.threads;
    for (int i = 0; i < count; i++)
        missing += !is_loaded(job->tables, classes[i]);
    int builders = lg_min(lg_min(most_builders, missing), threads);
    if (!builders || job->failed)
        return;
    job->classes = classes;
    job->count = count;
    job->threads = most_builders == 1 ? threads : 1;
    lg_run_parallel(builders, run_builder, job);
}

bool lg_build_classes(lg_tables *tables, const lg_class *classes, int count,
                      const lg_tables_hooks *hooks, lg_error *error)
{
    build job = {.tables = tables, .hooks = hooks ? *hooks : (lg_tables_hooks){0}};
    int small = 0;
    for (int i = 0; i < count; i++) {
        if (lg_cancelled(&job.hooks.cancel))
            return lg_fail_cancelled(error);
        job.total += !lg_registry_fetch(tables, lg_registry_entry_of(tables, classes[i]));
        small += lg_class_men(classes[i]) < LG_TABLES_MAX_MEN;
    }
    if (job.total)
        lg_registry_sweep(tables);
    pthread_mutex_init(&job.progress_lock, NULL);
    run_round(&job, classes, small, MAX_BUILDERS);
    run_round(&job, classes + small, count - small, 1);
    pthread_mutex_destroy(&job.progress_lock);
    if (job.failed)
        return lg_fail_as(error, job.error);
    pthread_mutex_lock(&tables->lock);
    if (are_loaded(tables, classes, count))
        for (int i = 0; i < count; i++)
            lg_registry_entry_of(tables, classes[i])->complete = true;
    pthread_mutex_unlock(&tables->lock);
    return true;
}

bool lg_tables_build(lg_tables *tables, lg_material material, const lg_tables_hooks *hooks,
                     lg_error *error)
{
    lg_class key, family[LG_MAX_CLASSES];
    if (!lg_class_from_material(material, &key, error))
        return false;
    return lg_registry_entry_of(tables, key)->complete ||
           lg_build_classes(tables, family, lg_class_add_family(family, 0, key), hooks, error);
}

bool lg_tables_prepare(lg_tables *tables, const lg_position *position, const lg_tables_hooks *hooks,
                       lg_error *error)
{
    return lg_tables_check(tables, position, error) &&
           (!lg_class_is_live(lg_class_of(position)) ||
            lg_tables_build(tables, lg_material_of(position), hooks, error));
}

bool lg_tables_build_all(lg_tables *tables, int men, const lg_tables_hooks *hooks, lg_error *error)
{
    if (men > LG_TABLES_MAX_MEN)
        return lg_fail(error, LG_ERROR_LIMIT, "tables have at most %d men", LG_TABLES_MAX_MEN);
    lg_class classes[LG_MAX_CLASSES];
    return lg_build_classes(tables, classes, lg_classes_up_to(men, classes), hooks, error);
}

bool lg_tables_are_built(lg_tables *tables, lg_stalemate stalemate, int men)
{
    if (!tables || tables->options.stalemate != stalemate)
        return false;
    if (men <= tables->built_men)
        return true;
    lg_class classes[LG_MAX_CLASSES];
    int count = lg_classes_up_to(men, classes);
    /* The last are the likeliest to be missing. */
    for (int i = count; i-- > 0;)
        if (!is_loaded(tables, classes[i]) &&
            !lg_registry_fetch(tables, lg_registry_entry_of(tables, classes[i])))
            return false;
    pthread_mutex_lock(&tables->lock);
    bool are_built = are_loaded(tables, classes, count);
    if (are_built)
        tables->built_men = men;
    pthread_mutex_unlock(&tables->lock);
    return are_built;
}
