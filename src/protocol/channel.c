#include "protocol/channel.h"

#include "base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct piped_channel {
    channel base;
    int bell[2]; /* a pipe */
} piped_channel;

static void wait_for_either(channel *base)
{
    piped_channel *self = (piped_channel *)base;
    struct pollfd sources[] = {{self->bell[0], POLLIN, 0}, {base->lines.descriptor, POLLIN, 0}};
    char rings[64];
    if (poll(sources, 2, -1) <= 0)
        return;
    while (sources[0].revents && read(self->bell[0], rings, sizeof rings) < 0 && errno == EINTR) {
    }
    if (sources[1].revents)
        line_reader_fill(&base->lines);
}

static void ring(channel *base)
{
    while (write(((piped_channel *)base)->bell[1], "", 1) < 0 && errno == EINTR) {
    }
}

channel *channel_open(int descriptor, lg_error *error)
{
    piped_channel *self = malloc(sizeof *self);
    if (!self || pipe(self->bell) != 0) {
        lg_error_set_errno(error, "cannot make a pipe");
        free(self);
        return NULL;
    }
    /* A full pipe has rung already, and a search must not wait on it. */
    fcntl(self->bell[1], F_SETFL, O_NONBLOCK);
    self->base.wait = wait_for_either;
    self->base.wake = ring;
    line_reader_init(&self->base.lines, descriptor);
    return &self->base;
}

void channel_close(channel *self)
{
    close(((piped_channel *)self)->bell[0]);
    close(((piped_channel *)self)->bell[1]);
    free(self);
}
