/*
 * Checks a stored tablebase one position at a time, with the rules' own moves and none of the
 * generator's. Values and distances that all follow from their successors' can only be the true
 * ones.
 */
#include "base/error.h"
#include "base/memory.h"
#include "base/random.h"
#include "base/threads.h"
#include "rules/outcome.h"
#include "tablebase/canonical.h"
#include "tablebase/probe.h"
#include "tablebase/registry.h"

#include <largesse/fen.h>

enum { WORDS_PER_JOB = 256, UNKNOWN_MERIT = 0, MERIT_BIAS = 4096 };

typedef struct verifier {
    lg_tables *tables;
    lg_tb_file *table;
    const lg_cancel *cancel;
    uint32_t words; /* of all sides */
    uint32_t samples;
    _Atomic int16_t *scores; /* by side and index, once probed; NULL when sampling */
    atomic_bool stopped;
    lg_error error; /* set by whoever stopped it */
} verifier;

static lg_tb_score remembered_score(const verifier *checking, const lg_position *position)
{
    if (!checking->scores)
        return lg_tb_score_of(checking->tables, position);
    lg_address address = lg_address_of(checking->tables, position);
    size_t side_start = (size_t)address.side * checking->table->layout.words * 64;
    _Atomic int16_t *memory = &checking->scores[side_start + address.index];
    int16_t biased = atomic_load_explicit(memory, memory_order_relaxed);
    if (biased == UNKNOWN_MERIT) {
        biased = (int16_t)(lg_tb_score_of(checking->tables, position) + MERIT_BIAS);
        atomic_store_explicit(memory, biased, memory_order_relaxed);
    }
    return biased - MERIT_BIAS;
}

static lg_tb_score score_by_successors(const verifier *checking, const lg_position *position,
                                       const lg_move *moves, int count)
{
    lg_tb_score best =
        count ? -LG_TB_SCORE_NOW : lg_value_without_moves(position) * LG_TB_SCORE_NOW;
    for (int i = 0; i < count; i++) {
        lg_position next;
        checking->tables->movegen->play(position, moves[i], &next);
        best = lg_max(best, next.halfmove_clock
                                ? lg_tb_score_backed_up(remembered_score(checking, &next))
                                : lg_tb_score_of_exit(checking->tables, &next));
    }
    return best;
}

static void check_position(verifier *checking, const lg_position *position)
{
    lg_move moves[LG_MAX_MOVES];
    int count = checking->tables->movegen->moves(position, moves);
    if (count && lg_is_capture(position, moves[0]))
        return; /* not stored */
    lg_tb_score score = score_by_successors(checking, position, moves, count);
    lg_ending due = lg_ending_of(score, 0);
    lg_ending stored = lg_ending_of(remembered_score(checking, position), 0);
    stored.wdl = lg_tables_wdl(checking->tables, position, LG_TABLES_MAX_MEN);
    if ((score != LG_TB_SCORE_ABSENT && stored.wdl == due.wdl && stored.dtz == due.dtz) ||
        atomic_exchange(&checking->stopped, true))
        return;
    char fen[LG_FEN_SIZE];
    lg_position_to_fen(position, fen);
    if (score == LG_TB_SCORE_ABSENT || stored.wdl == LG_WDL_ABSENT)
        lg_error_set(&checking->error, LG_ERROR_DAMAGED, "%s needs a page that is damaged", fen);
    else
        lg_error_set(&checking->error, LG_ERROR_DAMAGED,
                     "%s has wdl %d and dtz %d, but its moves give wdl %d and dtz %d", fen,
                     stored.wdl, stored.dtz, due.wdl, due.dtz);
}

/* Checks the canonical positions of a word, numbered across the sides, that are among `squares`. */
static bool check_word(verifier *checking, uint32_t word, lg_bitboard squares)
{
    const lg_layout *layout = &checking->table->layout;
    lg_color turn = word / layout->words;
    word %= layout->words;
    squares &= lg_canonical_positions(layout, word);
    lg_placement at = {{0}};
    lg_bitboard occupied;
    lg_word_placement(layout, word, &at, &occupied);
    LG_EACH_SQUARE (square, squares) {
        at.of[layout->men - 1] = (lg_square)square;
        lg_position placed =
            lg_placed(layout, &at, turn, checking->tables->options.stalemate, false);
        check_position(checking, &placed);
    }
    return squares;
}

static void check_range(void *context, uint32_t begin, uint32_t end)
{
    verifier *checking = context;
    if (lg_cancelled(checking->cancel) && !atomic_exchange(&checking->stopped, true))
        lg_fail_cancelled(&checking->error);
    lg_random random = {checking->table->layout.key + begin};
    for (uint32_t i = begin; i < end && !checking->stopped; i++) {
        if (!checking->samples)
            check_word(checking, i, ~(lg_bitboard)0);
        for (bool hit = !checking->samples; !hit;) {
            uint32_t word = (uint32_t)lg_random_below(&random, (int)checking->words);
            hit = check_word(checking, word, lg_bit(lg_random_below(&random, 64)));
        }
    }
}

bool lg_tables_verify(lg_tables *tables, lg_material material, uint64_t samples,
                      const lg_tables_hooks *hooks, lg_error *error)
{
    lg_class key;
    if (!lg_class_from_material(material, &key, error))
        return false;
    char path[LG_PATH_SIZE];
    lg_registry_path(tables, key, path);
    lg_registry_entry *entry = lg_registry_entry_of(tables, key);
    verifier checking = {.tables = tables,
                         .table = lg_registry_fetch(tables, entry),
                         .cancel = hooks ? &hooks->cancel : NULL};
    if (!checking.table)
        return entry->distrusted
                   ? lg_fail(error, LG_ERROR_DAMAGED, "%s is damaged", path)
                   : lg_fail(error, LG_ERROR_UNSUPPORTED, "%s has not been built", path);
    if (!lg_tables_build(tables, material, hooks, error))
        return false;

    checking.words = checking.table->layout.words * (uint32_t)checking.table->layout.sides;
    size_t positions = (size_t)checking.words * 64, size = positions * sizeof *checking.scores;
    checking.samples = samples < positions ? (uint32_t)samples : 0;
    if (!checking.samples && !(checking.scores = lg_large_alloc(size)))
        return lg_fail_memory(error);
    lg_parallel_for(tables->options.threads, checking.samples ? checking.samples : checking.words,
                    WORDS_PER_JOB, check_range, &checking);
    lg_large_free((void *)checking.scores, size);
    if (!checking.stopped)
        return true;
    if (checking.error.code == LG_ERROR_DAMAGED)
        lg_registry_condemn(tables, checking.table);
    return lg_fail(error, checking.error.code, "%s: %s", path, checking.error.message);
}
