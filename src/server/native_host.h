/* The open games' host in the server: the system's clock, a lock, a timer and threads to search. */
#pragma once

#include "server/events.h"
#include "server/pool.h"
#include "server/server.h"
#include "session/games.h"

#include <pthread.h>

typedef struct native_host {
    session_host hooks;
    server_options options;
    events events;
    pool *searches;
    pthread_t timer;
    bool has_timer;

    pthread_mutex_t lock; /* of all that follows */
    pthread_cond_t wake;
    int64_t wakes_at;
    bool closing;
    open_games games;
} native_host;

/* Stop it even if it has not started. Its lock can still be taken then. */
void native_host_init(native_host *self, const server_options *options);
bool native_host_start(native_host *self, store *games, lg_error *error);
void native_host_stop(native_host *self);

/* Round any use of `games`. */
void native_host_lock(void *context);
void native_host_unlock(void *context);
