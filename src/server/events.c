#include "server/events.h"

#include "notation/buffer.h"
#include "session/session.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_BACKLOG = 1 << 16, /* a watcher further behind is cut off, and catches up on return */
    BLOCK_SIZE = 4096,
};

typedef struct stream {
    events *owner;
    struct MHD_Connection *connection;
    char id[ID_SIZE];
    lg_buffer backlog;
    bool suspended, ended;
} stream;

static void wake(stream *watcher)
{
    if (watcher->suspended)
        MHD_resume_connection(watcher->connection);
    watcher->suspended = false;
}

/* NULL text, from a failed allocation, ends the stream as a full backlog does. */
static void append(stream *watcher, const char *before, const char *text, const char *after)
{
    watcher->ended |= !text || watcher->backlog.length > MAX_BACKLOG;
    const char *const parts[] = {before, text, after};
    for (int i = 0; i < 3 && !watcher->ended; i++)
        lg_buffer_add(&watcher->backlog, parts[i], strlen(parts[i]));
    watcher->ended |= watcher->backlog.failed;
    wake(watcher);
}

static ssize_t read_stream(void *context, uint64_t position, char *block, size_t room)
{
    (void)position;
    stream *watcher = context;
    pthread_mutex_lock(&watcher->owner->lock);
    size_t size = watcher->backlog.length < room ? watcher->backlog.length : room;
    ssize_t result = (ssize_t)size;
    if (size > 0) {
        memcpy(block, watcher->backlog.bytes, size);
        memmove(watcher->backlog.bytes, watcher->backlog.bytes + size,
                watcher->backlog.length -= size);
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
    lg_buffer_destroy(&watcher->backlog);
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

void events_publish(events *self, const char *id, const json_t *state)
{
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
void events_beat(events *self, bool is_last)
{
    pthread_mutex_lock(&self->lock);
    for (int i = 0; i < self->count; i++) {
        self->streams[i]->ended |= is_last;
        if (self->streams[i]->suspended)
            append(self->streams[i], ":", "", "\n");
    }
    pthread_mutex_unlock(&self->lock);
}
