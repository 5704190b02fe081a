#include "server/server.h"

#include "base/file.h"
#include "server/dispatch.h"
#include "server/folder_lock.h"
#include "server/network.h"
#include "server/sqlite_store.h"

#include <arpa/inet.h>
#include <stdlib.h>
#include <unistd.h>

enum { MAX_CONNECTIONS = 2000, SPARE_FILES = 100 };

/* Each has its own connection to the file, so that none waits for another. */
enum { FOR_GAMES, FOR_ARCHIVE, FOR_CHECKPOINTS, STORE_COUNT };

struct server {
    dispatcher dispatcher;
    struct MHD_Daemon *daemons[2];
    int folder_lock;
    store *stores[STORE_COUNT];
    int port;
    struct in_addr guest_address; /* INADDR_ANY for every one */
    char url[URL_SIZE];
};

static void write_url(char url[URL_SIZE], struct in_addr address, int port)
{
    char name[INET_ADDRSTRLEN];
    snprintf(url, URL_SIZE, "http://%s:%u", inet_ntop(AF_INET, &address, name, sizeof name),
             (uint16_t)port);
}

static bool open_stores(server *self, const char *folder, lg_error *error)
{
    char path[LG_PATH_SIZE];
    bool ok = lg_make_folders(folder, error) &&
              (self->folder_lock = folder_lock_take(folder, error)) >= 0 &&
              lg_path_format(path, error, "%s/" STORE_FILE, folder);
    for (int i = 0; ok && i < STORE_COUNT; i++)
        ok = (self->stores[i] = sqlite_store_open(path, error));
    return ok;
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
    if (options->address && inet_pton(AF_INET, options->address, &self->guest_address) != 1)
        return lg_fail(error, LG_ERROR_SYNTAX, "'%s' is not an IPv4 address", options->address);
    bool everywhere = options->lan && self->guest_address.s_addr == htonl(INADDR_ANY);
    bool ok = serve_at(self, 0, everywhere ? self->guest_address : loopback, options->spare_ports,
                       error) &&
              (!options->lan || everywhere || serve_at(self, 1, self->guest_address, 0, error));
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
    dispatcher *routes = &self->dispatcher;
    routes->server = self;
    native_host_init(&routes->host, options);
    if (open_stores(self, options->data_folder, error) &&
        native_host_start(&routes->host, self->stores[FOR_GAMES], error) &&
        dispatcher_open(routes, self->stores[FOR_ARCHIVE], error) &&
        start_listening(self, options, error))
        return self;
    server_stop(self);
    return NULL;
}

void server_stop(server *self)
{
    dispatcher *routes = &self->dispatcher;
    dispatcher_close(routes);
    native_host_stop(&routes->host);
    for (int i = STORE_COUNT - 1; i >= 0; i--)
        sqlite_store_close(self->stores[i]);
    events_beat(&routes->host.events, true);
    for (int i = 0; i < 2; i++)
        if (self->daemons[i])
            MHD_stop_daemon(self->daemons[i]);
    if (self->folder_lock >= 0)
        close(self->folder_lock);
    free(self);
}

const char *server_url(const server *self) { return self->url; }

/* Looked up each time, because a laptop changes networks. */
bool server_guest_url(const server *self, char url[URL_SIZE])
{
    struct in_addr address = self->guest_address;
    if (!self->dispatcher.host.options.lan ||
        (address.s_addr == htonl(INADDR_ANY) && !network_own_address(&address)))
        return false;
    write_url(url, address, self->port);
    return true;
}

void server_beat(server *self)
{
    events_beat(&self->dispatcher.host.events, false);
    sqlite_store_checkpoint(self->stores[FOR_CHECKPOINTS]);
}
