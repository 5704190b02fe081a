/*
 * The search's transposition table, a DAG that its threads share without locks. An open state is a
 * node in an arena, with an edge for each choice; a won one shrinks to a slot of the index. When
 * either fills, the threads stop and lg_graph_make_room() forgets what was cheapest to learn. Edges
 * keep their verdicts, so the upper graph goes on as the top level of a two-level search (PN2).
 * With a store, the wins that it forgets are still found there.
 */
#pragma once

#include "solver/state.h"
#include "solver/win_store.h"

#include <stdatomic.h>

typedef struct lg_node {
    uint64_t key;
    _Atomic lg_edge verdict;
    _Atomic float work;
    uint16_t count; /* of edges; 0 ends the nodes of a chunk */
    uint8_t clock;
    _Atomic uint8_t is_unchecked; /* from a checkpoint, which has no position to try its moves in */
    _Atomic lg_edge edges[];
} lg_node;

/* `data` is a won verdict with its move and, in `busy`, its work level; or where a node lies. */
typedef struct lg_slot {
    _Atomic uint64_t key;
    _Atomic lg_edge data;
} lg_slot;

typedef struct lg_graph {
    lg_slot *slots;
    size_t slot_count; /* grows with use, so that a small search stays in the cache */
    size_t most_slots;
    uint64_t *words;
    size_t word_count;
    lg_overflow overflow;
    _Alignas(64) atomic_size_t slots_used;
    atomic_size_t words_used;
} lg_graph;

/* One thread's share of the arena. Zero it whenever the graph is cleared or has made room. */
typedef struct lg_graph_cursor {
    uint64_t *next, *end;
    int uncounted_slots;
    bool is_full;
} lg_graph_cursor;

enum { LG_CHUNK_WORDS = 1024, LG_NODE_WORDS = sizeof(lg_node) / sizeof(uint64_t) };

#define LG_LOAD(place) atomic_load_explicit(&(place), memory_order_relaxed)
#define LG_STORE(place, value) atomic_store_explicit(&(place), value, memory_order_relaxed)

bool lg_graph_init(lg_graph *graph, size_t bytes, lg_error *error);
void lg_graph_destroy(lg_graph *graph);
void lg_graph_clear(lg_graph *graph);

/* While no search runs. Nodes move, so no pointer to one survives it. */
void lg_graph_make_room(lg_graph *graph);

int lg_graph_permille(const lg_graph *graph);

/* Room for a node, which lg_graph_publish() makes known once it is filled. NULL when full. */
lg_node *lg_graph_allocate(lg_graph *graph, lg_graph_cursor *cursor, int edge_count);
void lg_graph_publish(lg_graph *graph, lg_graph_cursor *cursor, const lg_node *node);

/* Of two wins for one position the one with less reach stays, unless `replace` is set. */
void lg_graph_add_win(lg_graph *graph, lg_graph_cursor *cursor, uint64_t key, lg_edge win,
                      bool replace);

/* Makes a position's win worth keeping, however little work it took. */
void lg_graph_keep_win(lg_graph *graph, uint64_t key);

/* Every node in order of address, from NULL until this returns NULL. Won ones are among them. */
lg_node *lg_graph_next_node(const lg_graph *graph, const lg_node *node);

/* The lowest level of work from which up there are no more open nodes than given. */
int lg_graph_level_of_nodes(const lg_graph *graph, size_t most, size_t most_words);

LG_INLINE bool lg_node_is_open_at(const lg_node *node, int least_level)
{
    return !lg_edge_is_won(LG_LOAD(node->verdict)) &&
           lg_work_level(LG_LOAD(node->work)) >= least_level;
}

LG_INLINE size_t lg_graph_home(const lg_graph *graph, uint64_t key)
{
    return lg_place_of(key, graph->slot_count);
}

LG_INLINE size_t lg_graph_after(const lg_graph *graph, size_t index)
{
    return index + 1 == graph->slot_count ? 0 : index + 1;
}

LG_INLINE bool lg_graph_outgrows_cache(const lg_graph *graph)
{
    return graph->slot_count * sizeof(lg_slot) > 16 << 20;
}

LG_INLINE void lg_graph_prefetch(const lg_graph *graph, uint64_t key)
{
    const lg_slot *slot = &graph->slots[lg_graph_home(graph, key)];
    __builtin_prefetch(slot);
    __builtin_prefetch(slot + 3);
    if (graph->overflow.filter)
        __builtin_prefetch(lg_overflow_word(&graph->overflow, key));
}

/* A node's slot spreads its offset over `move` and `pn`, and has its clock plus one. */
LG_INLINE lg_node *lg_graph_node_at(const lg_graph *graph, lg_edge data)
{
    uint64_t offset = data.move | (uint64_t)data.pn[0] << 16 | (uint64_t)data.pn[1] << 32;
    return (lg_node *)&graph->words[offset];
}

/* True with a win that holds at the state's clock. Otherwise `node` is the state's, or NULL. */
LG_INLINE bool lg_graph_find(const lg_graph *graph, const lg_state *state, lg_edge *win,
                             lg_node **node)
{
    *node = NULL;
    for (size_t i = lg_graph_home(graph, state->key);; i = lg_graph_after(graph, i)) {
        uint64_t key = LG_LOAD(graph->slots[i].key);
        if (!key)
            return LG_UNLIKELY(lg_overflow_may_have(&graph->overflow, state->key)) &&
                   lg_overflow_read(&graph->overflow, state->key, state->clock, win);
        if (key != state->key)
            continue;
        lg_edge data = atomic_load_explicit(&graph->slots[i].data, memory_order_acquire);
        if (lg_edge_is_won(data) && state->clock + lg_edge_reach(data) <= LG_FIFTY_MOVES) {
            *win = data;
            return true;
        }
        if (data.note == state->clock + 1 && !*node)
            *node = lg_graph_node_at(graph, data);
    }
}
