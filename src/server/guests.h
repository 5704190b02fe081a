/* Who is at the other end of a connection, and how much of the server a guest may take. */
#pragma once

#include "session/refusal.h"

#include <netinet/in.h>

enum { MAX_GUESTS = 256 };

typedef struct quota {
    in_addr_t address;
    int connections;
    int64_t paid_until; /* each new game puts it off */
} quota;

/* Starts zeroed. One thread at a time uses it. */
typedef struct guests {
    int connections;
    quota quotas[MAX_GUESTS];
} guests;

typedef struct visitor {
    struct in_addr from, to;
    bool is_host; /* came from 127.0.0.1 to 127.0.0.1 */
    quota *quota;
} visitor;

/* NULL when a guest has too many connections. */
visitor *guests_arrive(guests *self, int socket);
void guests_leave(guests *self, visitor *who);

/* Counts a new game against a guest's quota. */
bool guests_may_begin_game(const visitor *who, refusal *why);

/*
 * Refuses a Host that is not this machine, which is how a rebound DNS name shows, and a request
 * that another site's page sent. Either header may be NULL.
 */
bool visitor_check_headers(const visitor *who, const char *host, const char *origin, refusal *why);
