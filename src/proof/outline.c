/* Finishing an outline's stubs: to verify it, to play from it, and to make it whole. */
#include "proof/outline.h"

#include "base/array.h"
#include "base/threads.h"
#include "proof/extract.h"
#include "proof/walk.h"

/* A hundred times what a stub took when it was cut, since a later solver searches otherwise. */
enum { MOST_STUB_NODES = 4000000 };

lg_proof *lg_stub_finish(lg_stub_solver *solve, const lg_position *stub, const lg_cancel *cancel,
                         lg_error *error)
{
    lg_position position = *stub;
    position.halfmove_clock = 0;
    lg_proof *proof = solve(&position, MOST_STUB_NODES, cancel, error);
    if (!proof || proof->longest_quiet_run <= LG_STUB_RUN)
        return proof;
    lg_proof_destroy(proof);
    position.halfmove_clock = LG_LAST_LIVE_CLOCK - LG_STUB_RUN;
    return solve(&position, MOST_STUB_NODES, cancel, error);
}

typedef struct checker {
    lg_stub_check *check;
    const lg_cancel *cancel;
    LG_ARRAY(lg_position) batch;
} checker;

static bool finish_stub(void *context, uint32_t index, lg_error *error)
{
    const checker *self = context;
    lg_proof *proof =
        lg_stub_finish(self->check->solve, &self->batch.items[index], self->cancel, error);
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
    checker self = {.check = check, .cancel = &options->hooks.cancel};
    lg_verify_options with_stubs = *options;
    with_stubs.check_stub = check_stub;
    with_stubs.context = &self;
    outline->verified =
        lg_proof_verify_with(outline, &with_stubs, error) && finish_batch(&self, error);
    free(self.batch.items);
    return outline->verified;
}

lg_move lg_finisher_move(const lg_finisher *finisher, const lg_position *position)
{
    const lg_proof_entry *entry =
        finisher->wins ? lg_proof_find(finisher->wins, position, LG_CHOICE_MOVE) : NULL;
    bool in_time = entry && position->halfmove_clock + entry->quiet_run <= LG_LAST_LIVE_CLOCK;
    return in_time ? entry->move : LG_NO_MOVE;
}

bool lg_finisher_add(lg_finisher *finisher, const lg_position *stub, const lg_cancel *cancel,
                     lg_error *error)
{
    if (lg_finisher_move(finisher, stub) != LG_NO_MOVE)
        return true;
    if (!finisher->wins && !(finisher->wins = lg_proof_create(stub, LG_CLAIM_WIN, LG_WHITE, error)))
        return false;
    lg_proof *proof = lg_stub_finish(finisher->solve, stub, cancel, error);
    bool added = proof && lg_proof_merge(finisher->wins, proof, error);
    lg_proof_destroy(proof);
    if (!added) {
        /* Half of a proof would lead out of it. */
        lg_proof_destroy(finisher->wins);
        finisher->wins = NULL;
    }
    return added;
}

typedef struct stub_list {
    lg_proof *outline;
    LG_ARRAY(lg_position) stubs;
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
    if (is_new && entry->move == LG_STUB_MOVE && !LG_ARRAY_PUSH(&self->stubs, *position, error))
        return false;
    return is_new && entry->move != LG_STUB_MOVE && entry->move != LG_TABLE_MOVE
               ? lg_proof_branches(outline, position, entry->move, moves, error)
               : lg_walk_no_further(moves);
}

/* Where both have a move the stubs' is kept, since the outline's might lead back to a stub. */
static bool overlay(const stub_list *list, lg_finisher *finisher, const lg_cancel *cancel,
                    lg_error *error)
{
    lg_proof *whole = lg_proof_create_like(list->outline, &list->outline->root, error);
    bool ok = whole != NULL;
    for (size_t i = 0; ok && i < list->stubs.count; i++)
        ok = lg_finisher_add(finisher, &list->stubs.items[i], cancel, error);
    lg_extraction from = {.source = finisher->wins, .cancel = cancel};
    for (size_t i = 0; ok && i < list->stubs.count; i++)
        ok = lg_proof_copy_reached(whole, &list->stubs.items[i], &from, error);
    ok = ok && lg_proof_merge(whole, list->outline, error);
    if (ok)
        lg_proof_swap(list->outline, whole);
    lg_proof_destroy(whole);
    return ok;
}

bool lg_outline_expand(lg_proof *outline, lg_finisher *finisher, size_t most_stubs,
                       const lg_cancel *cancel, lg_error *error)
{
    if (!lg_proof_has_stubs(outline))
        return true;
    stub_list list = {.outline = outline};
    lg_proof_clear_marks(outline);
    bool ok = lg_walk(&outline->root, &(lg_walker){list_stub, NULL, &list, cancel}, error) &&
              (list.stubs.count <= most_stubs ||
               lg_fail(error, LG_ERROR_LIMIT, "the proof has more stubs than were allowed")) &&
              overlay(&list, finisher, cancel, error);
    free(list.stubs.items);
    return ok;
}
