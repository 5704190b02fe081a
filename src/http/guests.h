/* Who is at the other end of a connection, and how much of the server a guest may take. */
#pragma once

#include "table/refusal.h"

#include <netinet/in.h>

typedef struct guests guests;

typedef struct visitor {
    struct in_addr from, to;
    bool is_host; /* came from 127.0.0.1 to 127.0.0.1 */
    struct allowance *allowance;
} visitor;

guests *guests_create(void);
void guests_destroy(guests *self);

/* NULL when a guest has too many connections. */
visitor *guests_arrive(guests *self, int socket);
void guests_leave(guests *self, visitor *who);

/* Counts a new game against a guest's allowance. */
bool guests_may_begin_game(guests *self, const visitor *who, refusal *why);

/*
 * Refuses a Host that is not this machine, which is how a rebound DNS name shows, and a request
 * that another site's page sent. Either header may be NULL.
 */
bool visitor_check_headers(const visitor *who, const char *host, const char *origin, refusal *why);
