/*
 * Where the wins go that memory has no more room for. The program lends the search a store on disk,
 * and a Bloom filter spares nearly every look at it for a win that it lacks.
 */
#pragma once

#include "base/memory.h"
#include "solver/edge.h"

/* Less than 32 nodes of work is as quickly done again as read. */
enum { LG_LEVEL_WORTH_KEEPING = 10 };

/*
 * The search for a win recalls only those of 16,384 nodes or more. Cheap ones gain it little, and
 * make a line in which the defender shuffles look nearly proved, again and again.
 */
enum { LG_LEVEL_WORTH_SEEKING = 28 };

/* It only saves time, so it reports its own failures, and then answers as if it were empty. */
typedef struct lg_win_store lg_win_store;
struct lg_win_store {
    /* While no search runs. A win replaces any other of its key, and lasts once it is committed. */
    void (*put)(lg_win_store *self, uint64_t key, lg_edge win);
    void (*commit)(lg_win_store *self);
    uint64_t (*count)(lg_win_store *self);
    void (*each_key)(lg_win_store *self, void (*visit)(void *context, uint64_t key), void *context);

    /* From any thread. */
    bool (*get)(lg_win_store *self, uint64_t key, lg_edge *win);
};

/* A store and its filter. A zeroed one has no store, and drops what it is given. */
typedef struct lg_overflow {
    lg_win_store *store;
    uint64_t *filter; /* NULL while the store is empty */
    size_t word_count;
    uint64_t key_count;
    int least_level; /* of work: cheaper wins are passed over */
} lg_overflow;

/* The store is borrowed; NULL lets go of it. */
void lg_overflow_attach(lg_overflow *overflow, lg_win_store *store);

/* Takes a win with its level of work in `busy`, if it is worth keeping. */
void lg_overflow_add(lg_overflow *overflow, uint64_t key, lg_edge win);

/* After adding: builds a larger filter if this one is too full. */
void lg_overflow_refit(lg_overflow *overflow);

/* Before a checkpoint replaces one that still has the wins forgotten since. */
void lg_overflow_commit(const lg_overflow *overflow);

/* For a key that has passed the filter: true with a win that holds at that clock. */
bool lg_overflow_read(const lg_overflow *overflow, uint64_t key, int clock, lg_edge *win);

bool lg_win_is_worth_keeping(lg_edge win);

/* All of a key's bits lie in one word, so a look costs one cache miss. */
LG_INLINE uint64_t *lg_overflow_word(const lg_overflow *overflow, uint64_t key)
{
    return &overflow->filter[lg_place_of(key, overflow->word_count)];
}

LG_INLINE uint64_t lg_overflow_bits(uint64_t key)
{
    uint64_t bits = 0;
    for (int i = 0; i < 5; i++)
        bits |= UINT64_C(1) << (key >> 6 * i & 63);
    return bits;
}

LG_INLINE bool lg_overflow_may_have(const lg_overflow *overflow, uint64_t key)
{
    return overflow->filter && !(lg_overflow_bits(key) & ~*lg_overflow_word(overflow, key));
}
