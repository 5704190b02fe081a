#include "table/pool.h"

#include "base/error.h"
#include "base/threads.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

typedef struct job {
    void (*run)(void *argument, worker *hand);
    void *argument;
} job;

struct worker {
    pool *pool;
    pthread_t thread;
    lg_engine *engine;
    char subject[32];
};

struct pool {
    pthread_mutex_t lock;
    pthread_cond_t wake;
    atomic_bool closing;
    job *queue; /* a ring */
    int queue_limit, first, waiting;
    int worker_count;
    worker workers[];
};

static bool take_job(pool *self, job *next)
{
    pthread_mutex_lock(&self->lock);
    while (!self->waiting && !self->closing)
        pthread_cond_wait(&self->wake, &self->lock);
    bool found = self->waiting > 0;
    if (found) {
        *next = self->queue[self->first];
        self->first = (self->first + 1) % self->queue_limit;
        self->waiting--;
    }
    pthread_mutex_unlock(&self->lock);
    return found;
}

static void *work(void *argument)
{
#ifdef __linux__ /* elsewhere a priority belongs to the whole process */
    setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + 5);
#endif
    worker *hand = argument;
    for (job next; take_job(hand->pool, &next);)
        next.run(next.argument, hand);
    if (hand->engine)
        lg_engine_destroy(hand->engine);
    return NULL;
}

pool *pool_create(int threads, int queue_limit, lg_error *error)
{
    pool *self = calloc(1, sizeof *self + (size_t)threads * sizeof(worker));
    if (!self) {
        lg_error_set(error, LG_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    pthread_mutex_init(&self->lock, NULL);
    pthread_cond_init(&self->wake, NULL);
    self->queue_limit = queue_limit;
    self->queue = calloc((size_t)queue_limit, sizeof(job));
    for (; self->queue && self->worker_count < threads; self->worker_count++) {
        worker *hand = &self->workers[self->worker_count];
        hand->pool = self;
        if (!lg_thread_start(&hand->thread, work, hand))
            break;
    }
    if (self->worker_count > 0)
        return self;
    pool_destroy(self);
    lg_error_set(error, LG_ERROR_MEMORY, "the system refused a thread");
    return NULL;
}

void pool_destroy(pool *self)
{
    if (!self)
        return;
    pthread_mutex_lock(&self->lock);
    self->closing = true;
    pthread_cond_broadcast(&self->wake);
    pthread_mutex_unlock(&self->lock);
    for (int i = 0; i < self->worker_count; i++)
        pthread_join(self->workers[i].thread, NULL);
    pthread_cond_destroy(&self->wake);
    pthread_mutex_destroy(&self->lock);
    free(self->queue);
    free(self);
}

bool pool_submit(pool *self, void (*run)(void *argument, worker *hand), void *argument)
{
    pthread_mutex_lock(&self->lock);
    bool accepted = self->waiting < self->queue_limit && !self->closing;
    if (accepted) {
        self->queue[(self->first + self->waiting++) % self->queue_limit] = (job){run, argument};
        pthread_cond_signal(&self->wake);
    }
    pthread_mutex_unlock(&self->lock);
    return accepted;
}

static bool is_closing(void *context) { return ((pool *)context)->closing; }

lg_cancel worker_cancel(worker *hand) { return (lg_cancel){is_closing, hand->pool}; }

lg_engine *worker_engine(worker *hand, const lg_engine_options *options, const char *subject,
                         lg_error *error)
{
    if (!hand->engine)
        hand->engine = lg_engine_create(options, error);
    else if (!lg_engine_configure(hand->engine, options, error))
        return NULL;
    else if (strcmp(hand->subject, subject) != 0)
        lg_engine_new_game(hand->engine);
    snprintf(hand->subject, sizeof hand->subject, "%s", subject);
    return hand->engine;
}
