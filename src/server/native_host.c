#include "server/native_host.h"

#include "base/clock.h"
#include "base/threads.h"

#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <unistd.h>

enum { MAX_WAITING_SEARCHES = 64 };

static int64_t now_ms(void *context)
{
    (void)context;
    return lg_now_ms();
}

static int64_t date_ms(void *context)
{
    (void)context;
    return lg_date_ms();
}

static bool fill_random(void *context, void *bytes, size_t size)
{
    (void)context;
    return getentropy(bytes, size) == 0;
}

static void on_change(void *context, const char *id, const json_t *state)
{
    events_publish(&((native_host *)context)->events, id, state);
}

void native_host_lock(void *context) { pthread_mutex_lock(&((native_host *)context)->lock); }

void native_host_unlock(void *context)
{
    native_host *self = context;
    if (self->games.tick_at < self->wakes_at)
        pthread_cond_signal(&self->wake);
    pthread_mutex_unlock(&self->lock);
}

static bool queue_search(void *context, const char *id)
{
    char *job = strdup(id);
    if (job && pool_submit(((native_host *)context)->searches, job))
        return true;
    free(job);
    return false;
}

static void run_search(void *context, void *id, searcher *own, lg_cancel closing)
{
    native_host *self = context;
    lg_engine_options base = lg_engine_defaults();
    base.threads = 1;
    base.hash_mb = self->options.hash_mb;
    search work;
    native_host_lock(self);
    bool wanted = games_begin_search(&self->games, id, &base, &work, lg_now_ms());
    native_host_unlock(self);
    free(id);
    if (!wanted)
        return;
    work.options.tables = lg_tb_set_ready(self->options.tablebases, work.game.positions->rules);
    lg_engine *engine = searcher_engine(own, &work.options, work.subject, NULL);
    if (engine) {
        lg_engine_use_library(engine, self->options.library);
        search_run(&work, engine, closing);
    }
    native_host_lock(self);
    games_finish_search(&self->games, &work, lg_now_ms());
    native_host_unlock(self);
}

/* Drops flags on time, when nobody is asking. */
static void *keep_time(void *argument)
{
    native_host *self = argument;
    pthread_mutex_lock(&self->lock);
    while (!self->closing) {
        if (lg_now_ms() >= self->games.tick_at)
            games_tick(&self->games, lg_now_ms());
        int64_t now = lg_now_ms(), wait = games_ms_to_tick(&self->games, now);
        self->wakes_at = now + wait - 1;
        int64_t until = lg_date_ms() + wait;
        pthread_cond_timedwait(&self->wake, &self->lock,
                               &(struct timespec){until / 1000, until % 1000 * 1000000});
    }
    pthread_mutex_unlock(&self->lock);
    return NULL;
}

void native_host_init(native_host *self, const server_options *options)
{
    *self = (native_host){
        .hooks = {self, now_ms, date_ms, fill_random, queue_search, on_change, native_host_lock,
                  native_host_unlock},
        .options = *options,
        .events.lock = PTHREAD_MUTEX_INITIALIZER,
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .wake = PTHREAD_COND_INITIALIZER,
        .games.host = &self->hooks,
    };
}

bool native_host_start(native_host *self, store *games, lg_error *error)
{
    self->games.store = games;
    self->searches =
        pool_create(self->options.searchers, MAX_WAITING_SEARCHES, run_search, self, error);
    return self->searches && ((self->has_timer = lg_thread_start(&self->timer, keep_time, self)) ||
                              lg_fail(error, LG_ERROR_MEMORY, "the system refused a thread"));
}

/* The searches that are cut short find their games gone. */
void native_host_stop(native_host *self)
{
    pthread_mutex_lock(&self->lock);
    self->closing = true;
    games_close(&self->games, lg_now_ms());
    pthread_cond_signal(&self->wake);
    pthread_mutex_unlock(&self->lock);
    if (self->has_timer)
        pthread_join(self->timer, NULL);
    pool_destroy(self->searches);
}
