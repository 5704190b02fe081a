/* Finishing an outline's stubs: to verify it, and to make it whole. */
#include "proof/outline.h"

#include "base/array.h"
#include "base/threads.h"
#include "proof/extract.h"
#include "proof/walk.h"

typedef struct checker {
    lg_stub_check *check;
    lg_tables *tables;
    const lg_cancel *cancel;
    LG_ARRAY(lg_position) batch;
} checker;

static bool finish_stub(void *context, uint32_t index, lg_error *error)
{
    const checker *self = context;
    lg_proof *proof = lg_stub_win(self->check->solve, &self->batch.items[index], self->tables,
                                  self->cancel, error);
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
        .check = check, .tables = lg_stub_tables(leans, options), .cancel = &options->hooks.cancel};
    lg_verify_options with_stubs = *options;
    with_stubs.check_stub = check_stub;
    with_stubs.context = &self;
    outline->verified =
        lg_proof_verify_with(outline, &with_stubs, error) && finish_batch(&self, error);
    free(self.batch.items);
    return outline->verified;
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
