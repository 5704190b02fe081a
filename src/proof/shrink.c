/*
 * Shrinking a win without searching. A pass walks the proof and swaps a move for another whose
 * every answer is a position that the pass has finished with, so no swap can make a loop.
 */
#include "base/array.h"
#include "base/compiler.h"
#include "proof/extract.h"
#include "proof/verify.h"
#include "proof/walk.h"

#include <math.h>
#include <stddef.h>

typedef enum pass_kind {
    LIGHTEN, /* after a position's own tree is walked, take the move with the smallest tree */
    REUSE,   /* before it is walked, take any move that needs nothing new */
} pass_kind;

typedef struct pass {
    lg_proof *proof;
    pass_kind kind;
    float *weights; /* the size of each finished entry's tree */
    int slack;      /* how much longer any quiet run may become */
} pass;

typedef struct cost {
    double weight; /* infinite unless everything that follows is finished */
    int quiet_run;
} cost;

static const cost impossible = {INFINITY, 0};

static cost cost_of_entry(const pass *p, const lg_proof_entry *entry, bool captured)
{
    if (entry->mark != LG_FINISHED || (entry->move == LG_TABLE_MOVE && !captured))
        return impossible;
    return (cost){p->weights[lg_proof_index_of(p->proof, entry)], entry->quiet_run};
}

static cost cost_of_end(const pass *p, lg_result result)
{
    return result == lg_win_for(p->proof->prover) ? (cost){0, -1} : impossible;
}

static cost cost_of_answer(const pass *p, const lg_position *position, bool captured)
{
    const lg_proof_entry *entry = lg_proof_find(p->proof, position, LG_CHOICE_MOVE);
    if (entry)
        return cost_of_entry(p, entry, captured);
    /* Only a side with nothing but pawns left is at all likely to have won here. */
    lg_move_list moves;
    bool has_pieces = position->by_color[position->turn] & ~position->by_piece[LG_PAWN];
    return has_pieces ? impossible : cost_of_end(p, lg_proof_moves(position, &moves));
}

static cost cost_of_defences(const pass *p, const lg_position *position, bool captured)
{
    const lg_proof_entry *ending =
        lg_proof_entry_at(p->proof, position, p->proof->prover, captured);
    if (ending)
        return cost_of_entry(p, ending, captured);
    lg_move_list moves;
    lg_result result = lg_proof_moves(position, &moves);
    if (result != LG_ONGOING)
        return cost_of_end(p, result);
    if (!lg_proof_branches(p->proof, position, LG_NO_MOVE, &moves, NULL))
        return impossible;
    cost total = {0, 0};
    for (int i = 0; i < moves.count && isfinite(total.weight); i++) {
        lg_position after = *position;
        bool capture = lg_proof_play(&after, moves.moves[i]);
        cost answer = cost_of_answer(p, &after, capture);
        total.weight += answer.weight;
        total.quiet_run = lg_max(total.quiet_run, lg_quiet_run_before(&after, answer.quiet_run));
    }
    return total;
}

/* Gives the entry the lightest move that weighs less than `best`, and returns what it now costs. */
static cost improve(const pass *p, const lg_position *position, lg_proof_entry *entry, cost best)
{
    lg_move_list moves;
    lg_proof_moves(position, &moves);
    for (int i = 0; moves.count > 1 && i < moves.count; i++) {
        lg_position after = *position;
        bool captured = lg_proof_play(&after, moves.moves[i]);
        if (captured && position->rules.variant == LG_TAKEME)
            break;
        cost other = cost_of_defences(p, &after, captured);
        other.quiet_run = lg_quiet_run_before(&after, other.quiet_run);
        if (other.weight < best.weight && other.quiet_run <= entry->quiet_run + p->slack) {
            best = other;
            entry->move = moves.moves[i];
        }
    }
    return best;
}

static bool enter(void *context, lg_visit *visit, lg_move_list *moves, lg_error *error)
{
    const pass *p = context;
    const lg_position *position = &visit->position;
    if (lg_proof_moves(position, moves) != LG_ONGOING) {
        visit->quiet_run = -1;
        return true;
    }
    lg_proof_entry *entry =
        lg_proof_entry_at(p->proof, position, p->proof->prover, visit->captured);
    if (!entry)
        return lg_proof_branches(p->proof, position, LG_NO_MOVE, moves, error);
    if (entry->mark == LG_FINISHED) {
        visit->weight = p->weights[lg_proof_index_of(p->proof, entry)];
        visit->quiet_run = entry->quiet_run;
        return lg_walk_no_further(moves);
    }
    visit->entry = (int32_t)lg_proof_index_of(p->proof, entry);
    if (entry->move == LG_TABLE_MOVE)
        return lg_walk_no_further(moves);
    if (p->kind == REUSE)
        improve(p, position, entry, impossible);
    return lg_proof_branches(p->proof, position, entry->move, moves, error);
}

static bool leave(void *context, lg_visit *visit, lg_error *error)
{
    (void)error;
    const pass *p = context;
    cost own = {visit->weight, visit->quiet_run};
    if (visit->entry != LG_NO_ENTRY) {
        lg_proof_entry *entry = &p->proof->entries[visit->entry];
        if (p->kind == LIGHTEN && own.weight > 0)
            own = improve(p, &visit->position, entry, own);
        own.weight = fmin(own.weight + 1, 1e30);
        p->weights[visit->entry] = (float)own.weight;
        entry->quiet_run = (uint8_t)own.quiet_run;
        entry->mark = LG_FINISHED;
    }
    lg_visit *parent = lg_visit_parent(visit);
    if (parent) {
        parent->weight += own.weight;
        parent->quiet_run =
            lg_max(parent->quiet_run, lg_quiet_run_before(&visit->position, own.quiet_run));
    }
    return true;
}

/* All of an entry but its key, which is all that a pass changes. */
typedef struct decision {
    char bytes[sizeof(lg_proof_entry) - offsetof(lg_proof_entry, move)];
} decision;

static decision *decision_of(const lg_proof *proof, uint32_t index)
{
    return (decision *)((char *)&proof->entries[index] + offsetof(lg_proof_entry, move));
}

static void undo(lg_proof *proof, const lg_proof *before, const decision *kept)
{
    lg_proof_clear_marks(proof);
    for (uint32_t i = 0; i < before->count; i++)
        *decision_of(proof, i) = kept[i];
    proof->size = before->size;
    proof->longest_quiet_run = before->longest_quiet_run;
    proof->verified = true;
}

/* Works in place, as a copy would double the memory, and is undone unless it holds and is no
 * larger. */
static bool run_pass(lg_proof *proof, pass_kind kind, const lg_cancel *cancel, lg_error *error)
{
    const lg_proof before = *proof;
    decision *kept = calloc(before.count + 1, sizeof *kept);
    pass p = {
        .proof = proof,
        .kind = kind,
        .weights = calloc(before.count + 1, sizeof(float)),
        .slack = lg_max(0, LG_LAST_LIVE_CLOCK - 1 - proof->root.halfmove_clock -
                               proof->longest_quiet_run),
    };
    bool ok = (kept && p.weights) || lg_fail_memory(error);
    if (ok) {
        for (uint32_t i = 0; i < before.count; i++)
            kept[i] = *decision_of(proof, i);
        lg_proof_clear_marks(proof);
        ok = lg_walk(&proof->root, &(lg_walker){enter, leave, &p, cancel}, error);
        lg_verify_options options = lg_verify_options_of(NULL, cancel);
        options.endings_checked = true;
        lg_error fault = {0};
        if (!ok || !lg_proof_verify_with(proof, &options, &fault) || proof->size > before.size)
            undo(proof, &before, kept);
        if (fault.code == LG_ERROR_CANCELLED)
            ok = lg_fail_as(error, fault);
    }
    free(kept);
    free(p.weights);
    return ok;
}

bool lg_proof_shrink(lg_proof *proof, const lg_cancel *cancel, lg_error *error)
{
    if (!lg_proof_require_verified(proof, error))
        return false;
    return proof->claim != LG_CLAIM_WIN ||
           (run_pass(proof, LIGHTEN, cancel, error) && run_pass(proof, REUSE, cancel, error));
}
