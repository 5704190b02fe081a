#include "solver/win_store.h"

#include "solver/internal.h"

/* The filter is built with two keys to a word, and again when it has four: 0.5% then pass wrongly.
 */
enum { KEYS_PER_WORD = 2, MOST_KEYS_PER_WORD = 4 };

bool lg_win_is_worth_keeping(lg_edge win)
{
    return lg_edge_is_won(win) && win.busy >= LG_LEVEL_WORTH_KEEPING && win.busy < LG_WORK_LEVELS &&
           win.move != LG_BORROWED_WIN;
}

static void mark(void *overflow, uint64_t key)
{
    *lg_overflow_word(overflow, key) |= lg_overflow_bits(key);
}

void lg_overflow_attach(lg_overflow *overflow, lg_win_store *store)
{
    lg_large_free(overflow->filter, overflow->word_count * sizeof(uint64_t));
    *overflow = (lg_overflow){.store = store,
                              .least_level = overflow->least_level,
                              .key_count = store ? store->count(store) : 0};
    if (!store || !overflow->key_count)
        return;
    overflow->word_count = (size_t)(overflow->key_count / KEYS_PER_WORD + 1);
    if ((overflow->filter = lg_large_alloc(overflow->word_count * sizeof(uint64_t))))
        store->each_key(store, mark, overflow);
}

void lg_overflow_add(lg_overflow *overflow, uint64_t key, lg_edge win)
{
    if (!overflow->store || !lg_win_is_worth_keeping(win))
        return;
    overflow->store->put(overflow->store, key, win);
    overflow->key_count++;
    if (overflow->filter)
        mark(overflow, key);
}

void lg_overflow_commit(const lg_overflow *overflow)
{
    if (overflow->store)
        overflow->store->commit(overflow->store);
}

void lg_overflow_refit(lg_overflow *overflow)
{
    if (overflow->key_count > (uint64_t)overflow->word_count * MOST_KEYS_PER_WORD)
        lg_overflow_attach(overflow, overflow->store);
}

bool lg_overflow_read(const lg_overflow *overflow, uint64_t key, int clock, lg_edge *win)
{
    lg_edge stored;
    if (!overflow->store->get(overflow->store, key, &stored) || !lg_win_is_worth_keeping(stored) ||
        stored.busy < overflow->least_level || clock + lg_edge_reach(stored) > LG_FIFTY_MOVES)
        return false;
    *win = stored;
    return true;
}
