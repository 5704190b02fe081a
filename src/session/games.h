/*
 * The games in play, for one thread at a time. Every change is in the store before anyone is told
 * of it, and a change that cannot be stored has not happened.
 */
#pragma once

#include "session/computer.h"
#include "session/store.h"

/* In memory; the one that has rested longest makes way. */
enum { MAX_OPEN_GAMES = 1024 };

typedef struct open_game {
    session game;
    int64_t used_at;
    int64_t retry_at; /* when a search that found no room or was not stored starts again, or 0 */
    bool searching;
} open_game;

/* Set the first two, and zero the rest. */
typedef struct open_games {
    const session_host *host;
    store *store;
    int64_t tick_at; /* when games_tick() is next due. Any call may bring it forward. */
    /* Counts the changes to games that were over, so that whoever has read those reads them again.
     */
    unsigned rewrites;
    int count;
    open_game *open[MAX_OPEN_GAMES];
} open_games;

/* Stops the clocks, to go on from there next time. */
void games_close(open_games *self, int64_t now);

/* The game as it stands at `now`, a fallen flag included. It lasts until the next call. */
open_game *games_find(open_games *self, const char *id, int64_t now, refusal *why);

/* Stores and tells what was done to the session; `told` may be NULL. Else `open` is as it was, or
 * gone. */
bool games_commit(open_games *self, open_game *open, int64_t now, json_t **told, refusal *why);

/* Notes a use of the game that changed nothing that anyone could tell. */
void games_touch(open_games *self, open_game *open, int64_t now);

/* After a write straight to the store: whoever has that game open sees what it has become. */
void games_reload(open_games *self, const char *id, int64_t now);

/* A copy to change and write straight to the store, with its clocks stopped as they stand. */
bool games_copy(open_games *self, const char *id, session *copy, int64_t now, refusal *why);

/* Drops flags, makes held moves, notices silent pages and tries failed searches again. */
void games_tick(open_games *self, int64_t now);

/* How long a host may sleep before that. */
int games_ms_to_tick(const open_games *self, int64_t now);

/* For the computer's move or a hint. False when the host is too busy. */
bool games_queue_search(open_games *self, open_game *open);

/* When an engine is free, so that it sees the time that is really left. False if none is needed. */
bool games_begin_search(open_games *self, const char *id, const lg_engine_options *base,
                        search *begun, int64_t now);

/* Takes the search over, whether or not it could be run. */
void games_finish_search(open_games *self, search *done, int64_t now);
