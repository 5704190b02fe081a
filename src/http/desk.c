#include "http/desk.h"

#include "base/clock.h"
#include "tablebase/set.h"

#include <stdatomic.h>
#include <sys/socket.h>

enum { SOLVER_HASH_MB = 96, PEEK_MS = 20 };

/* libmicrohttpd does not watch a suspended connection, but it does keep the socket open. */
static bool has_left(desk *self, int64_t now)
{
    char byte;
    if (now - self->peeked_ms >= PEEK_MS) {
        self->peeked_ms = now;
        if (recv(self->socket, &byte, 1, MSG_PEEK | MSG_DONTWAIT) == 0)
            self->abandoned = true;
    }
    return self->abandoned;
}

static bool must_stop(void *context)
{
    desk *self = context;
    int64_t now = lg_now_ms();
    return now >= self->deadline_ms || lg_cancelled(&self->closing) || has_left(self, now);
}

desk *desk_create(const lg_tb_set *tablebases, lg_error *error)
{
    desk *self = calloc(1, sizeof *self);
    if (!self) {
        lg_error_set(error, LG_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    self->cancel = (lg_cancel){must_stop, self};
    lg_coach_options options = {.hash_mb = SOLVER_HASH_MB, .hooks.cancel = self->cancel};
    for (int rule = 0; rule < LG_STALEMATE_RULES; rule++)
        options.tables[rule] = lg_tb_set_for(tablebases, (lg_rules){LG_ANTICHESS, (uint8_t)rule});
    if ((self->coach = lg_coach_create(&options, error)) && (self->book = lg_book_open(error)))
        return self;
    desk_destroy(self);
    return NULL;
}

void desk_destroy(desk *self)
{
    if (!self)
        return;
    lg_coach_destroy(self->coach);
    lg_book_close(self->book);
    lg_proof_destroy(self->proof);
    free(self);
}

desk *desk_take(request *asking, int64_t time_ms)
{
    desk *self = asking->services->desk;
    self->closing = worker_cancel(asking->worker);
    self->socket =
        MHD_get_connection_info(asking->connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
    self->deadline_ms = lg_now_ms() + time_ms;
    self->peeked_ms = 0;
    self->abandoned = false;
    return self;
}

bool desk_refuse(request *asking)
{
    refusal *why = &asking->why;
    if (why->error.code == LG_ERROR_CANCELLED)
        return refuse(why, REFUSED_BUSY, "too-slow", "that takes longer than a request may");
    return why->error.code == LG_ERROR_MEMORY ? refuse_memory(why) : refuse_input(why);
}
