#include "http/dispatch.h"

#include "http/routes.h"

#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>

enum {
    MAX_JSON_BYTES = 1 << 16,
    /* A refused body is read and dropped up to this size, so that its sender hears the reason. */
    MAX_DROPPED_BYTES = 40 << 20,
    IDLE_SECONDS = 60,
};

static size_t body_limit(const request *self)
{
    return self->route && self->route->file_limit ? self->route->file_limit : MAX_JSON_BYTES;
}

static bool check_size(request *self, size_t size)
{
    return size <= body_limit(self) || refuse(&self->why, REFUSED_TOO_LARGE, "too-large",
                                              "the body is over %zu KiB", body_limit(self) >> 10);
}

/* Other sites may link to the page, but browsers send no Origin when they embed a route. */
static bool check_site(request *self)
{
    const char *site = request_header(self, "Sec-Fetch-Site");
    return !site || strcmp(site, "same-origin") == 0 || strcmp(site, "none") == 0 ||
           refuse(&self->why, REFUSED_FORBIDDEN, "wrong-origin",
                  "the request came from another site");
}

static bool admit(request *self, const char *method, const char *path, size_t size)
{
    if (!visitor_check_headers(self->visitor, request_header(self, "Host"),
                               request_header(self, "Origin"), &self->why))
        return false;
    if ((strcmp(method, "GET") == 0 || strcmp(method, "HEAD") == 0) && asset_exists(path))
        return check_size(self, size);
    return route_find(self, method, path) && check_site(self) && check_size(self, size);
}

static enum MHD_Result begin(dispatcher *owner, struct MHD_Connection *connection,
                             const char *method, const char *path, void **context)
{
    const visitor *who =
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
    request *self = who ? malloc(sizeof *self) : NULL;
    if (!self)
        return MHD_NO;
    *self = (request){.services = &owner->services,
                      .connection = connection,
                      .visitor = who,
                      .status = MHD_HTTP_OK};
    *context = self;
    const char *length = request_header(self, "Content-Length");
    size_t size = length ? strtoull(length, NULL, 10) : 0;
    self->refused = !admit(self, method, path, size);
    return self->refused && (size > MAX_DROPPED_BYTES || request_header(self, "Expect"))
               ? reply_send(self)
               : MHD_YES;
}

static bool append(request *self, const char *bytes, size_t count)
{
    char *body = realloc(self->body, self->size + count);
    if (!body)
        return refuse_memory(&self->why);
    memcpy(body + self->size, bytes, count);
    self->body = body;
    return true;
}

static enum MHD_Result receive(request *self, const char *bytes, size_t *count)
{
    self->refused =
        self->refused || !check_size(self, self->size + *count) || !append(self, bytes, *count);
    self->size += *count;
    *count = 0;
    return self->size <= MAX_DROPPED_BYTES ? MHD_YES : MHD_NO;
}

static void run_in_lane(void *argument, worker *hand)
{
    request *self = argument;
    self->worker = hand;
    self->refused = !self->route->handle(self);
    MHD_resume_connection(self->connection);
}

/* Resuming the connection brings the request back to answer(), with its outcome. */
static enum MHD_Result defer(request *self, pool *workers)
{
    MHD_suspend_connection(self->connection);
    if (!pool_submit(workers, run_in_lane, self)) {
        self->refused =
            !refuse(&self->why, REFUSED_BUSY, "busy", "the server is busy; try again in a moment");
        MHD_resume_connection(self->connection);
    }
    return MHD_YES;
}

static enum MHD_Result answer(dispatcher *owner, request *self, const char *path)
{
    if (self->refused || self->response)
        return reply_send(self);
    if (!self->route)
        self->refused = !reply_asset(self, path);
    else if (!request_read_fields(self))
        self->refused = true;
    else if (self->route->lane != LANE_AT_ONCE)
        return defer(self, owner->lanes[self->route->lane]);
    else
        self->refused = !self->route->handle(self);
    return reply_send(self);
}

static enum MHD_Result on_request(void *argument, struct MHD_Connection *connection,
                                  const char *path, const char *method, const char *version,
                                  const char *upload, size_t *upload_size, void **context)
{
    (void)version;
    dispatcher *owner = argument;
    if (!*context)
        return begin(owner, connection, method, path, context);
    if (*upload_size > 0)
        return receive(*context, upload, upload_size);
    pthread_rwlock_rdlock(&owner->gate);
    enum MHD_Result result = owner->closed ? MHD_NO : answer(owner, *context, path);
    pthread_rwlock_unlock(&owner->gate);
    return result;
}

static void on_completed(void *argument, struct MHD_Connection *connection, void **context,
                         enum MHD_RequestTerminationCode code)
{
    (void)argument, (void)connection, (void)code;
    request *self = *context;
    if (!self)
        return;
    if (self->response)
        MHD_destroy_response(self->response);
    json_decref(self->fields);
    free(self->body);
    free(self);
    *context = NULL;
}

static void on_connection(void *everyone, struct MHD_Connection *connection, void **context,
                          enum MHD_ConnectionNotificationCode code)
{
    if (code == MHD_CONNECTION_NOTIFY_CLOSED) {
        guests_leave(everyone, *context);
        return;
    }
    int socket = MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
    *context = guests_arrive(everyone, socket);
    if (!*context)
        shutdown(socket, SHUT_RDWR);
}

struct MHD_Daemon *dispatcher_serve(dispatcher *self, int listener, int connection_limit)
{
    return MHD_start_daemon(
        MHD_USE_AUTO_INTERNAL_THREAD | MHD_ALLOW_SUSPEND_RESUME, 0, NULL, NULL, on_request, self,
        MHD_OPTION_LISTEN_SOCKET, listener, MHD_OPTION_CONNECTION_LIMIT, (unsigned)connection_limit,
        MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)IDLE_SECONDS, MHD_OPTION_NOTIFY_COMPLETED,
        on_completed, NULL, MHD_OPTION_NOTIFY_CONNECTION, on_connection, self->services.guests,
        MHD_OPTION_END);
}

void dispatcher_close(dispatcher *self)
{
    pthread_rwlock_wrlock(&self->gate);
    self->closed = true;
    pthread_rwlock_unlock(&self->gate);
}
