/* Cutting a proof down to its outline. */
#include "proof/outline.h"

#include "base/error.h"
#include "proof/walk.h"

#include <math.h>
#include <stdlib.h>

enum {
    STUB_NODES = 40000,
    NODES_PER_POSITION = 50,  /* of a smaller tree, or searches that fail would take all the time */
    LARGEST_STUB_TREE = 3000, /* the solver is not even asked for a larger one */
};

typedef struct cutter {
    lg_proof *whole, *outline;
    float *weights; /* the size of the tree below each entry of `whole`; 0 until it is known */
    lg_stub_solver *solve;
    const lg_cancel *cancel;
} cutter;

static bool follow(const cutter *self, const lg_position *position, lg_move move,
                   lg_move_list *moves, lg_error *error)
{
    return move == LG_TABLE_MOVE || move == LG_STUB_MOVE
               ? lg_walk_no_further(moves)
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

/* Sets `move` to LG_STUB_MOVE if the solver finds a fit win in the time that the tree is worth. */
static bool try_stub(const cutter *self, const lg_position *position, float weight, lg_move *move,
                     lg_error *error)
{
    uint64_t nodes = (uint64_t)fminf(weight * NODES_PER_POSITION, STUB_NODES);
    lg_position fresh = *position;
    lg_error failure;
    fresh.halfmove_clock = 0;
    lg_proof *proof = self->solve(&fresh, nodes, self->cancel, &failure);
    bool ok = proof || failure.code == LG_ERROR_LIMIT || lg_fail_as(error, failure);
    if (proof && proof->longest_quiet_run <= LG_STUB_RUN)
        *move = LG_STUB_MOVE;
    lg_proof_destroy(proof);
    return ok;
}

/* A position that is met again at a higher clock is walked again, as its stubs may lack the time.
 */
static bool enter_cutting(void *context, lg_visit *visit, lg_move_list *moves, lg_error *error)
{
    const cutter *self = context;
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
                   weight <= LARGEST_STUB_TREE;
    return (!may_end || try_stub(self, position, weight, &entry->move, error)) &&
           follow(self, position, entry->move, moves, error);
}

static bool is_finished(void *context, const lg_position *stub, lg_error *error)
{
    (void)context, (void)stub, (void)error;
    return true; /* by try_stub() */
}

lg_proof *lg_outline_cut(lg_proof *whole, lg_stub_solver *solve, const lg_verify_options *options,
                         lg_error *error)
{
    const lg_position *root = &whole->root;
    cutter self = {whole, lg_proof_create_like(whole, root, error),
                   calloc(whole->count + 1, sizeof(float)), solve, &options->hooks.cancel};
    lg_verify_options checking = *options;
    checking.check_stub = is_finished;
    bool ok =
        self.outline && (self.weights || lg_fail_memory(error)) &&
        lg_proof_require_verified(whole, error) &&
        lg_walk(root, &(lg_walker){enter_weighing, leave_weighing, &self, self.cancel}, error) &&
        lg_walk(root, &(lg_walker){enter_cutting, NULL, &self, self.cancel}, error) &&
        lg_proof_verify_with(self.outline, &checking, error);
    free(self.weights);
    if (!ok) {
        lg_proof_destroy(self.outline);
        return NULL;
    }
    self.outline->size = whole->size;
    return self.outline;
}
