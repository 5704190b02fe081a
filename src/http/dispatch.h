/* libmicrohttpd's callbacks: they take a request through the guards to its handler's lane. */
#pragma once

#include "http/request.h"

#include <pthread.h>

typedef struct dispatcher {
    services services;
    pool *lanes[LANE_COUNT];
    pthread_rwlock_t gate; /* read-locked while a request uses the services or the lanes */
    bool closed;
} dispatcher;

/* Serves a listening socket, which it takes over. */
struct MHD_Daemon *dispatcher_serve(dispatcher *self, int listener, int connection_limit);

/* Once this returns, no new request reaches a handler. */
void dispatcher_close(dispatcher *self);
