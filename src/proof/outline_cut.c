/*
 * Cutting a proof down to its outline. A walk copies the proof, and stops wherever a line might
 * end. Those candidates are searched in batches, and the walk goes on below each that fails.
 */
#include "proof/outline.h"

#include "base/compiler.h"
#include "base/threads.h"
#include "proof/verdicts.h"
#include "proof/walk.h"

#include <math.h>

enum {
    STUB_NODES = 40000,
    NODES_PER_POSITION = 50,  /* of a smaller tree, or searches that fail would take all the time */
    LARGEST_STUB_TREE = 3000, /* the solver is not even asked for a larger one */
};

typedef struct cutter {
    lg_proof *whole, *outline;
    float *weights; /* the size of the tree below each entry of `whole`; 0 until it is known */
    const lg_cut_options *options;
    lg_tables *tables;
    const lg_cancel *cancel;
    LG_ARRAY(lg_position) candidates; /* each is a stub of the outline until its search fails */
    lg_position batch[LG_STUB_BATCH];
    lg_verdicts verdicts;
    size_t heeded; /* of the verdicts */
} cutter;

static bool follow(const cutter *self, const lg_position *position, lg_move move,
                   lg_move_list *moves, lg_error *error)
{
    return lg_ends_line(move) ? lg_walk_no_further(moves)
                              : lg_proof_branches(self->whole, position, move, moves, error);
}

static const lg_proof_entry *entry_at(const cutter *self, const lg_visit *visit,
                                      lg_move_list *moves)
{
    return lg_proof_moves(&visit->position, moves) == LG_ONGOING
               ? lg_proof_entry_at(self->whole, &visit->position, self->whole->prover,
                                   visit->captured)
               : NULL;
}

static bool enter_weighing(void *context, lg_visit *visit, lg_move_list *moves, lg_error *error)
{
    const cutter *self = context;
    const lg_proof_entry *entry = entry_at(self, visit, moves);
    if (!entry)
        return true;
    visit->entry = (int32_t)lg_proof_index_of(self->whole, entry);
    visit->weight = self->weights[visit->entry];
    if (visit->weight > 0)
        return lg_walk_no_further(moves);
    visit->weight = 1;
    return follow(self, &visit->position, entry->move, moves, error);
}

static bool leave_weighing(void *context, lg_visit *visit, lg_error *error)
{
    (void)error;
    const cutter *self = context;
    if (visit->entry != LG_NO_ENTRY)
        self->weights[visit->entry] = (float)visit->weight;
    lg_visit *parent = lg_visit_parent(visit);
    if (parent)
        parent->weight += visit->weight;
    return true;
}

/* A position that is met again at a higher clock is walked again, as its stubs may lack the time.
 */
static bool enter_cutting(void *context, lg_visit *visit, lg_move_list *moves, lg_error *error)
{
    cutter *self = context;
    const lg_position *position = &visit->position;
    const lg_proof_entry *given = entry_at(self, visit, moves);
    if (!given)
        return true;
    lg_proof_entry *entry = lg_proof_touch(self->outline, position, LG_CHOICE_MOVE, error);
    if (!entry)
        return false;
    bool is_new = entry->move == LG_NO_MOVE;
    if (!is_new && position->halfmove_clock <= entry->clock)
        return lg_walk_no_further(moves);
    entry->clock = (uint8_t)position->halfmove_clock;
    bool has_time = entry->clock + LG_STUB_RUN <= LG_LAST_LIVE_CLOCK;
    if (is_new || !has_time)
        entry->move = given->move;
    float weight = self->weights[lg_proof_index_of(self->whole, given)];
    bool may_end = is_new && has_time && moves->count > 1 && !lg_proof_is_ending(position) &&
                   given->move != LG_TABLE_MOVE && weight <= LARGEST_STUB_TREE;
    if (may_end)
        entry->move = lg_stub_move(self->options->leans);
    return (!may_end || LG_ARRAY_PUSH(&self->candidates, *position, error)) &&
           follow(self, position, entry->move, moves, error);
}

static bool cut_from(cutter *self, const lg_position *position, lg_error *error)
{
    return lg_walk(position, &(lg_walker){enter_cutting, NULL, self, self->cancel}, error);
}

static float *weight_of(const cutter *self, const lg_position *position)
{
    const lg_proof_entry *entry = lg_proof_find(self->whole, position, LG_CHOICE_MOVE);
    return &self->weights[lg_proof_index_of(self->whole, entry)];
}

/* Whether the solver finds a fit win in the time that the tree is worth. */
static bool search_candidate(void *context, uint32_t index, lg_error *error)
{
    const cutter *self = context;
    lg_position fresh = self->batch[index];
    uint64_t nodes = (uint64_t)fminf(*weight_of(self, &fresh) * NODES_PER_POSITION, STUB_NODES);
    lg_error failure;
    fresh.halfmove_clock = 0;
    lg_proof *proof = self->options->solve(&fresh, self->tables, nodes, self->cancel, &failure);
    bool ok = proof || failure.code == LG_ERROR_LIMIT || lg_fail_as(error, failure);
    self->verdicts.found.items[self->heeded + index] =
        proof && proof->longest_quiet_run <= LG_STUB_RUN;
    lg_proof_destroy(proof);
    return ok;
}

/* An earlier run may have done it. */
static bool search_batch(cutter *self, uint32_t count, lg_error *error)
{
    lg_verdicts *verdicts = &self->verdicts;
    if (self->heeded + count <= verdicts->found.count)
        return true;
    if (!LG_ARRAY_ROOM(&verdicts->found, count, error) ||
        !lg_parallel_try(self->options->threads, count, search_candidate, self, error))
        return false;
    verdicts->found.count = self->heeded + count;
    return lg_verdicts_save(verdicts, error);
}

/* It is walked anew, at the highest clock that it has been met with, as if too large to try. */
static bool reject(cutter *self, lg_position candidate, lg_error *error)
{
    lg_proof_entry *entry = lg_proof_find(self->outline, &candidate, LG_CHOICE_MOVE);
    candidate.halfmove_clock = entry->clock;
    entry->move = LG_NO_MOVE;
    *weight_of(self, &candidate) = INFINITY;
    return cut_from(self, &candidate, error);
}

static bool settle_batch(cutter *self, lg_error *error)
{
    uint32_t count = (uint32_t)lg_min((int)self->candidates.count, LG_STUB_BATCH);
    self->candidates.count -= count;
    memcpy(self->batch, &self->candidates.items[self->candidates.count],
           count * sizeof *self->batch);
    bool ok = search_batch(self, count, error);
    for (uint32_t i = 0; ok && i < count; i++)
        ok = self->verdicts.found.items[self->heeded++] || reject(self, self->batch[i], error);
    return ok;
}

static bool is_finished(void *context, const lg_position *stub, lg_error *error)
{
    (void)context, (void)stub, (void)error;
    return true; /* by search_candidate() */
}

lg_proof *lg_outline_cut(lg_proof *whole, const lg_cut_options *cutting,
                         const lg_verify_options *options, lg_error *error)
{
    const lg_position *root = &whole->root;
    cutter self = {.whole = whole,
                   .outline = lg_proof_create_like(whole, root, error),
                   .weights = calloc(whole->count + 1, sizeof(float)),
                   .options = cutting,
                   .tables = lg_stub_tables(cutting->leans, options),
                   .cancel = &options->hooks.cancel};
    lg_verify_options checking = *options;
    checking.check_stub = is_finished;
    bool ok =
        self.outline && (self.weights || lg_fail_memory(error)) &&
        lg_proof_require_verified(whole, error) &&
        (!cutting->leans || lg_stubs_prepare(options, error)) &&
        lg_verdicts_load(&self.verdicts, cutting->checkpoint, whole, cutting->leans, error) &&
        lg_walk(root, &(lg_walker){enter_weighing, leave_weighing, &self, self.cancel}, error) &&
        cut_from(&self, root, error);
    while (ok && self.candidates.count > 0)
        ok = settle_batch(&self, error);
    ok = ok && lg_proof_verify_with(self.outline, &checking, error);
    free(self.weights);
    free(self.candidates.items);
    free(self.verdicts.found.items);
    if (!ok) {
        lg_proof_destroy(self.outline);
        return NULL;
    }
    self.outline->size = whole->size;
    return self.outline;
}
