/* Server-sent events: a stream for each watcher of a game, suspended while there is no news. */
#pragma once

#include "table/refusal.h"

#include <jansson.h>
#include <microhttpd.h>

typedef struct events events;

events *events_create(void);

/* Only once libmicrohttpd has stopped. */
void events_destroy(events *self);

/* A response that begins with `state`, and goes on with each one that is published under `id`. */
struct MHD_Response *events_subscribe(events *self, struct MHD_Connection *connection,
                                      const char *id, const json_t *state, refusal *why);

/* A table_listener. */
void events_publish(void *context, const char *id, const json_t *state);

void events_beat(events *self);

/* Ends every stream. libmicrohttpd must not be stopped while one is suspended. */
void events_end_all(events *self);
