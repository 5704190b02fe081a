#include "tablebase/restore.h"

#include "base/error.h"
#include "base/threads.h"
#include "tablebase/canonical.h"
#include "tablebase/exits.h"

#include <stdlib.h>

/* There are 147 small classes, and none has as many large successors. */
enum { MAX_RESTORED = 147, LARGEST_KEPT = 4 << 20, PAGES_PER_JOB = 128 };

typedef struct lg_restored {
    int classes, sides;
    lg_values values[MAX_RESTORED];
    lg_workspace memory[2 * MAX_RESTORED]; /* for each side that has been restored */
} restored;

/* One side of one class. */
typedef struct restoring {
    const lg_tb_file *table;
    lg_color side;
    lg_exits exits;
    lg_bitboard *planes; /* by plane, then word */
    lg_wdl_bits *wdl;
    _Atomic int failure; /* an lg_error_code */
} restoring;

/* Swaps rows with bits in a 64 by 64 matrix, in blocks that halve. */
static void transpose(lg_bitboard rows[LG_TILE_WORDS])
{
    lg_bitboard low = UINT32_MAX;
    for (int width = 32; width; width >>= 1, low ^= low << width)
        for (int block = 0; block < LG_TILE_WORDS; block += 2 * width)
            for (int row = block; row < block + width; row++) {
                lg_bitboard differing = (rows[row] >> width ^ rows[row + width]) & low;
                rows[row] ^= differing << width;
                rows[row + width] ^= differing;
            }
}

static void mirror_inner_twins(lg_bitboard *tile)
{
    lg_bitboard swapped[LG_TILE_WORDS];
    for (int row = 0; row < LG_TILE_WORDS; row++)
        swapped[row] = tile[row] &= -lg_bit(row);
    transpose(swapped);
    for (int row = 0; row < LG_TILE_WORDS; row++)
        tile[row] |= swapped[row];
}

static void unpack_pages(void *context, uint32_t begin, uint32_t end)
{
    restoring *job = context;
    const lg_layout *layout = &job->table->layout;
    size_t page_words = lg_page_size(layout, 0, 0) / sizeof(lg_bitboard);
    ZSTD_DCtx *decompressor = ZSTD_createDCtx();
    if (!decompressor)
        job->failure = LG_ERROR_MEMORY;
    for (uint32_t page = begin; page < end && !job->failure; page++) {
        lg_bitboard *words = job->planes + page * page_words;
        uint32_t number = lg_plane_start(layout, job->side, 0) + page;
        if (!lg_tb_unpack_page(job->table, number, decompressor, words))
            job->failure = LG_ERROR_DAMAGED;
        for (size_t i = 0; i < page_words && lg_has_inner_twins(layout); i += LG_TILE_WORDS)
            mirror_inner_twins(words + i);
    }
    ZSTD_freeDCtx(decompressor);
}

static void restore_words(void *context, uint32_t begin, uint32_t end)
{
    const restoring *job = context;
    const lg_layout *layout = &job->table->layout;
    for (uint32_t index = begin; index < end; index++) {
        lg_word word = {.occupied = 0};
        word.positions = lg_word_placement(layout, index, &word.at, &word.occupied);
        if (!word.positions)
            continue;
        lg_symmetry symmetry;
        size_t source = lg_canonical_word(layout, &word.at, &symmetry);
        if (source >= begin && source < index) {
            job->wdl[index] = job->wdl[source];
            lg_sets_unmap(symmetry, job->wdl[index].reaching, LG_GRADES);
            continue;
        }
        lg_bitboard stored[LG_PLANES];
        for (size_t plane = 0; plane < LG_PLANES; plane++)
            stored[plane] = job->planes[plane * layout->words + source];
        lg_sets_unmap(symmetry, stored, LG_PLANES);
        lg_bitboard safe = ~stored[LG_PLANE_LOSES], wins = safe & stored[LG_PLANE_WINS];
        lg_bitboard spoiled = stored[LG_PLANE_SPOILED];
        lg_exit_set captures = lg_captures(&job->exits, job->side, &word);
        lg_wdl_bits_raise(&captures.best,
                          (lg_wdl_bits){{safe | spoiled, safe, wins, wins & ~spoiled}},
                          ~captures.capturing);
        job->wdl[index] = captures.best;
    }
}

static restored *store_for(const lg_restorer *restorer, lg_class key)
{
    return lg_class_men(key) <= LG_TABLES_SMALL_MEN ? restorer->small : restorer->large;
}

static bool add_successors(lg_restorer *restorer, lg_class key, lg_color mover, bool pushes,
                           lg_successors *successors, lg_error *error);

static bool restore_side(lg_restorer *restorer, lg_values *values, lg_color side, lg_error *error)
{
    const lg_layout *layout = &values->layout;
    char path[LG_PATH_SIZE];
    restoring job = {.table = lg_registry_table(restorer->tables, layout->key), .side = side};
    lg_successors successors = {0};
    if (!add_successors(restorer, layout->key, side, false, &successors, error))
        return false;

    size_t words = layout->words;
    restored *store = store_for(restorer, layout->key);
    job.wdl = lg_workspace_reserve(&store->memory[store->sides++], words * sizeof *job.wdl);
    job.planes = lg_workspace_reserve(&restorer->planes, words * LG_PLANES * sizeof *job.planes);
    if (!job.table)
        job.failure = LG_ERROR_DAMAGED;
    else if (!job.wdl || !job.planes ||
             !lg_exits_add(&job.exits, layout, &successors, side, false, restorer->threads))
        job.failure = LG_ERROR_MEMORY;
    else
        lg_parallel_for(restorer->threads, LG_PLANES * lg_plane_pages(layout), PAGES_PER_JOB,
                        unpack_pages, &job);
    if (!job.failure) {
        lg_parallel_for(restorer->threads, layout->words, 32 * LG_WORDS_PER_JOB, restore_words,
                        &job);
        values->wdl[side] = job.wdl;
    }
    lg_exits_destroy(&job.exits);
    if (job.failure != LG_ERROR_DAMAGED)
        return !job.failure || lg_fail_memory(error);
    if (job.table)
        lg_registry_condemn(restorer->tables, job.table);
    return lg_fail(error, LG_ERROR_DAMAGED, "%s is damaged",
                   lg_registry_path(restorer->tables, layout->key, path));
}

static lg_values *values_for(restored *store, lg_class key)
{
    for (int i = 0; i < store->classes; i++)
        if (store->values[i].layout.key == key)
            return &store->values[i];
    lg_values *values = &store->values[store->classes++];
    *values = (lg_values){.wdl = {NULL}};
    lg_layout_init(&values->layout, key);
    return values;
}

static bool add_successors(lg_restorer *restorer, lg_class key, lg_color mover, bool pushes,
                           lg_successors *successors, lg_error *error)
{
    lg_class keys[LG_MAX_SUCCESSORS];
    int count = lg_class_successors(key, mover, pushes, keys);
    for (int i = 0; i < count; i++) {
        lg_values *values = values_for(store_for(restorer, keys[i]), lg_class_stored(keys[i]));
        lg_color turn = lg_opponent(mover), side = turn ^ lg_class_is_reversed(keys[i], turn);
        if (!values->wdl[side] && !restore_side(restorer, values, side, error))
            return false;
        successors->values[successors->count++] = values;
    }
    return true;
}

/* Keeps the memory of up to `largest` bytes for the next classes. */
static void forget(restored *store, size_t largest)
{
    for (int i = 0; i < LG_COUNT_OF(store->memory); i++)
        if (store->memory[i].size > largest)
            lg_workspace_destroy(&store->memory[i]);
    store->classes = store->sides = 0;
}

bool lg_restore_successors(lg_restorer *restorer, lg_class key, lg_successors *successors,
                           lg_error *error)
{
    if (!restorer->small && !(restorer->small = calloc(2, sizeof(restored))))
        return lg_fail_memory(error);
    restorer->large = restorer->small + 1;
    forget(restorer->large, LARGEST_KEPT);
    successors->count = 0;
    return add_successors(restorer, key, LG_WHITE, true, successors, error) &&
           add_successors(restorer, key, LG_BLACK, true, successors, error);
}

void lg_restorer_destroy(lg_restorer *restorer)
{
    if (restorer->small) {
        forget(restorer->small, 0);
        forget(restorer->large, 0);
    }
    free(restorer->small);
    lg_workspace_destroy(&restorer->planes);
}
