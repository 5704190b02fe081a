/* An engine that searches on a thread of its own, so that commands are heard meanwhile. */
#pragma once

#include "protocol/channel.h"
#include "protocol/settings.h"
#include "protocol/stand_in.h"
#include "tablebase/set.h"

#include <pthread.h>
#include <stdatomic.h>

typedef struct search_request {
    lg_limits limits;        /* without `only_moves` */
    lg_move_list only_moves; /* empty for all */
    bool ponders;
    int mate_moves;    /* stop on seeing a win in so many moves, or 0 */
    lg_move victim_of; /* Take Me: pick the capturer of this capture's victim, or LG_NO_MOVE */
} search_request;

/* Everything but `on_line` runs on the thread that reads commands. */
typedef struct thinker {
    engine_settings settings; /* change them with thinker_set() */
    void (*on_line)(void *context, const lg_line *line);
    void *context;
    bool busy;             /* a search has started, and has not been collected */
    atomic_bool has_ended; /* that search has, and has woken the listener */
    channel *listener;

    const lg_tb_set *tablebases;
    lg_engine *engine;
    engine_settings applied;
    bool settings_changed, is_new_game;
    uint64_t fresh_seed, games;
    stand_in stand_in;
    uint64_t game_seed; /* the stand-in's */

    pthread_t thread;
    lg_game game;
    search_request request;
    lg_line best;
    atomic_bool stopping, pondering;
} thinker;

/* One with settings alone plays the first legal move, without a thread: see protocol.h. */
static inline bool is_rehearsing(const thinker *self) { return !self->engine; }

bool thinker_init(thinker *self, channel *listener, const lg_tb_set *tablebases, lg_error *error);
void thinker_destroy(thinker *self);

/* These two take effect at the next thinker_apply(), so they are safe during a search. */
bool thinker_set(thinker *self, const char *name, const char *value, lg_error *error);
void thinker_new_game(thinker *self);

/* Not while busy. A setting that is refused goes back to what it was. `error` is not NULL. */
bool thinker_apply(thinker *self, lg_error *error);

/* Builds the small tablebases of these rules, unless tablebases are off. Not for a running clock.
 */
void thinker_build_tables(thinker *self, lg_rules rules);

/* Not while busy. It searches a copy of the game. */
bool thinker_start(thinker *self, const lg_game *game, const search_request *request,
                   lg_error *error);

static inline void thinker_stop(thinker *self) { self->stopping = true; }
static inline void thinker_ponder_hit(thinker *self) { self->pondering = false; }

/* Waits for the search to end, and leaves its result in `best`. */
void thinker_collect(thinker *self);

/* Whether a search with these limits ends unasked. */
bool limits_are_finite(const lg_limits *limits);
