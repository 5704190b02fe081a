#include "server/pool.h"

#include "base/error.h"
#include "base/threads.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <sys/resource.h>

struct pool {
    pool_task *run;
    void *context;
    pthread_mutex_t lock;
    pthread_cond_t wake;
    atomic_bool closing;
    void **queue; /* a ring */
    int queue_limit, first, waiting;
    int worker_count;
    pthread_t workers[];
};

static bool take_job(pool *self, void **next)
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

static bool is_closing(void *self) { return ((pool *)self)->closing; }

static void *work(void *argument)
{
#ifdef __linux__ /* elsewhere a priority belongs to the whole process */
    setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + 5);
#endif
    pool *self = argument;
    searcher own = {0};
    for (void *job; take_job(self, &job);)
        self->run(self->context, job, &own, (lg_cancel){is_closing, self});
    lg_engine_destroy(own.engine);
    return NULL;
}

pool *pool_create(int threads, int queue_limit, pool_task *run, void *context, lg_error *error)
{
    pool *self = calloc(1, sizeof *self + (size_t)threads * sizeof(pthread_t));
    if (!self) {
        lg_error_set(error, LG_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    pthread_mutex_init(&self->lock, NULL);
    pthread_cond_init(&self->wake, NULL);
    self->run = run;
    self->context = context;
    self->queue_limit = queue_limit;
    self->queue = calloc((size_t)queue_limit, sizeof *self->queue);
    while (self->queue && self->worker_count < threads &&
           lg_thread_start(&self->workers[self->worker_count], work, self))
        self->worker_count++;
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
        pthread_join(self->workers[i], NULL);
    pthread_cond_destroy(&self->wake);
    pthread_mutex_destroy(&self->lock);
    free(self->queue);
    free(self);
}

bool pool_submit(pool *self, void *job)
{
    pthread_mutex_lock(&self->lock);
    bool accepted = self->waiting < self->queue_limit && !self->closing;
    if (accepted) {
        self->queue[(self->first + self->waiting++) % self->queue_limit] = job;
        pthread_cond_signal(&self->wake);
    }
    pthread_mutex_unlock(&self->lock);
    return accepted;
}
