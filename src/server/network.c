#include "server/network.h"

#include "base/error.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

int network_listen(struct in_addr address, int *port, lg_error *error)
{
    struct sockaddr_in where = {
        .sin_family = AF_INET, .sin_port = htons((uint16_t)*port), .sin_addr = address};
    socklen_t size = sizeof where;
    int yes = 1, listener = socket(AF_INET, SOCK_STREAM, 0);
    if (listener >= 0 && fcntl(listener, F_SETFD, FD_CLOEXEC) == 0 &&
        setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes) == 0 &&
        bind(listener, (struct sockaddr *)&where, size) == 0 && listen(listener, SOMAXCONN) == 0 &&
        getsockname(listener, (struct sockaddr *)&where, &size) == 0) {
        *port = ntohs(where.sin_port);
        return listener;
    }
    char name[INET_ADDRSTRLEN];
    lg_error_set_errno(error, "cannot listen on %s, port %d",
                       inet_ntop(AF_INET, &address, name, sizeof name), *port);
    if (listener >= 0)
        close(listener);
    return -1;
}

/* Home routers hand out 192.168 and 10; containers and virtual machines tend to take 172. */
static int likeness_to_home(struct in_addr address)
{
    uint32_t bits = ntohl(address.s_addr);
    return bits >> 16 == (192 << 8 | 168) ? 3 : bits >> 24 == 10 ? 2 : 1;
}

bool network_own_address(struct in_addr *address)
{
    struct ifaddrs *interfaces;
    if (getifaddrs(&interfaces) != 0)
        return false;
    int best = 0;
    for (const struct ifaddrs *each = interfaces; each; each = each->ifa_next) {
        if (!each->ifa_addr || each->ifa_addr->sa_family != AF_INET ||
            (each->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK | IFF_POINTOPOINT)) != IFF_RUNNING)
            continue;
        struct in_addr candidate = ((struct sockaddr_in *)(void *)each->ifa_addr)->sin_addr;
        if (likeness_to_home(candidate) > best) {
            best = likeness_to_home(candidate);
            *address = candidate;
        }
    }
    freeifaddrs(interfaces);
    return best > 0;
}

int network_raise_file_limit(int wanted)
{
    struct rlimit now;
    if (getrlimit(RLIMIT_NOFILE, &now) != 0 || now.rlim_cur >= (rlim_t)wanted)
        return wanted;
    struct rlimit raised = {now.rlim_max < (rlim_t)wanted ? now.rlim_max : (rlim_t)wanted,
                            now.rlim_max};
    return (int)(setrlimit(RLIMIT_NOFILE, &raised) == 0 ? raised.rlim_cur : now.rlim_cur);
}
