/* All that sessions need of the world, but for a store. The server is one host. */
#pragma once

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct session_host {
    void *context;
    int64_t (*now_ms)(void *context);  /* monotonic, and above 0 */
    int64_t (*date_ms)(void *context); /* Unix */
    bool (*fill_random)(void *context, void *bytes, size_t size);

    /* Has games_begin_search() called for that game, though not at once. False if it is too busy.
     */
    bool (*queue_search)(void *context, const char *id);

    /*
     * Each stored change, in order: a game's state, or {id, deleted}. Under a tournament's id it is
     * {board}, for one of its games, or {changed}, for anything else.
     */
    void (*on_change)(void *context, const char *id, const json_t *state);

    /* Round slow work's brief uses of the open games. A host with one thread does nothing. */
    void (*lock)(void *context);
    void (*unlock)(void *context);
} session_host;
