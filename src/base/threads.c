#define _GNU_SOURCE /* NOLINT: for sched_getaffinity() */
#include "base/threads.h"

#include <sched.h>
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
