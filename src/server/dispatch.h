/* libmicrohttpd's callbacks: they take a request through the guards to its route's lane. */
#pragma once

#include "api/api.h"
#include "server/guests.h"
#include "server/native_host.h"

typedef struct dispatcher {
    const server *server;
    native_host host;
    api api;
    pool *lanes[LANE_COUNT]; /* LANE_GAMES runs on libmicrohttpd's own thread */

    /* Under the host's lock. */
    guests guests;
    bool closed;
} dispatcher;

/* Set the first two members beforehand. Close it even after a failure. */
bool dispatcher_open(dispatcher *self, store *archive, lg_error *error);

/* Serves a listening socket, which it takes over. */
struct MHD_Daemon *dispatcher_serve(dispatcher *self, int listener, int connection_limit);

/* Once this returns, no request is in a handler or will reach one. */
void dispatcher_close(dispatcher *self);
