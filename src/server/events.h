/* Server-sent events: a stream for each watcher of a game, suspended while there is no news. */
#pragma once

#include "session/refusal.h"

#include <jansson.h>
#include <microhttpd.h>
#include <pthread.h>

enum { MAX_STREAMS = 1000 };

typedef struct events {
    pthread_mutex_t lock; /* of every stream too */
    int count;
    struct stream *streams[MAX_STREAMS];
} events;

/* A response that begins with `state`, and goes on with each one that is published under `id`. */
struct MHD_Response *events_subscribe(events *self, struct MHD_Connection *connection,
                                      const char *id, const json_t *state, refusal *why);

void events_publish(events *self, const char *id, const json_t *state);

/* The last beat ends every stream: libmicrohttpd must not be stopped while one is suspended. */
void events_beat(events *self, bool is_last);
