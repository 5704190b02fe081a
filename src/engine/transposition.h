/* The transposition table (TT), which the threads share without locks. */
#pragma once

#include "base/compiler.h"
#include "base/memory.h"
#include "engine/score.h"

#include <stdatomic.h>
#include <string.h>

enum { BOUND_NONE, BOUND_UPPER, BOUND_LOWER, BOUND_EXACT };
enum { BUCKET_SLOTS = 4, MAX_STORED_DEPTH = 1023, AGES = 16 };

typedef struct tt_entry {
    lg_move move;
    int16_t score; /* a decided one counts its plies from this position */
    int16_t evaluation;
    uint16_t depth : 10, bound : 2, age : 4;
} tt_entry;

/* The key is stored XORed with the entry, so a slot that two threads tore matches nothing. */
typedef struct tt_slot {
    _Atomic uint64_t check, entry;
} tt_slot;

typedef struct transposition_table {
    tt_slot *slots;
    size_t buckets;
    unsigned age;
    uint64_t salt; /* changing it forgets everything, at no cost */
} transposition_table;

bool lg_tt_init(transposition_table *table, size_t megabytes, lg_error *error);
void lg_tt_destroy(transposition_table *table);
void lg_tt_clear(transposition_table *table);

/* How much of it the present search has filled. */
int lg_tt_permille(const transposition_table *table);

LG_INLINE tt_slot *tt_bucket(const transposition_table *table, uint64_t key)
{
    return table->slots + BUCKET_SLOTS * lg_place_of(key, table->buckets);
}

/* Returns the key of the position that the slot holds. */
LG_INLINE uint64_t tt_read(const tt_slot *slot, tt_entry *entry)
{
    uint64_t bits = atomic_load_explicit(&slot->entry, memory_order_relaxed);
    memcpy(entry, &bits, sizeof bits);
    return atomic_load_explicit(&slot->check, memory_order_relaxed) ^ bits;
}

/* The score comes back counted from the root. A miss has BOUND_NONE. */
LG_INLINE tt_entry tt_probe(const transposition_table *table, uint64_t key, int ply)
{
    const tt_slot *bucket = tt_bucket(table, key);
    for (int i = 0; i < BUCKET_SLOTS; i++) {
        tt_entry entry;
        if (tt_read(&bucket[i], &entry) == (key ^ table->salt)) {
            entry.score = (int16_t)rebased(entry.score, -ply);
            return entry;
        }
    }
    return (tt_entry){.evaluation = SCORE_NONE};
}

/* Whether the entry's bound alone shows which side of the window the score lies. */
LG_INLINE bool tt_settles(tt_entry entry, int alpha, int beta)
{
    return (entry.bound & BOUND_LOWER && entry.score >= beta) ||
           (entry.bound & BOUND_UPPER && entry.score <= alpha);
}

/* An evaluation, or the entry's score where that shows it to be too high or too low. */
LG_INLINE int tt_refined(tt_entry entry, int evaluation)
{
    return !is_decided(entry.score) && tt_settles(entry, evaluation, evaluation) ? entry.score
                                                                                 : evaluation;
}

LG_INLINE int bound_of(int score, int alpha, int beta)
{
    return score >= beta ? BOUND_LOWER : score > alpha ? BOUND_EXACT : BOUND_UPPER;
}

/* A position's own slot is kept if it is deeper by more than `slack`; else the stalest goes. */
LG_INLINE void tt_store(transposition_table *table, uint64_t key, int ply, tt_entry entry,
                        int slack)
{
    tt_slot *bucket = tt_bucket(table, key), *victim = bucket;
    int least_worth = INT32_MAX;
    key ^= table->salt;
    entry.score = (int16_t)rebased(entry.score, ply);
    entry.age = table->age % AGES;
    for (int i = 0; i < BUCKET_SLOTS; i++) {
        tt_entry old;
        if (tt_read(&bucket[i], &old) == key) {
            if (old.depth > entry.depth + slack && old.age == entry.age &&
                entry.bound != BOUND_EXACT && !is_decided(entry.score))
                return;
            entry.move = entry.move ? entry.move : old.move;
            victim = &bucket[i];
            break;
        }
        int worth =
            old.bound ? old.depth - 2 * slack * ((entry.age - old.age) & (AGES - 1)) : INT32_MIN;
        victim = worth < least_worth ? &bucket[i] : victim;
        least_worth = lg_min(worth, least_worth);
    }
    uint64_t bits;
    memcpy(&bits, &entry, sizeof bits);
    atomic_store_explicit(&victim->entry, bits, memory_order_relaxed);
    atomic_store_explicit(&victim->check, bits ^ key, memory_order_relaxed);
}
