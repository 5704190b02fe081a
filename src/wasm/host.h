/*
 * The browser's host. Each Web Worker has an instance of its own, with one thread, and opens it for
 * one role. What is more than a number comes back through script_output().
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#define EXPORTED __attribute__((used)) /* as EMSCRIPTEN_KEEPALIVE */

/* The worker that keeps the games. */
EXPORTED void host_open_games(void);
EXPORTED int host_ms_to_tick(void);
EXPORTED void host_tick(void);

/* After a change that could not be saved, and has been taken out of the store again. */
EXPORTED void host_reload(const char *id);

/* Gives the search as bytes for host_search(), unless none is needed. One runs at a time. */
EXPORTED bool host_begin_search(const char *id);

/* Takes what host_search() gave, or nothing if it failed. */
EXPORTED void host_finish_search(const void *bytes, size_t size);

/* The engine's worker and the coach's, with their tablebases and proofs in `folder`. */
EXPORTED bool host_open_engine(const char *folder);
EXPORTED bool host_open_coach(const char *folder);
EXPORTED void host_search(const void *bytes, size_t size);

/* The same, but a first move of chess does not wait for the model of people to be downloaded. */
EXPORTED void host_first_search(const void *bytes, size_t size);

/* Returns the status and gives the body; `query` is JSON. It is 0 when only the coach can answer.
 */
EXPORTED int host_answer(const char *method, const char *path, const char *query, const void *body,
                         size_t size);
