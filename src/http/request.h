/* One request, as a route's handler sees it. */
#pragma once

#include "base/file.h"
#include "http/events.h"
#include "http/guests.h"
#include "http/server.h"
#include "table/pool.h"
#include "table/store.h"
#include "table/table.h"

/* Where a handler runs. Only quick work runs on the thread that takes moves. */
typedef enum lane { LANE_AT_ONCE, LANE_ERRANDS, LANE_COACH, LANE_COUNT } lane;

/* All that the routes work with. */
typedef struct services {
    const server *server;
    table *table;
    events *events;
    guests *guests;
    char store_path[LG_PATH_SIZE];
    store *archive; /* for LANE_ERRANDS alone */
    const struct lg_tb_set *tablebases;
    struct desk *desk; /* for LANE_COACH alone */
} services;

typedef struct request request;

typedef struct route {
    const char *method;
    const char *path; /* a * stands for a game's id */
    bool (*handle)(request *self);
    action *act;
    lane lane;
    bool host_only;
    size_t file_limit; /* the body is a file of at most this size, and not JSON */
} route;

struct request {
    services *services;
    struct MHD_Connection *connection;
    const visitor *visitor;
    const route *route;
    worker *worker; /* NULL in LANE_AT_ONCE */
    char id[ID_SIZE];
    json_t *fields; /* the JSON body, or else the query */
    char *body;
    size_t size;

    /* A handler sets the response and returns true, or sets `why` and returns false. */
    struct MHD_Response *response;
    unsigned status;
    refusal why;
    bool refused;
};

/* These take over their argument. NULL stands for a failure that `why` already describes. */
bool reply_json(request *self, json_t *value);
bool reply_pgn(request *self, char *text, const char *file_name);
bool reply_file(request *self, void *bytes, size_t size, const char *type, const char *file_name);
bool reply_with(request *self, struct MHD_Response *response, const char *type);

/* Sends the response, or else the refusal. */
enum MHD_Result reply_send(request *self);

const char *request_header(const request *self, const char *name);

/* Fills `fields`, once the body is whole. */
bool request_read_fields(request *self);
