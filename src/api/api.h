/*
 * The routes of docs/http.md: a method, a path and JSON in, a status and JSON out. A host calls
 * api_route() and then, in the route's lane, api_answer(). It sends the reply that they leave.
 */
#pragma once

#include "session/games.h"
#include "tablebase/set.h"

/* A lane takes one request at a time. The three may run at once, so slow work holds up no move. */
typedef enum api_lane {
    LANE_GAMES,   /* quick; the host holds its lock */
    LANE_ARCHIVE, /* lists, scores and files */
    LANE_COACH,   /* searches, for as long as the request asks */
    LANE_COUNT,
} api_lane;

typedef struct api_request api_request;
struct coach_state;
struct game_index;

typedef struct route {
    const char *method;
    const char *path; /* a * stands for an id */
    bool (*handle)(api_request *self);
    api_lane lane;
    bool host_only;
    json_t *(*examine)(struct coach_state *state); /* what the coach is to find */
    size_t file_limit; /* the body is a file of at most this size, and not JSON */
} route;

/* The host fills in all but `coach` and `index`. */
typedef struct api {
    open_games *games;
    store *archive; /* the same games, for LANE_ARCHIVE; with one thread, the same store */
    const lg_tb_set *tablebases;
    struct lg_library *library;      /* may be NULL */
    const struct searches *searches; /* may be NULL */
    struct coach_state *coach;
    struct game_index *index; /* the explorer's, in LANE_ARCHIVE */

    size_t coach_hash_mb; /* 0 for the usual */
    /* Of the tablebases that the coach builds, as in lg_tables_hooks. It may be NULL. */
    void (*on_progress)(void *context, const char *material, int done, int total);

    /* NULL where no guests can come. */
    bool (*may_begin_game)(api_request *request); /* counts it against a guest's quota */
    json_t *(*guest_url)(api_request *request);   /* NULL while there is none */
} api;

struct api_request {
    /* From the host. The request owns `fields` and `body`. */
    api *api;
    bool is_guest;
    json_t *fields; /* the query, if any; a JSON body takes its place */
    lg_buffer body;
    lg_cancel closing;   /* stops any slow work */
    lg_cancel abandoned; /* stops the coach: whoever asked has gone */

    const route *route;
    char id[ID_SIZE];
    int64_t now;
    refusal why;

    /* The reply: JSON, or a file if it has a type. */
    int status; /* 0 until there is one */
    json_t *json;
    bool is_stream; /* `json` is its first event, and on_change() of `id` gives the rest */
    lg_buffer file;
    const char *file_type;
    char file_name[32];
};

/* Needs no body yet. When these two return false, the reply is the refusal. */
bool api_route(api_request *self, const char *method, const char *path);
bool api_check_size(api_request *self, size_t size);

void api_answer(api_request *self);

/* Makes `why` the reply, and returns false. */
bool api_fail(api_request *self);

void api_request_destroy(api_request *self);

/* Frees what the routes have kept between requests. */
void api_close(api *self);
