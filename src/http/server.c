#include "http/server.h"

#include "base/file.h"
#include "http/desk.h"
#include "http/dispatch.h"
#include "http/folder_lock.h"
#include "http/network.h"
#include "tablebase/set.h"

#include <arpa/inet.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    MAX_CONNECTIONS = 2000,
    SPARE_FILES = 100,
    MAX_WAITING_ERRANDS = 256,
    MAX_WAITING_FOR_COACH = 16,
};

struct server {
    dispatcher dispatcher;
    struct MHD_Daemon *daemons[2];
    int folder_lock;
    store *checkpoints; /* for server_beat() alone */
    int port;
    bool lan;
    struct in_addr guest_address; /* INADDR_ANY for every one */
    char url[URL_SIZE];
};

static void write_url(char url[URL_SIZE], struct in_addr address, int port)
{
    char name[INET_ADDRSTRLEN];
    snprintf(url, URL_SIZE, "http://%s:%u", inet_ntop(AF_INET, &address, name, sizeof name),
             (uint16_t)port);
}

static bool open_services(server *self, const server_options *options, lg_error *error)
{
    services *all = &self->dispatcher.services;
    pool **lanes = self->dispatcher.lanes;
    char *path = all->store_path;
    *all = (services){.server = self, .events = events_create(), .guests = guests_create()};
    if (!all->events || !all->guests)
        return lg_fail_memory(error);
    if (!lg_make_folders(options->data_folder, error) ||
        (self->folder_lock = folder_lock_take(options->data_folder, error)) < 0 ||
        !lg_path_format(path, error, "%s/" STORE_FILE, options->data_folder))
        return false;
    all->tablebases = options->tablebases;
    table_options table_terms = {.path = path,
                                 .tablebases = all->tablebases,
                                 .searchers = options->searchers,
                                 .hash_mb = options->hash_mb,
                                 .on_change = events_publish,
                                 .context = all->events};
    return (all->table = table_open(&table_terms, error)) &&
           (all->archive = store_open(path, error)) &&
           (self->checkpoints = store_open(path, error)) &&
           (all->desk = desk_create(all->tablebases, error)) &&
           (lanes[LANE_ERRANDS] = pool_create(1, MAX_WAITING_ERRANDS, error)) &&
           (lanes[LANE_COACH] = pool_create(1, MAX_WAITING_FOR_COACH, error));
}

static bool serve_at(server *self, int index, struct in_addr address, int spare_ports,
                     lg_error *error)
{
    int files = network_raise_file_limit(2 * MAX_CONNECTIONS + SPARE_FILES);
    int listener = network_listen(address, &self->port, error);
    for (; listener < 0 && spare_ports > 0; spare_ports--) {
        self->port++;
        listener = network_listen(address, &self->port, error);
    }
    if (listener < 0)
        return false;
    self->daemons[index] = dispatcher_serve(&self->dispatcher, listener, (files - SPARE_FILES) / 2);
    return self->daemons[index] || lg_fail(error, LG_ERROR_IO, "the HTTP server did not start");
}

static bool start_listening(server *self, const server_options *options, lg_error *error)
{
    struct in_addr loopback = {htonl(INADDR_LOOPBACK)};
    self->port = options->port;
    self->lan = options->lan;
    if (options->address && inet_pton(AF_INET, options->address, &self->guest_address) != 1)
        return lg_fail(error, LG_ERROR_SYNTAX, "'%s' is not an IPv4 address", options->address);
    bool everywhere = self->lan && self->guest_address.s_addr == htonl(INADDR_ANY);
    bool ok = serve_at(self, 0, everywhere ? self->guest_address : loopback, options->spare_ports,
                       error) &&
              (!self->lan || everywhere || serve_at(self, 1, self->guest_address, 0, error));
    write_url(self->url, loopback, self->port);
    return ok && folder_lock_sign(self->folder_lock, self->url, error);
}

server *server_start(const server_options *options, lg_error *error)
{
    server *self = calloc(1, sizeof *self);
    if (!self) {
        lg_error_set(error, LG_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    self->folder_lock = -1;
    pthread_rwlock_init(&self->dispatcher.gate, NULL);
    if (open_services(self, options, error) && start_listening(self, options, error))
        return self;
    server_stop(self);
    return NULL;
}

void server_stop(server *self)
{
    services *all = &self->dispatcher.services;
    dispatcher_close(&self->dispatcher);
    for (lane each = 0; each < LANE_COUNT; each++)
        pool_destroy(self->dispatcher.lanes[each]);
    desk_destroy(all->desk);
    store_close(all->archive);
    store_close(self->checkpoints);
    table_close(all->table);
    if (all->events)
        events_end_all(all->events);
    for (int i = 0; i < 2; i++)
        if (self->daemons[i])
            MHD_stop_daemon(self->daemons[i]);
    events_destroy(all->events);
    guests_destroy(all->guests);
    pthread_rwlock_destroy(&self->dispatcher.gate);
    if (self->folder_lock >= 0)
        close(self->folder_lock);
    free(self);
}

const char *server_url(const server *self) { return self->url; }

/* Looked up each time, because a laptop changes networks. */
bool server_guest_url(const server *self, char url[URL_SIZE])
{
    struct in_addr address = self->guest_address;
    if (!self->lan || (address.s_addr == htonl(INADDR_ANY) && !network_own_address(&address)))
        return false;
    write_url(url, address, self->port);
    return true;
}

void server_beat(server *self)
{
    events_beat(self->dispatcher.services.events);
    store_checkpoint(self->checkpoints);
}
