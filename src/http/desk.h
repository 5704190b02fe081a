/* What the coach's routes keep between requests. Only the one thread of LANE_COACH uses it. */
#pragma once

#include "coach/coach.h"
#include "http/request.h"

#include <largesse/book.h>

typedef struct desk {
    lg_coach *coach;
    lg_book *book;
    lg_proof *proof; /* the host's own, once it is verified */
    int proof_number;

    /* Of the request in hand. */
    lg_cancel cancel;
    lg_cancel closing;
    int socket;
    int64_t deadline_ms;
    _Atomic int64_t peeked_ms;
    _Atomic bool abandoned;
} desk;

desk *desk_create(const struct lg_tb_set *tablebases, lg_error *error);
void desk_destroy(desk *self);

/*
 * Takes a request up. All work is cancelled after `time_ms`, or as soon as whoever asked has gone,
 * so a page that moves on frees the desk at once.
 */
desk *desk_take(request *asking, int64_t time_ms);

/* Turns the library's failure, in `asking->why.error`, into a refusal. */
bool desk_refuse(request *asking);
