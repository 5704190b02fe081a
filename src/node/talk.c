/* The protocols, on a channel that JavaScript feeds. */
#define _GNU_SOURCE /* NOLINT: for fopencookie() */
#include "node/host.h"
#include "protocol/protocol.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

static channel input;
static protocol_setup setup;

static struct {
    pthread_mutex_t lock;
    pthread_cond_t news;
    char *bytes;
    size_t size;
    bool has_ended, is_woken;
} inbox = {.lock = PTHREAD_MUTEX_INITIALIZER, .news = PTHREAD_COND_INITIALIZER};

static void wait_for_news(channel *self)
{
    pthread_mutex_lock(&inbox.lock);
    while (!inbox.size && !inbox.has_ended && !inbox.is_woken)
        pthread_cond_wait(&inbox.news, &inbox.lock);
    inbox.is_woken = false;
    if (inbox.size) {
        size_t taken = line_reader_put(&self->lines, inbox.bytes, inbox.size);
        inbox.size -= taken;
        memmove(inbox.bytes, inbox.bytes + taken, inbox.size);
    } else if (inbox.has_ended) {
        line_reader_end(&self->lines);
    }
    pthread_mutex_unlock(&inbox.lock);
}

static void wake(channel *self)
{
    (void)self;
    pthread_mutex_lock(&inbox.lock);
    inbox.is_woken = true;
    pthread_cond_signal(&inbox.news);
    pthread_mutex_unlock(&inbox.lock);
}

bool talk_hear(const char *bytes, size_t size)
{
    pthread_mutex_lock(&inbox.lock);
    char *grown = realloc(inbox.bytes, inbox.size + size + 1);
    if (grown) {
        inbox.bytes = grown;
        memcpy(grown + inbox.size, bytes, size);
        inbox.size += size;
    }
    inbox.has_ended |= size == 0;
    pthread_cond_signal(&inbox.news);
    pthread_mutex_unlock(&inbox.lock);
    return grown;
}

static ssize_t write_out(void *cookie, const char *bytes, size_t size)
{
    (void)cookie;
    if (size)
        host_tell(NULL, bytes, size);
    return (ssize_t)size;
}

static void *serve(void *nothing)
{
    lg_error error = {.message = "out of memory"};
    setup.output = fopencookie(NULL, "w", (cookie_io_functions_t){.write = write_out});
    bool worked = setup.output && protocol_serve(&setup, &error);
    host_finish(NULL, worked ? NULL : error.message);
    return nothing;
}

void talk_start(int threads, int hash_mb, bool offers_take_me)
{
    input.wait = wait_for_news;
    input.wake = wake;
    setup = (protocol_setup){.input = &input,
                             .tablebases = &host_tablebases,
                             .threads = threads,
                             .hash_mb = hash_mb,
                             .offers_take_me = offers_take_me};
    host_spawn(serve, NULL);
}
