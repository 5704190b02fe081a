/* Finishing an outline's stubs: to verify it, to play from it, and to make it whole. */
#include "proof/outline.h"

#include "base/array.h"
#include "base/threads.h"
#include "proof/extract.h"
#include "proof/walk.h"
#include "tablebase/build.h"

/* A hundred times what a stub took when it was cut, since a later solver searches otherwise. */
enum { MOST_STUB_NODES = 4000000 };

static bool fail_for_tables(lg_error *error)
{
    return lg_fail(error, LG_ERROR_UNSUPPORTED, "its stubs need the tablebases of up to %d men",
                   LG_PROOF_TABLE_MEN);
}

bool lg_stubs_prepare(const lg_verify_options *options, lg_error *error)
{
    return options->tables
               ? lg_tables_build_all(options->tables, LG_PROOF_TABLE_MEN, &options->hooks, error)
               : fail_for_tables(error);
}

/* A verified win from a stub, which holds at any clock that leaves LG_STUB_RUN plies. */
static lg_proof *win_from(lg_stub_solver *solve, const lg_position *stub, lg_tables *tables,
                          const lg_cancel *cancel, lg_error *error)
{
    lg_position position = *stub;
    position.halfmove_clock = 0;
    lg_proof *proof = solve(&position, tables, MOST_STUB_NODES, cancel, error);
    if (!proof || proof->longest_quiet_run <= LG_STUB_RUN)
        return proof;
    lg_proof_destroy(proof);
    position.halfmove_clock = LG_LAST_LIVE_CLOCK - LG_STUB_RUN;
    return solve(&position, tables, MOST_STUB_NODES, cancel, error);
}

typedef struct checker {
    lg_stub_check *check;
    lg_tables *tables; /* NULL unless the stubs lean */
    const lg_cancel *cancel;
    LG_ARRAY(lg_position) batch;
} checker;

static bool finish_stub(void *context, uint32_t index, lg_error *error)
{
    const checker *self = context;
    lg_proof *proof =
        win_from(self->check->solve, &self->batch.items[index], self->tables, self->cancel, error);
    bool is_won = proof != NULL;
    lg_proof_destroy(proof);
    return is_won;
}

static bool finish_batch(checker *self, lg_error *error)
{
    uint32_t count = (uint32_t)self->batch.count;
    if (!lg_parallel_try(self->check->threads, count, finish_stub, self, error))
        return false;
    self->check->finished += count;
    self->batch.count = 0;
    return true;
}

static bool check_stub(void *context, const lg_position *stub, lg_error *error)
{
    checker *self = context;
    lg_stub_check *check = self->check;
    check->stubs++;
    if (check->one_in > 1 && lg_mix(stub->key + lg_mix(check->seed)) % check->one_in != 0)
        return true;
    return LG_ARRAY_PUSH(&self->batch, *stub, error) &&
           (self->batch.count < LG_STUB_BATCH || finish_batch(self, error));
}

bool lg_outline_verify(lg_proof *outline, const lg_verify_options *options, lg_stub_check *check,
                       lg_error *error)
{
    bool leans = lg_proof_stub_move(outline) == LG_LEANING_STUB_MOVE;
    if (leans && !lg_stubs_prepare(options, error))
        return false;
    checker self = {
        .check = check, .tables = leans ? options->tables : NULL, .cancel = &options->hooks.cancel};
    lg_verify_options with_stubs = *options;
    with_stubs.check_stub = check_stub;
    with_stubs.context = &self;
    outline->verified =
        lg_proof_verify_with(outline, &with_stubs, error) && finish_batch(&self, error);
    free(self.batch.items);
    return outline->verified;
}

void lg_finisher_clear(lg_finisher *finisher)
{
    for (int leans = 0; leans < 2; leans++)
        for (lg_color winner = LG_WHITE; winner <= LG_BLACK; winner++)
            lg_proof_destroy(finisher->wins[leans][winner]);
    *finisher = (lg_finisher){.solve = finisher->solve};
}

uint64_t lg_finisher_size(const lg_finisher *finisher)
{
    uint64_t size = 0;
    for (int leans = 0; leans < 2; leans++)
        for (lg_color winner = LG_WHITE; winner <= LG_BLACK; winner++)
            size += finisher->wins[leans][winner] ? finisher->wins[leans][winner]->count : 0;
    return size;
}

static lg_move move_in(const lg_proof *wins, const lg_position *position)
{
    const lg_proof_entry *entry = wins ? lg_proof_find(wins, position, LG_CHOICE_MOVE) : NULL;
    if (!entry || (entry->move == LG_TABLE_MOVE && position->halfmove_clock > 0))
        return LG_NO_MOVE;
    return position->halfmove_clock + entry->quiet_run <= LG_LAST_LIVE_CLOCK ? entry->move
                                                                             : LG_NO_MOVE;
}

lg_move lg_finisher_move(const lg_finisher *finisher, const lg_position *position, lg_color winner,
                         lg_move *stub)
{
    lg_move move = move_in(finisher->wins[false][winner], position);
    if (stub)
        *stub = lg_stub_move(move == LG_NO_MOVE);
    return move != LG_NO_MOVE ? move : move_in(finisher->wins[true][winner], position);
}

bool lg_finisher_add(lg_finisher *finisher, const lg_position *position, lg_move stub,
                     const lg_verify_options *options, lg_error *error)
{
    bool leans = stub == LG_LEANING_STUB_MOVE;
    lg_proof **wins = &finisher->wins[leans][position->turn];
    if (move_in(*wins, position) != LG_NO_MOVE)
        return true;
    if (leans &&
        !lg_tables_are_built(options->tables, position->rules.stalemate, LG_PROOF_TABLE_MEN))
        return fail_for_tables(error);
    if (!*wins && !(*wins = lg_proof_create(position, LG_CLAIM_WIN, position->turn, error)))
        return false;
    lg_proof *proof = win_from(finisher->solve, position, leans ? options->tables : NULL,
                               &options->hooks.cancel, error);
    bool added = proof && lg_proof_merge(*wins, proof, error);
    lg_proof_destroy(proof);
    if (!added) {
        /* Half of a proof would lead out of it. */
        lg_proof_destroy(*wins);
        *wins = NULL;
    }
    return added;
}

typedef struct stub_list {
    lg_proof *outline;
    LG_ARRAY(lg_position) stubs[2]; /* by whether they lean */
} stub_list;

static bool list_stub(void *context, lg_visit *visit, lg_move_list *moves, lg_error *error)
{
    stub_list *self = context;
    const lg_position *position = &visit->position;
    lg_proof *outline = self->outline;
    if (lg_proof_moves(position, moves) != LG_ONGOING)
        return true;
    lg_proof_entry *entry = lg_proof_entry_at(outline, position, outline->prover, visit->captured);
    if (!entry)
        return position->turn != outline->prover || lg_walk_no_further(moves);
    bool is_new = entry->mark == LG_UNSEEN;
    entry->mark = LG_FINISHED;
    bool leans = entry->move == LG_LEANING_STUB_MOVE;
    if (is_new && lg_is_stub(entry->move) && !LG_ARRAY_PUSH(&self->stubs[leans], *position, error))
        return false;
    return is_new && !lg_ends_line(entry->move)
               ? lg_proof_branches(outline, position, entry->move, moves, error)
               : lg_walk_no_further(moves);
}

static bool copy_wins(const stub_list *list, bool leans, lg_finisher *finisher, lg_proof *whole,
                      const lg_verify_options *options, lg_error *error)
{
    const lg_position *stubs = list->stubs[leans].items;
    size_t count = list->stubs[leans].count;
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++)
        ok = lg_finisher_add(finisher, &stubs[i], lg_stub_move(leans), options, error);
    lg_extraction from = {.source = finisher->wins[leans][whole->prover],
                          .cancel = &options->hooks.cancel};
    for (size_t i = 0; ok && i < count; i++)
        ok = lg_proof_copy_reached(whole, &stubs[i], &from, error);
    return ok;
}

/*
 * Where both have a move the stubs' is kept, since the outline's might lead back to a stub. And
 * the wins that do not lean go first, since they may come to an ending by a quiet move.
 */
static bool overlay(const stub_list *list, lg_finisher *finisher, const lg_verify_options *options,
                    lg_error *error)
{
    lg_proof *whole = lg_proof_create_like(list->outline, &list->outline->root, error);
    bool ok = whole && copy_wins(list, false, finisher, whole, options, error) &&
              copy_wins(list, true, finisher, whole, options, error);
    ok = ok && lg_proof_merge(whole, list->outline, error);
    if (ok)
        lg_proof_swap(list->outline, whole);
    lg_proof_destroy(whole);
    return ok;
}

bool lg_outline_expand(lg_proof *outline, lg_finisher *finisher, size_t most_stubs,
                       const lg_verify_options *options, lg_error *error)
{
    if (!lg_proof_has_stubs(outline))
        return true;
    stub_list list = {.outline = outline};
    lg_proof_clear_marks(outline);
    bool ok = lg_walk(&outline->root, &(lg_walker){list_stub, NULL, &list, &options->hooks.cancel},
                      error) &&
              (list.stubs[false].count + list.stubs[true].count <= most_stubs ||
               lg_fail(error, LG_ERROR_LIMIT, "the proof has more stubs than were allowed")) &&
              overlay(&list, finisher, options, error);
    free(list.stubs[false].items);
    free(list.stubs[true].items);
    return ok;
}
