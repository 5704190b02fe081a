#include "server/guests.h"

#include "base/clock.h"

#include <arpa/inet.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    MAX_CONNECTIONS_OF_ONE = 48,
    MAX_CONNECTIONS_OF_ALL = 600,
    GAMES_AT_ONCE = 60,
    MS_PER_GAME = 30000, /* after those */
};

static quota *quota_of(guests *self, in_addr_t address)
{
    quota *unused = NULL;
    int64_t now = lg_now_ms();
    for (quota *each = self->quotas; each < self->quotas + MAX_GUESTS; each++) {
        if (each->address == address)
            return each;
        if (!each->connections && each->paid_until <= now)
            unused = each;
    }
    if (unused)
        unused->address = address;
    return unused;
}

static bool admit(guests *self, visitor *who)
{
    who->quota = quota_of(self, who->from.s_addr);
    bool has_room = who->quota && who->quota->connections < MAX_CONNECTIONS_OF_ONE &&
                    self->connections < MAX_CONNECTIONS_OF_ALL;
    if (has_room) {
        who->quota->connections++;
        self->connections++;
    }
    return has_room;
}

visitor *guests_arrive(guests *self, int socket)
{
    struct sockaddr_in from = {0}, to = {0};
    socklen_t from_size = sizeof from, to_size = sizeof to;
    if (getpeername(socket, (struct sockaddr *)&from, &from_size) != 0 ||
        getsockname(socket, (struct sockaddr *)&to, &to_size) != 0)
        return NULL;
    visitor *who = malloc(sizeof *who);
    if (!who)
        return NULL;
    in_addr_t loopback = htonl(INADDR_LOOPBACK);
    *who = (visitor){.from = from.sin_addr,
                     .to = to.sin_addr,
                     .is_host = from.sin_addr.s_addr == loopback && to.sin_addr.s_addr == loopback};
    if (who->is_host || admit(self, who))
        return who;
    free(who);
    return NULL;
}

void guests_leave(guests *self, visitor *who)
{
    if (who && !who->is_host) {
        who->quota->connections--;
        self->connections--;
    }
    free(who);
}

bool guests_may_begin_game(const visitor *who, refusal *why)
{
    int64_t now = lg_now_ms(), *paid_until = &who->quota->paid_until;
    int64_t owed = (*paid_until > now ? *paid_until - now : 0) + MS_PER_GAME;
    bool allowed = owed <= (int64_t)GAMES_AT_ONCE * MS_PER_GAME;
    if (allowed)
        *paid_until = now + owed;
    return allowed || refuse(why, REFUSED_BUSY, "busy", "too many new games; wait half a minute");
}

/* The port is left free, so that a forwarded one works. */
static bool is_named(const char *host, const char *name)
{
    size_t length = strlen(name);
    if (strncasecmp(host, name, length) != 0)
        return false;
    const char *port = host + length;
    return !port[0] || (port[0] == ':' && strspn(port + 1, "0123456789") == strlen(port + 1));
}

static bool names_this_machine(const visitor *who, const char *host)
{
    char name[300] = "";
    inet_ntop(AF_INET, &who->to, name, sizeof name);
    if (is_named(host, name))
        return true;
    if (who->is_host)
        return is_named(host, "localhost");
    if (gethostname(name, 256) != 0)
        return false;
    size_t length = strcspn(name, ".");
    snprintf(name + length, sizeof name - length, ".local");
    return is_named(host, name);
}

bool visitor_check_headers(const visitor *who, const char *host, const char *origin, refusal *why)
{
    if (!host || !names_this_machine(who, host))
        return refuse(why, REFUSED_FORBIDDEN, "wrong-host", "the Host header names another server");
    if (origin && (strncmp(origin, "http://", 7) != 0 || strcasecmp(origin + 7, host) != 0))
        return refuse(why, REFUSED_FORBIDDEN, "wrong-origin", "the request came from another site");
    return true;
}
