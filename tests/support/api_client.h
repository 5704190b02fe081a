/* A client of the routes, on a fake host. */
#pragma once

#include "support/support.h"

#include "api/api.h"
#include "support/fake_host.h"

typedef struct client {
    fake_host *host;
    api_request last;
    bool is_guest;
    json_t *query; /* of the next request */
    char id[ID_SIZE], secrets[2][SECRET_SIZE];
} client;

static inline client *client_create(uint64_t seed)
{
    client *self = calloc(1, sizeof *self);
    assert_non_null(self);
    self->host = fake_host_create(seed);
    return self;
}

static inline void client_destroy(client *self)
{
    assert_false(self->host->told_unstored);
    assert_int_equal(self->host->locks, 0);
    api_request_destroy(&self->last);
    fake_host_destroy(self->host);
    free(self);
}

/* The path may hold a %s, for the id of the game. Returns the status. */
static inline int ask(client *self, const char *method, const char *pattern, const char *body)
{
    char path[80];
    snprintf(path, sizeof path, pattern, self->id);
    api_request_destroy(&self->last);
    self->last = (api_request){.is_guest = self->is_guest, .fields = self->query};
    self->query = NULL;
    fake_host_ask(self->host, &self->last, method, path, body);
    return self->last.status;
}

/* A value as compact JSON, by a path such as "clock.white" or "games.0.id". */
static inline const char *json_at(const json_t *value, const char *path)
{
    static char text[4096];
    snprintf(text, sizeof text, "%s", path);
    for (char *rest = text; rest && value;) {
        const char *step = strsep(&rest, ".");
        value = json_is_array(value) ? json_array_get(value, strtoul(step, NULL, 10))
                                     : json_object_get(value, step);
    }
    if (json_is_string(value))
        return json_string_value(value);
    text[value ? json_dumpb(value, text, sizeof text - 1, JSON_COMPACT | JSON_ENCODE_ANY) : 0] =
        '\0';
    return text;
}

static inline const json_t *last_event(const client *self)
{
    return json_array_get(self->host->events, json_array_size(self->host->events) - 1);
}

#define assert_reply(self, path, text) assert_string_equal(json_at((self)->last.json, path), text)
#define assert_told(self, path, text) assert_string_equal(json_at(last_event(self), path), text)

static inline void begin_game(client *self, const char *terms)
{
    assert_int_equal(ask(self, "POST", "/api/games", terms), 200);
    snprintf(self->id, ID_SIZE, "%.12s", json_at(self->last.json, "id"));
    snprintf(self->secrets[LG_WHITE], SECRET_SIZE, "%.32s",
             json_at(self->last.json, "seats.white"));
    snprintf(self->secrets[LG_BLACK], SECRET_SIZE, "%.32s",
             json_at(self->last.json, "seats.black"));
}

static inline int act(client *self, lg_color by, const char *action, const char *members)
{
    char path[80], body[200];
    snprintf(path, sizeof path, "/api/games/%%s/%s", action);
    snprintf(body, sizeof body, "{\"seat\": \"%s\"%s%s}", self->secrets[by], *members ? ", " : "",
             members);
    return ask(self, "POST", path, body);
}

static inline int move(client *self, lg_color by, const char *text)
{
    char member[40];
    snprintf(member, sizeof member, "\"move\": \"%s\"", text);
    return act(self, by, "moves", member);
}

static inline search begin_search(client *self)
{
    fake_host *host = self->host;
    lg_engine_options base = lg_engine_defaults();
    base.threads = 1;
    base.hash_mb = 1;
    search work;
    assert_int_equal(json_array_size(host->searches), 1);
    assert_true(
        games_begin_search(&host->games, fake_text(host->searches, 0), &base, &work, host->now));
    json_array_clear(host->searches);
    return work;
}

static inline void finish_search(client *self, search work)
{
    searcher own = {0};
    work.limits = (lg_limits){.depth = 2};
    assert_non_null(searcher_engine(&own, &work.options, work.subject, NULL));
    search_run(&work, own.engine, (lg_cancel){0});
    lg_engine_destroy(own.engine);
    games_finish_search(&self->host->games, &work, self->host->now);
}
