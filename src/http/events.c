#include "http/events.h"

#include "table/sitting.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_STREAMS = 1000,
    MAX_BACKLOG = 1 << 16, /* a watcher further behind is cut off, and catches up on return */
    BLOCK_SIZE = 4096,
};

typedef struct stream {
    events *owner;
    struct MHD_Connection *connection;
    char id[ID_SIZE];
    char *backlog;
    size_t size;
    bool suspended, ended;
} stream;

struct events {
    pthread_mutex_t lock; /* of every stream too */
    int count;
    stream *streams[MAX_STREAMS];
};

events *events_create(void)
{
    events *self = calloc(1, sizeof *self);
    if (self)
        pthread_mutex_init(&self->lock, NULL);
    return self;
}

void events_destroy(events *self)
{
    if (self)
        pthread_mutex_destroy(&self->lock);
    free(self);
}

static void wake(stream *watcher)
{
    if (watcher->suspended)
        MHD_resume_connection(watcher->connection);
    watcher->suspended = false;
}

/* NULL text, from a failed allocation, ends the stream as a full backlog does. */
static void append(stream *watcher, const char *before, const char *text, const char *after)
{
    size_t size = text ? watcher->size + strlen(before) + strlen(text) + strlen(after) : 0;
    char *backlog = text && !watcher->ended && watcher->size <= MAX_BACKLOG
                        ? realloc(watcher->backlog, size + 1)
                        : NULL;
    if (backlog) {
        snprintf(backlog + watcher->size, size + 1 - watcher->size, "%s%s%s", before, text, after);
        watcher->backlog = backlog;
        watcher->size = size;
    } else {
        watcher->ended = true;
    }
    wake(watcher);
}

static ssize_t read_stream(void *context, uint64_t position, char *block, size_t room)
{
    (void)position;
    stream *watcher = context;
    pthread_mutex_lock(&watcher->owner->lock);
    size_t size = watcher->size < room ? watcher->size : room;
    ssize_t result = (ssize_t)size;
    if (size > 0) {
        memcpy(block, watcher->backlog, size);
        memmove(watcher->backlog, watcher->backlog + size, watcher->size -= size);
    } else if (watcher->ended) {
        result = MHD_CONTENT_READER_END_OF_STREAM;
    } else if (!watcher->suspended) {
        MHD_suspend_connection(watcher->connection);
        watcher->suspended = true;
    }
    pthread_mutex_unlock(&watcher->owner->lock);
    return result;
}

static void free_stream(void *context)
{
    stream *watcher = context;
    events *self = watcher->owner;
    pthread_mutex_lock(&self->lock);
    for (int i = 0; i < self->count; i++)
        if (self->streams[i] == watcher)
            self->streams[i] = self->streams[--self->count];
    pthread_mutex_unlock(&self->lock);
    free(watcher->backlog);
    free(watcher);
}

static bool enlist(events *self, stream *watcher, const json_t *state)
{
    char *text = json_dumps(state, JSON_COMPACT);
    append(watcher, "retry: 1000\ndata: ", text, "\n\n");
    free(text);
    pthread_mutex_lock(&self->lock);
    bool has_room = self->count < MAX_STREAMS;
    if (has_room)
        self->streams[self->count++] = watcher;
    pthread_mutex_unlock(&self->lock);
    return has_room;
}

struct MHD_Response *events_subscribe(events *self, struct MHD_Connection *connection,
                                      const char *id, const json_t *state, refusal *why)
{
    stream *watcher = malloc(sizeof *watcher);
    struct MHD_Response *response =
        watcher ? MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, BLOCK_SIZE, read_stream,
                                                    watcher, free_stream)
                : NULL;
    if (!response) {
        free(watcher);
        refuse_memory(why);
        return NULL;
    }
    *watcher = (stream){.owner = self, .connection = connection};
    snprintf(watcher->id, ID_SIZE, "%s", id);
    if (enlist(self, watcher, state))
        return response;
    MHD_destroy_response(response);
    refuse(why, REFUSED_BUSY, "busy", "all %d event streams are taken", MAX_STREAMS);
    return NULL;
}

void events_publish(void *context, const char *id, const json_t *state)
{
    events *self = context;
    char *text = NULL;
    bool is_last = json_object_get(state, "deleted") != NULL;
    pthread_mutex_lock(&self->lock);
    for (int i = 0; i < self->count; i++) {
        if (strcmp(self->streams[i]->id, id) != 0)
            continue;
        if (!text)
            text = json_dumps(state, JSON_COMPACT);
        append(self->streams[i], "data: ", text, "\n\n");
        self->streams[i]->ended |= is_last;
    }
    pthread_mutex_unlock(&self->lock);
    free(text);
}

/* A suspended connection does not notice that its peer has left until it writes. */
void events_beat(events *self)
{
    pthread_mutex_lock(&self->lock);
    for (int i = 0; i < self->count; i++)
        if (self->streams[i]->suspended)
            append(self->streams[i], ":", "", "\n");
    pthread_mutex_unlock(&self->lock);
}

void events_end_all(events *self)
{
    pthread_mutex_lock(&self->lock);
    for (int i = 0; i < self->count; i++) {
        self->streams[i]->ended = true;
        wake(self->streams[i]);
    }
    pthread_mutex_unlock(&self->lock);
}
