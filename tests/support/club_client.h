/* A client of the club's routes. Bodies are formats, with ' for ". */
#pragma once

#include "support/api_client.h"

#include <stdarg.h>

static inline __attribute__((format(printf, 4, 5))) int
send_json(client *self, const char *method, const char *pattern, const char *format, ...)
{
    char body[4096];
    va_list values;
    va_start(values, format);
    vsnprintf(body, sizeof body, format, values);
    va_end(values);
    for (char *quote = body; (quote = strchr(quote, '\'')); quote++)
        *quote = '"';
    return ask(self, method, pattern, body);
}

#define post_ok(self, pattern, ...)                                                                \
    assert_int_equal(send_json(self, "POST", pattern, __VA_ARGS__), 200)

static inline const char *text_in(const json_t *object, const char *name)
{
    return json_string_value(json_object_get(object, name));
}

/* "['P0', 'P1', ...]" */
static inline const char *numbered_players(int count)
{
    static char list[2048];
    int length = 0;
    for (int i = 0; i < count; i++)
        length += snprintf(list + length, sizeof list - (size_t)length, "%s'P%d'%s", i ? ", " : "[",
                           i, i == count - 1 ? "]" : "");
    return list;
}

static inline int number_of(const char *name) { return (int)strtol(name + 1, NULL, 10); }

/* The client's id becomes the tournament's. */
static inline void begin_tournament(client *self, const char *system, const char *variant,
                                    const char *players)
{
    post_ok(self, "/api/tournaments",
            "{'name': 'Autumn', 'system': '%s', 'variant': '%s', 'players': %s}", system, variant,
            players);
    snprintf(self->id, ID_SIZE, "%.12s", json_at(self->last.json, "id"));
}

static inline void set_result(client *self, const char *game, const char *result)
{
    char path[40];
    snprintf(path, sizeof path, "/api/games/%.12s", game);
    assert_int_equal(send_json(self, "PATCH", path, "{'result': '%s'}", result), 200);
}

/* A new reference to the pairings of the last reply that have a game and no result. */
static inline json_t *games_in_play(const client *self)
{
    json_t *all = json_object_get(self->last.json, "pairings"), *found = json_array();
    for (size_t i = 0; i < json_array_size(all); i++) {
        json_t *each = json_array_get(all, i);
        if (text_in(each, "game") && strcmp(text_in(each, "result"), "*") == 0)
            json_array_append(found, each);
    }
    return found;
}
