/* The table from the inside. All but the timekeeper expect it to be locked. */
#pragma once

#include "table/pool.h"
#include "table/store.h"
#include "table/table.h"

#include <pthread.h>

/* In memory; the one that has rested longest makes way. */
enum { MAX_OPEN_GAMES = 1024 };

typedef struct entry {
    sitting game;
    int64_t used_at;
    int64_t retry_at; /* when a search that found no room or was not stored starts again, or 0 */
    bool searching;
} entry;

struct table {
    table_options options;
    pthread_mutex_t lock; /* of all that follows */
    pthread_cond_t wake;
    pthread_t timekeeper;
    bool has_timekeeper, closing;
    int64_t wakes_at;
    store *store;
    pool *searches;
    int count;
    entry *entries[MAX_OPEN_GAMES];
};

entry *table_find_open(table *self, const char *id);

/* Stores a change, with the rematch that it began if any. After a failure `open` may be gone. */
bool table_commit(table *self, entry *open, const sitting *rematch, int64_t now, json_t **state,
                  refusal *why);

/* Sets off whatever happens next with no person's help. */
void upkeep_follow_up(table *self, entry *open, int64_t now);

/* For the computer's move or a hint. False when the queue is full. */
bool upkeep_start_search(table *self, entry *open);

void upkeep_retry_later(table *self, entry *open, int64_t now);

/* The timekeeper's thread. It drops flags on time, when nobody is asking. */
void *upkeep_keep_time(void *argument);
