#include "solver/graph.h"

#include "base/error.h"
#include "base/memory.h"

#include <stdlib.h>

enum {
    LEAST_SLOTS = 1 << 14,
    GROWTH = 4,
    SLOTS_PER_COUNT = 16, /* threads report their slots in batches, to keep off each other's line */
};

static size_t slot_limit(const lg_graph *graph) { return graph->slot_count / 8 * 5; }

static size_t first_slot_count(const lg_graph *graph)
{
    size_t count = graph->most_slots;
    while (count / GROWTH >= LEAST_SLOTS)
        count /= GROWTH;
    return count;
}

/*
 * A graph lives on the heap, which hands one search's memory on to the next. Mapping it anew would
 * cost the search for a stub more than its nodes do.
 */
static lg_slot *empty_slots(size_t count)
{
    return lg_favour_huge_pages(calloc(count, sizeof(lg_slot)), count * sizeof(lg_slot));
}

bool lg_graph_init(lg_graph *graph, size_t bytes, lg_error *error)
{
    size_t slots = bytes / 3 / sizeof(lg_slot);
    *graph = (lg_graph){.most_slots = slots};
    graph->slot_count = first_slot_count(graph);
    graph->word_count = bytes / 3 * 2 / sizeof(uint64_t) / LG_CHUNK_WORDS * LG_CHUNK_WORDS;
    graph->slots = empty_slots(graph->slot_count);
    size_t word_bytes = graph->word_count * sizeof(uint64_t);
    graph->words = lg_favour_huge_pages(malloc(word_bytes), word_bytes);
    if (graph->slots && graph->words)
        return true;
    lg_graph_destroy(graph);
    return lg_fail(error, LG_ERROR_MEMORY, "no room for a search of %zu MB", bytes >> 20);
}

void lg_graph_destroy(lg_graph *graph)
{
    lg_overflow_attach(&graph->overflow, NULL);
    free(graph->slots);
    free(graph->words);
    *graph = (lg_graph){0};
}

void lg_graph_clear(lg_graph *graph)
{
    memset(graph->slots, 0, graph->slot_count * sizeof(lg_slot));
    graph->slots_used = 0;
    graph->words_used = 0;
    lg_overflow_attach(&graph->overflow, NULL);
}

int lg_graph_permille(const lg_graph *graph)
{
    uint64_t words = UINT64_C(1000) * graph->words_used / graph->word_count;
    uint64_t slots = UINT64_C(1000) * graph->slots_used / (graph->most_slots / 8 * 5);
    return lg_min(lg_max((int)words, (int)slots), 1000);
}

/* A chunk keeps room for the header that ends it. */
static bool fits(const uint64_t *next, const uint64_t *end, int edge_count)
{
    return next && end - next >= 2 * LG_NODE_WORDS + edge_count;
}

lg_node *lg_graph_allocate(lg_graph *graph, lg_graph_cursor *cursor, int edge_count)
{
    if (!fits(cursor->next, cursor->end, edge_count)) {
        size_t start = atomic_fetch_add(&graph->words_used, LG_CHUNK_WORDS);
        if (start >= graph->word_count) {
            graph->words_used = graph->word_count;
            cursor->is_full = true;
            return NULL;
        }
        cursor->next = &graph->words[start];
        cursor->end = cursor->next + LG_CHUNK_WORDS;
    }
    lg_node *node = (lg_node *)cursor->next;
    cursor->next += LG_NODE_WORDS + edge_count;
    ((lg_node *)cursor->next)->count = 0;
    node->count = (uint16_t)edge_count;
    return node;
}

lg_node *lg_graph_next_node(const lg_graph *graph, const lg_node *node)
{
    size_t at = node ? (size_t)((const uint64_t *)node - graph->words) : 0;
    if (node) {
        at += LG_NODE_WORDS + node->count;
        if (((const lg_node *)&graph->words[at])->count == 0)
            at += LG_CHUNK_WORDS - at % LG_CHUNK_WORDS;
    }
    return at < graph->words_used ? (lg_node *)&graph->words[at] : NULL;
}

static void insert(lg_graph *graph, lg_graph_cursor *cursor, uint64_t key, lg_edge data)
{
    size_t i = lg_graph_home(graph, key);
    for (;; i = lg_graph_after(graph, i)) {
        uint64_t empty = 0;
        if (!LG_LOAD(graph->slots[i].key) &&
            atomic_compare_exchange_strong(&graph->slots[i].key, &empty, key))
            break;
    }
    atomic_store_explicit(&graph->slots[i].data, data, memory_order_release);
    if (++cursor->uncounted_slots == SLOTS_PER_COUNT) {
        cursor->uncounted_slots = 0;
        cursor->is_full |=
            atomic_fetch_add(&graph->slots_used, SLOTS_PER_COUNT) > slot_limit(graph);
    }
}

static lg_edge slot_data_of(const lg_graph *graph, const lg_node *node)
{
    uint64_t offset = (uint64_t)((const uint64_t *)node - graph->words);
    return (lg_edge){.move = (lg_move)offset,
                     .pn = {(lg_pn)(offset >> 16), (lg_pn)(offset >> 32)},
                     .note = node->clock + 1};
}

void lg_graph_publish(lg_graph *graph, lg_graph_cursor *cursor, const lg_node *node)
{
    insert(graph, cursor, node->key, slot_data_of(graph, node));
}

void lg_graph_add_win(lg_graph *graph, lg_graph_cursor *cursor, uint64_t key, lg_edge win,
                      bool replace)
{
    lg_slot *spare = NULL;
    for (size_t i = lg_graph_home(graph, key); LG_LOAD(graph->slots[i].key);
         i = lg_graph_after(graph, i)) {
        lg_slot *slot = &graph->slots[i];
        if (LG_LOAD(slot->key) != key)
            continue;
        lg_edge data = LG_LOAD(slot->data);
        if (lg_edge_is_won(data)) {
            if (replace || lg_edge_reach(win) < lg_edge_reach(data))
                LG_STORE(slot->data, win);
            return;
        }
        if (data.note && data.note - 1 + lg_edge_reach(win) <= LG_FIFTY_MOVES)
            spare = slot; /* a node that this win answers */
    }
    if (spare)
        LG_STORE(spare->data, win);
    else
        insert(graph, cursor, key, win);
}

/* One thread has the graph to itself from here on. */

void lg_graph_keep_win(lg_graph *graph, uint64_t key)
{
    for (size_t i = lg_graph_home(graph, key); LG_LOAD(graph->slots[i].key);
         i = lg_graph_after(graph, i)) {
        lg_edge data = LG_LOAD(graph->slots[i].data);
        if (LG_LOAD(graph->slots[i].key) == key && lg_edge_is_won(data)) {
            data.busy = (uint8_t)lg_max(data.busy, LG_LEVEL_WORTH_KEEPING);
            LG_STORE(graph->slots[i].data, data);
        }
    }
}

static void place(lg_graph *graph, uint64_t key, lg_edge data)
{
    size_t i = lg_graph_home(graph, key);
    while (LG_LOAD(graph->slots[i].key))
        i = lg_graph_after(graph, i);
    LG_STORE(graph->slots[i].key, key);
    LG_STORE(graph->slots[i].data, data);
    LG_STORE(graph->slots_used, LG_LOAD(graph->slots_used) + 1);
}

static bool grow_index(lg_graph *graph)
{
    lg_slot *old = graph->slots;
    size_t old_count = graph->slot_count;
    lg_slot *slots = empty_slots(old_count * GROWTH);
    if (!slots)
        return false;
    graph->slots = slots;
    graph->slot_count *= GROWTH;
    graph->slots_used = 0;
    for (size_t i = 0; i < old_count; i++)
        if (LG_LOAD(old[i].key))
            place(graph, LG_LOAD(old[i].key), LG_LOAD(old[i].data));
    free(old);
    return true;
}

/* The lowest level at which all that is there or above takes no more than `room`. */
static int lowest_level_within(const size_t taken[LG_WORK_LEVELS], size_t room)
{
    int level = LG_WORK_LEVELS;
    for (; level > 0 && taken[level - 1] <= room; level--)
        room -= taken[level - 1];
    return level;
}

static int level_of_wins(const lg_graph *graph, size_t most)
{
    size_t wins[LG_WORK_LEVELS] = {0};
    for (size_t i = 0; i < graph->slot_count; i++) {
        lg_edge data = LG_LOAD(graph->slots[i].data);
        wins[data.busy] += lg_edge_is_won(data);
    }
    return lowest_level_within(wins, most);
}

int lg_graph_level_of_nodes(const lg_graph *graph, size_t most, size_t most_words)
{
    size_t words[LG_WORK_LEVELS] = {0}, nodes[LG_WORK_LEVELS] = {0};
    for (lg_node *node = NULL; (node = lg_graph_next_node(graph, node));)
        if (lg_node_is_open_at(node, 0)) {
            words[lg_work_level(LG_LOAD(node->work))] += LG_NODE_WORDS + node->count;
            nodes[lg_work_level(LG_LOAD(node->work))]++;
        }
    return lg_max(lowest_level_within(words, most_words), lowest_level_within(nodes, most));
}

/* Empties the index of all but the wins that took most work. */
static void thin_wins(lg_graph *graph)
{
    int level = level_of_wins(graph, slot_limit(graph) / 5 * 2);
    size_t start = 0;

    /* Starting at a gap, each entry is put back at or before its old place. */
    while (LG_LOAD(graph->slots[start].key))
        start++;
    graph->slots_used = 0;
    for (size_t i = lg_graph_after(graph, start); i != start; i = lg_graph_after(graph, i)) {
        lg_slot *slot = &graph->slots[i];
        uint64_t key = LG_LOAD(slot->key);
        lg_edge data = LG_LOAD(slot->data);
        LG_STORE(slot->key, 0);
        LG_STORE(slot->data, (lg_edge){0});
        if (lg_edge_is_won(data) && data.busy >= level)
            place(graph, key, data);
        else
            lg_overflow_add(&graph->overflow, key, data);
    }
    lg_overflow_refit(&graph->overflow);
}

/* Slides the open nodes that took most work to the start of the arena, and indexes them. */
static void thin_nodes(lg_graph *graph)
{
    int level = lg_graph_level_of_nodes(graph, slot_limit(graph) / 4, graph->word_count / 3);
    uint64_t *next = graph->words, *end = next + LG_CHUNK_WORDS;
    for (lg_node *node = lg_graph_next_node(graph, NULL), *following; node; node = following) {
        following = lg_graph_next_node(graph, node);
        if (!lg_node_is_open_at(node, level))
            continue;
        if (!fits(next, end, node->count)) {
            ((lg_node *)next)->count = 0;
            next = end;
            end += LG_CHUNK_WORDS;
        }
        node = memmove(next, node, (LG_NODE_WORDS + node->count) * sizeof *next);
        next += LG_NODE_WORDS + node->count;
        place(graph, node->key, slot_data_of(graph, node));
    }
    ((lg_node *)next)->count = 0;
    graph->words_used = next == graph->words ? 0 : (size_t)(end - graph->words);
}

void lg_graph_make_room(lg_graph *graph)
{
    bool arena_has_room = graph->words_used < graph->word_count;
    if (arena_has_room && graph->slot_count * GROWTH <= graph->most_slots && grow_index(graph))
        return;
    thin_wins(graph);
    thin_nodes(graph);
}
