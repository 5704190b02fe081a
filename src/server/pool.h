/* A few threads behind a bounded queue. They yield the processor to the thread that takes moves. */
#pragma once

#include "session/computer.h"

typedef struct pool pool;

/* `own` is the thread's engine. `closing` is requested once the pool is being destroyed. */
typedef void pool_task(void *context, void *job, searcher *own, lg_cancel closing);

pool *pool_create(int threads, int queue_limit, pool_task *run, void *context, lg_error *error);

/* Cancels the jobs, and lets each one, started or not, run to its end. */
void pool_destroy(pool *self);

/* False when the queue is full. */
bool pool_submit(pool *self, void *job);
