#include "server/dispatch.h"

#include "base/clock.h"
#include "server/reply.h"
#include "json/values.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>

enum {
    /* A refused body is read and dropped up to this size, so that its sender hears the reason. */
    MAX_DROPPED_BYTES = 40 << 20,
    IDLE_SECONDS = 60,
    PEEK_MS = 20,
    MAX_WAITING_FOR_ARCHIVE = 256,
    MAX_WAITING_FOR_COACH = 16,
};

typedef struct request {
    api_request call; /* first, so that the API's hooks can find the rest */
    dispatcher *owner;
    struct MHD_Connection *connection;
    const visitor *visitor;
    const lg_embedded_file *asset;
    size_t received;
    int socket;
    _Atomic int64_t peeked_ms;
    _Atomic bool has_left;
} request;

static const char *request_header(const request *self, const char *name)
{
    return MHD_lookup_connection_value(self->connection, MHD_HEADER_KIND, name);
}

static int socket_of(struct MHD_Connection *connection)
{
    return MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
}

/* libmicrohttpd does not watch a suspended connection, but it does keep the socket open. */
static bool has_left(void *context)
{
    request *self = context;
    int64_t now = lg_now_ms();
    char byte;
    if (now - self->peeked_ms >= PEEK_MS) {
        self->peeked_ms = now;
        if (recv(self->socket, &byte, 1, MSG_PEEK | MSG_DONTWAIT) == 0)
            self->has_left = true;
    }
    return self->has_left;
}

static bool may_begin_game(api_request *call)
{
    return guests_may_begin_game(((request *)call)->visitor, &call->why);
}

static json_t *guest_url(api_request *call)
{
    char url[URL_SIZE];
    return server_guest_url(((request *)call)->owner->server, url) ? json_string(url) : NULL;
}

/* Other sites may link to the page, but browsers send no Origin when they embed a route. */
static bool check_site(request *self)
{
    const char *site = request_header(self, "Sec-Fetch-Site");
    return !site || strcmp(site, "same-origin") == 0 || strcmp(site, "none") == 0 ||
           refuse(&self->call.why, REFUSED_FORBIDDEN, "wrong-origin",
                  "the request came from another site");
}

static bool admit(request *self, const char *method, const char *path)
{
    refusal *why = &self->call.why;
    if (!visitor_check_headers(self->visitor, request_header(self, "Host"),
                               request_header(self, "Origin"), why))
        return false;
    if ((self->asset = reply_find_asset(path)))
        return strcmp(method, "GET") == 0 || strcmp(method, "HEAD") == 0 || refuse_method(why);
    return api_route(&self->call, method, path) && check_site(self);
}

static enum MHD_Result begin(dispatcher *owner, struct MHD_Connection *connection,
                             const char *method, const char *path, void **context)
{
    const visitor *who =
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
    request *self = who ? malloc(sizeof *self) : NULL;
    if (!self)
        return MHD_NO;
    *self = (request){
        .call = {.api = &owner->api, .is_guest = !who->is_host, .abandoned = {has_left, self}},
        .owner = owner,
        .connection = connection,
        .visitor = who,
        .socket = socket_of(connection),
    };
    *context = self;
    const char *length = request_header(self, "Content-Length");
    size_t size = length ? strtoull(length, NULL, 10) : 0;
    bool admitted =
        admit(self, method, path) ? api_check_size(&self->call, size) : api_fail(&self->call);
    return !admitted && (size > MAX_DROPPED_BYTES || request_header(self, "Expect"))
               ? reply_send_answer(connection, &self->call)
               : MHD_YES;
}

static enum MHD_Result receive(request *self, const char *bytes, size_t *count)
{
    self->received += *count;
    if (!self->call.status && api_check_size(&self->call, self->received))
        lg_buffer_add(&self->call.body, bytes, *count);
    *count = 0;
    return self->received <= MAX_DROPPED_BYTES ? MHD_YES : MHD_NO;
}

static enum MHD_Result add_query_field(void *fields, enum MHD_ValueKind kind, const char *name,
                                       const char *value)
{
    (void)kind;
    if (value && value[0])
        json_object_set_new(fields, name, text_to_json(value));
    return MHD_YES;
}

static void answer_in_lane(void *context, void *job, searcher *own, lg_cancel closing)
{
    (void)context, (void)own;
    request *self = job;
    self->call.closing = closing;
    api_answer(&self->call);
    MHD_resume_connection(self->connection);
}

/* Resuming the connection brings the request back to on_request(), with its reply. */
static void defer(request *self, pool *lane)
{
    MHD_suspend_connection(self->connection);
    if (pool_submit(lane, self))
        return;
    refuse(&self->call.why, REFUSED_BUSY, "busy", "the server is busy; try again in a moment");
    api_fail(&self->call);
    MHD_resume_connection(self->connection);
}

/* Under the host's lock, so that a stream misses no change after its first state. */
static struct MHD_Response *answer_at_once(request *self)
{
    api_request *call = &self->call;
    api_answer(call);
    if (!call->is_stream)
        return NULL;
    struct MHD_Response *stream = events_subscribe(&self->owner->host.events, self->connection,
                                                   call->id, call->json, &call->why);
    if (!stream)
        api_fail(call);
    return stream;
}

static enum MHD_Result answer(dispatcher *owner, request *self)
{
    api_lane lane = self->call.route->lane;
    self->call.fields = json_object();
    MHD_get_connection_values(self->connection, MHD_GET_ARGUMENT_KIND, add_query_field,
                              self->call.fields);
    struct MHD_Response *stream = NULL;
    native_host_lock(&owner->host);
    bool is_open = !owner->closed;
    if (is_open && lane == LANE_GAMES)
        stream = answer_at_once(self);
    else if (is_open)
        defer(self, owner->lanes[lane]);
    native_host_unlock(&owner->host);
    if (!is_open || lane != LANE_GAMES)
        return is_open ? MHD_YES : MHD_NO;
    return stream ? reply_send(self->connection, MHD_HTTP_OK, stream, "text/event-stream")
                  : reply_send_answer(self->connection, &self->call);
}

static enum MHD_Result on_request(void *argument, struct MHD_Connection *connection,
                                  const char *path, const char *method, const char *version,
                                  const char *upload, size_t *upload_size, void **context)
{
    (void)version;
    request *self = *context;
    if (!self)
        return begin(argument, connection, method, path, context);
    if (*upload_size > 0)
        return receive(self, upload, upload_size);
    if (self->call.status)
        return reply_send_answer(connection, &self->call);
    return self->asset ? reply_send_asset(connection, self->asset) : answer(argument, self);
}

static void on_completed(void *argument, struct MHD_Connection *connection, void **context,
                         enum MHD_RequestTerminationCode code)
{
    (void)argument, (void)connection, (void)code;
    request *self = *context;
    if (self)
        api_request_destroy(&self->call);
    free(self);
    *context = NULL;
}

static void on_connection(void *argument, struct MHD_Connection *connection, void **context,
                          enum MHD_ConnectionNotificationCode code)
{
    dispatcher *owner = argument;
    native_host_lock(&owner->host);
    if (code == MHD_CONNECTION_NOTIFY_CLOSED)
        guests_leave(&owner->guests, *context);
    else if (!(*context = guests_arrive(&owner->guests, socket_of(connection))))
        shutdown(socket_of(connection), SHUT_RDWR);
    native_host_unlock(&owner->host);
}

bool dispatcher_open(dispatcher *self, store *archive, lg_error *error)
{
    self->api = (api){&self->host.games,
                      archive,
                      self->host.options.tablebases,
                      .library = self->host.options.library,
                      .searches = self->host.options.searches,
                      .may_begin_game = may_begin_game,
                      .guest_url = guest_url};
    pool **lanes = self->lanes;
    return (lanes[LANE_ARCHIVE] =
                pool_create(1, MAX_WAITING_FOR_ARCHIVE, answer_in_lane, NULL, error)) &&
           (lanes[LANE_COACH] = pool_create(1, MAX_WAITING_FOR_COACH, answer_in_lane, NULL, error));
}

struct MHD_Daemon *dispatcher_serve(dispatcher *self, int listener, int connection_limit)
{
    return MHD_start_daemon(
        MHD_USE_AUTO_INTERNAL_THREAD | MHD_ALLOW_SUSPEND_RESUME, 0, NULL, NULL, on_request, self,
        MHD_OPTION_LISTEN_SOCKET, listener, MHD_OPTION_CONNECTION_LIMIT, (unsigned)connection_limit,
        MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)IDLE_SECONDS, MHD_OPTION_NOTIFY_COMPLETED,
        on_completed, NULL, MHD_OPTION_NOTIFY_CONNECTION, on_connection, self, MHD_OPTION_END);
}

void dispatcher_close(dispatcher *self)
{
    native_host_lock(&self->host);
    self->closed = true;
    native_host_unlock(&self->host);
    for (api_lane lane = 0; lane < LANE_COUNT; lane++)
        pool_destroy(self->lanes[lane]);
    api_close(&self->api);
}
