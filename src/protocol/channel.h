/* How commands arrive, and how the thread that waits for them hears that a search has ended. */
#pragma once

#include "protocol/lines.h"

#include <largesse/base.h>

typedef struct channel {
    /* Returns once it has added to `lines` or has been woken, and perhaps sooner. */
    void (*wait)(struct channel *self);
    /* From any thread. It ends the present wait, or else the next. */
    void (*wake)(struct channel *self);
    line_reader lines;
} channel;

/* One that reads a file descriptor, which stays the caller's. */
channel *channel_open(int descriptor, lg_error *error);
void channel_close(channel *self);
