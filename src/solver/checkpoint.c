/* The file is little-endian words: a header, the wins, the nodes and an XXH3 checksum. */
#include "solver/checkpoint.h"

#include "base/file.h"
#include "base/stored.h"

#include <errno.h>
#include <unistd.h>
#include <xxhash.h>

static const lg_format format = {"checkpoint", "largesse-search", 16, 4, .version = 1};

/* The open nodes may take so many words, and such a part of the arena. The rest are mostly leaves.
 */
enum { NODE_WORDS = 1 << 23, ARENA_PART = 8 };

typedef struct header {
    char magic[16];
    uint32_t version;
    uint16_t variant, stalemate;
    uint64_t start_key; /* changes if the way that positions are hashed does */
} header;

typedef struct stored_win {
    uint64_t key;
    lg_edge win;
} stored_win;

static header header_for(lg_rules rules)
{
    header start = {.variant = rules.variant,
                    .stalemate = rules.stalemate,
                    .start_key = lg_position_start(rules).key};
    lg_stored_stamp(&format, &start);
    return start;
}

static void put(const lg_draft *draft, XXH3_state_t *sum, const void *bytes, size_t size)
{
    XXH3_64bits_update(sum, bytes, size);
    fwrite(bytes, size, 1, draft->stream); /* lg_draft_commit() reports a failure */
}

static void put_graph(const lg_draft *draft, XXH3_state_t *sum, const lg_graph *graph)
{
    for (size_t i = 0; i < graph->slot_count; i++) {
        stored_win next = {LG_LOAD(graph->slots[i].key), LG_LOAD(graph->slots[i].data)};
        if (lg_win_is_worth_keeping(next.win))
            put(draft, sum, &next, sizeof next);
    }
    put(draft, sum, &(stored_win){0}, sizeof(stored_win));

    size_t words = NODE_WORDS + graph->word_count / ARENA_PART;
    int level = lg_max(LG_LEVEL_WORTH_KEEPING, lg_graph_level_of_nodes(graph, SIZE_MAX, words));
    for (const lg_node *node = NULL; (node = lg_graph_next_node(graph, node));)
        if (lg_node_is_open_at(node, level))
            put(draft, sum, node, (LG_NODE_WORDS + node->count) * sizeof(uint64_t));
}

bool lg_checkpoint_save(const lg_solver *solver, const char *path, lg_error *error)
{
    if (!lg_stored_may_replace(&format, path, error))
        return false;
    lg_overflow_commit(&solver->search.graph.overflow);
    XXH3_state_t *sum = XXH3_createState();
    lg_draft draft;
    bool saved = sum ? lg_draft_open(&draft, path, error) : lg_fail_memory(error);
    if (saved) {
        header start = header_for(solver->rules);
        XXH3_64bits_reset(sum);
        put(&draft, sum, &start, sizeof start);
        put_graph(&draft, sum, &solver->search.graph);
        uint64_t checksum = XXH3_64bits_digest(sum);
        put(&draft, sum, &checksum, sizeof checksum);
        saved = lg_draft_commit(&draft, error);
    }
    XXH3_freeState(sum);
    return saved;
}

bool lg_checkpoint_keep(const lg_solver *solver, const char *path, lg_error *error)
{
    lg_error failure;
    if (lg_checkpoint_save(solver, path, &failure))
        return true;
    if (!solver->on_warning)
        return lg_fail_as(error, failure);
    solver->on_warning(solver->context, failure.message);
    return true;
}

bool lg_checkpoint_remove(const char *path, lg_error *error)
{
    return lg_stored_may_replace(&format, path, error) &&
           (remove(path) == 0 || errno == ENOENT || lg_fail_errno(error, "cannot remove %s", path));
}

static bool check_whole(const uint64_t *words, size_t size, lg_rules rules, lg_error *error)
{
    header expected = header_for(rules), found;
    if (!lg_stored_check(&format, words, size, error))
        return false;
    if (size < sizeof found + LG_CHECKSUM_SIZE || size % sizeof *words)
        return lg_stored_damaged(&format, error);
    memcpy(&found, words, sizeof found);
    return memcmp(&found, &expected, sizeof found) == 0 ||
           lg_fail(error, LG_ERROR_UNSUPPORTED, "the checkpoint is for other rules");
}

/*
 * Returns where the wins end. They lie in the order of their slots, and taken so they would pile up
 * at one end of an index that has yet to grow: a prime stride scatters them.
 */
static const uint64_t *read_wins(lg_search *search, const uint64_t *words, const uint64_t *end)
{
    const uint64_t stride = 2654435761;
    const stored_win *wins = (const stored_win *)words;
    uint64_t count = 0, most = (uint64_t)(end - words) / 2;
    while (count < most && wins[count].key)
        count++;
    for (uint64_t i = 0; i < count; i++) {
        stored_win next = wins[i * stride % count];
        if (lg_edge_is_won(next.win) && next.win.busy < LG_WORK_LEVELS)
            lg_search_add_win(search, next.key, next.win, false);
    }
    return (const uint64_t *)&wins[count + (count < most)];
}

static bool read_graph(lg_search *search, const uint64_t *at, const uint64_t *end, lg_error *error)
{
    at = read_wins(search, at, end);
    while (end - at > LG_NODE_WORDS) {
        const lg_node *node = (const lg_node *)at;
        if (!node->key || !node->count || node->count > LG_MAX_MOVES ||
            node->clock >= LG_FIFTY_MOVES || node->count > end - at - LG_NODE_WORDS)
            break;
        lg_search_add_node(search, node);
        at += LG_NODE_WORDS + node->count;
    }
    return at == end || lg_stored_damaged(&format, error);
}

/* With no search, it only checks. */
static bool read_file(const char *path, lg_rules rules, lg_search *search, lg_error *error)
{
    if (access(path, F_OK) != 0)
        return true;
    size_t size;
    const uint64_t *words = lg_file_map(path, &size, error);
    if (!words)
        return false;
    bool ok = check_whole(words, size, rules, error) &&
              (!search || read_graph(search, words + sizeof(header) / sizeof *words,
                                     words + size / sizeof *words - 1, error));
    lg_file_unmap(words, size);
    return ok || lg_fail_within(error, "%s", path);
}

bool lg_checkpoint_load(lg_solver *solver, const char *path, lg_error *error)
{
    return read_file(path, solver->rules, &solver->search, error);
}

bool lg_checkpoint_check(const char *path, lg_rules rules, lg_error *error)
{
    return read_file(path, rules, NULL, error);
}
