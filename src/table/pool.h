/* A few threads behind a bounded queue. They yield the processor to the thread that takes moves. */
#pragma once

#include <largesse/engine.h>

typedef struct pool pool;
typedef struct worker worker;

pool *pool_create(int threads, int queue_limit, lg_error *error);

/* Cancels the jobs, and lets each one, started or not, run to its end. */
void pool_destroy(pool *self);

/* False when the queue is full. */
bool pool_submit(pool *self, void (*run)(void *argument, worker *hand), void *argument);

/* Requested once the pool is closing. */
lg_cancel worker_cancel(worker *hand);

/* The thread's own engine. It keeps what it has learned for as long as `subject` stays the same. */
lg_engine *worker_engine(worker *hand, const lg_engine_options *options, const char *subject,
                         lg_error *error);
