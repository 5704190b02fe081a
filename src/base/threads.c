#define _GNU_SOURCE /* NOLINT: for sched_getaffinity() */
#include "base/threads.h"

#include "base/compiler.h"

#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

enum { STACK_BYTES = 8 << 20 };

typedef struct {
    pthread_t thread;
    void (*work)(void *context, int index);
    void *context;
    int index;
} helper;

int lg_core_count(void)
{
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return CPU_COUNT(&allowed);
#endif
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 0 ? (int)count : 1;
}

bool lg_thread_start(pthread_t *thread, void *(*run)(void *), void *argument)
{
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0)
        return false;
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    bool started = pthread_create(thread, &attributes, run, argument) == 0;
    pthread_attr_destroy(&attributes);
    return started;
}

static void *run_helper(void *argument)
{
    const helper *self = argument;
    self->work(self->context, self->index);
    return NULL;
}

void lg_run_parallel(int count, void (*work)(void *context, int index), void *context)
{
    helper *helpers = count > 1 ? calloc((size_t)count - 1, sizeof *helpers) : NULL;
    int started = 0;
    for (; helpers && started < count - 1; started++) {
        helper *next = &helpers[started];
        *next = (helper){.work = work, .context = context, .index = started + 1};
        if (!lg_thread_start(&next->thread, run_helper, next))
            break;
    }
    work(context, 0);
    for (int i = 0; i < started; i++)
        pthread_join(helpers[i].thread, NULL);
    free(helpers);
}

typedef struct pile {
    _Atomic uint32_t next;
    uint32_t count, grain;
    void (*work)(void *context, uint32_t begin, uint32_t end);
    void *context;
} pile;

static void take_ranges(void *context, int index)
{
    (void)index;
    pile *ranges = context;
    for (uint32_t begin; (begin = atomic_fetch_add(&ranges->next, ranges->grain)) < ranges->count;)
        ranges->work(ranges->context, begin,
                     ranges->count - begin < ranges->grain ? ranges->count : begin + ranges->grain);
}

void lg_parallel_for(int threads, uint32_t count, uint32_t grain,
                     void (*work)(void *context, uint32_t begin, uint32_t end), void *context)
{
    pile ranges = {0, count, grain, work, context};
    lg_run_parallel(lg_min(threads, (int)((count + grain - 1) / grain)), take_ranges, &ranges);
}

typedef struct attempt {
    bool (*work)(void *context, uint32_t index, lg_error *error);
    void *context;
    lg_error *error;
    atomic_bool has_failed;
} attempt;

static void try_one(void *context, uint32_t index, uint32_t end)
{
    (void)end;
    attempt *self = context;
    lg_error failure;
    if (!self->has_failed && !self->work(self->context, index, &failure) &&
        !atomic_exchange(&self->has_failed, true) && self->error)
        *self->error = failure;
}

bool lg_parallel_try(int threads, uint32_t count,
                     bool (*work)(void *context, uint32_t index, lg_error *error), void *context,
                     lg_error *error)
{
    attempt self = {work, context, error, false};
    lg_parallel_for(threads, count, 1, try_one, &self);
    return !self.has_failed;
}
