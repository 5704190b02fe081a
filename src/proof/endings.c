/* Where a proof meets the tablebases: leaning on them, or writing their moves out. */
#include "base/error.h"
#include "proof/verify.h"
#include "proof/walk.h"
#include "rules/bitboard.h"
#include "rules/move_list.h"
#include "rules/variant.h"

/* An entry that holds the tablebases' own move, as do all that follow it. */
enum { WRITTEN_OUT = LG_FINISHED + 1 };

typedef struct filler {
    lg_proof *proof;
    lg_color side;
    lg_tables *tables;
    lg_tables_hooks hooks;
    bool may_lean;
    bool leans_on_five;
    int table_men; /* the most men of an ending that a win leaves to the tablebases */
    bool is_stale; /* that has risen since the walk began */
} filler;

static bool has_unanswered_move(const filler *f, const lg_position *position,
                                const lg_move_list *moves)
{
    for (int i = 0; i < moves->count; i++) {
        lg_position after = *position;
        lg_move_list replies;
        lg_proof_play(&after, moves->moves[i]);
        if (lg_proof_moves(&after, &replies) == LG_ONGOING && replies.count > 1 &&
            !lg_proof_has(f->proof, &after))
            return true;
    }
    return false;
}

/*
 * A win that needs the tablebases of so many men has no use for its own moves there: where they
 * run out, a whole ending would have to be written out. A capture that is due can come first.
 */
static bool may_as_well_lean(const filler *f, const lg_visit *visit, const lg_move_list *moves)
{
    const lg_position *position = &visit->position;
    return lg_count_men(position) <= f->table_men && !lg_is_capture(position, moves->moves[0]) &&
           lg_proof_may_lean(f->proof, position, visit->captured);
}

/* A tablebase that is not built is used only where the proof cannot do without it. */
static bool left_to_tables(const filler *f, const lg_visit *visit, const lg_move_list *moves)
{
    const lg_position *position = &visit->position;
    if (lg_count_men(position) > LG_TABLES_MAX_MEN || !lg_tables_apply(f->tables, position))
        return false;
    const lg_proof_entry *entry = lg_proof_find(f->proof, position, LG_CHOICE_MOVE);
    bool proving = position->turn == f->side;
    bool undecided = entry ? entry->move == LG_TABLE_MOVE : proving && moves->count > 1;
    if (undecided && lg_basis_has_ending(f->proof->basis, position))
        return true;
    return (undecided || may_as_well_lean(f, visit, moves) ||
            (!proving && has_unanswered_move(f, position, moves))) &&
           lg_tables_wdl(f->tables, position, LG_TABLES_MAX_MEN) != LG_WDL_ABSENT;
}

/* The quickest way to the next capture or pawn move serves whatever the clock, and never loops. */
static bool best_move(const filler *f, const lg_position *position, lg_move *move, lg_error *error)
{
    lg_position fresh = *position;
    lg_ending ending;
    lg_ending_moves moves;
    fresh.halfmove_clock = 0;
    if (!lg_proof_probe(f->tables, &f->hooks, &fresh, &ending, &moves, error))
        return false;
    lg_wdl needed = f->proof->basis.fifty_moves_off ? LG_WDL_SPOILED_WIN : LG_WDL_WIN;
    if (f->proof->claim == LG_CLAIM_WIN && ending.wdl < needed)
        return lg_proof_fault(error, position, "the tables give no win for %s",
                              lg_color_name(f->side));
    *move = moves.moves[0].move;
    return true;
}

static bool enter_ending(filler *f, const lg_visit *visit, lg_move_list *moves, lg_error *error)
{
    const lg_position *position = &visit->position;
    lg_proof_entry *entry = lg_proof_find(f->proof, position, LG_CHOICE_MOVE);
    if (entry && entry->mark == WRITTEN_OUT)
        return lg_walk_no_further(moves);
    if (f->may_lean && lg_proof_may_lean(f->proof, position, visit->captured)) {
        /* An entry that the walk has passed already may be needed where no capture leads to it. */
        bool passed = entry && entry->mark != LG_UNSEEN && entry->move != LG_TABLE_MOVE;
        if (!passed || f->proof->claim != LG_CLAIM_WIN) {
            f->leans_on_five |= !lg_proof_is_ending(position);
            return lg_proof_set_table(f->proof, position, error) && lg_walk_no_further(moves);
        }
    }
    if (position->turn != f->side) {
        if (entry && !f->may_lean)
            entry->move = LG_NO_MOVE;
        return true;
    }
    entry = lg_proof_touch(f->proof, position, LG_CHOICE_MOVE, error);
    if (!entry || !best_move(f, position, &entry->move, error))
        return false;
    entry->mark = WRITTEN_OUT;
    return lg_proof_branches(f->proof, position, entry->move, moves, error);
}

static bool enter(void *context, lg_visit *visit, lg_move_list *moves, lg_error *error)
{
    filler *f = context;
    const lg_position *position = &visit->position;
    if (f->is_stale || lg_proof_moves(position, moves) != LG_ONGOING)
        return lg_walk_no_further(moves);
    const lg_visit *parent = lg_visit_parent(visit);
    visit->in_ending = (parent && parent->in_ending) || left_to_tables(f, visit, moves);
    if (visit->in_ending && f->may_lean && f->proof->claim == LG_CLAIM_WIN &&
        lg_count_men(position) > f->table_men) {
        f->table_men = lg_count_men(position);
        f->is_stale = true;
        return lg_walk_no_further(moves);
    }
    if (visit->in_ending)
        return enter_ending(f, visit, moves, error);
    if (position->turn != f->side)
        return true;

    /* Other gaps and faults are for the verifier to report. */
    lg_proof_entry *entry = lg_proof_touch(f->proof, position, LG_CHOICE_MOVE, error);
    if (!entry)
        return false;
    if (entry->move == LG_NO_MOVE && moves->count == 1)
        entry->move = moves->moves[0];
    bool leads_on = entry->mark == LG_UNSEEN && lg_move_list_has(moves, entry->move);
    if (!leads_on)
        return lg_walk_no_further(moves);
    entry->mark = LG_FINISHED;
    return lg_proof_branches(f->proof, position, entry->move, moves, error);
}

static bool fill(lg_proof *proof, const lg_verify_options *options, bool may_lean, lg_error *error)
{
    if (!options->tables || !lg_is_plain_antichess(proof->root.rules.variant)) {
        proof->basis.five_men = false;
        return true;
    }
    filler f = {
        .proof = proof, .tables = options->tables, .hooks = options->hooks, .may_lean = may_lean};
    lg_walker walker = {.enter = enter, .context = &f, .cancel = &options->hooks.cancel};
    do {
        lg_proof_clear_marks(proof);
        f.is_stale = false;
        for (f.side = LG_WHITE; f.side <= LG_BLACK; f.side++)
            if (lg_proof_plays(proof, f.side) && !lg_walk(&proof->root, &walker, error))
                return false;
    } while (f.is_stale);
    proof->basis.five_men = f.leans_on_five; /* so that version 1 serves wherever it can */
    return true;
}

bool lg_proof_finish_with(lg_proof *proof, const lg_verify_options *options, lg_error *error)
{
    return fill(proof, options, true, error) && lg_proof_verify_with(proof, options, error);
}

bool lg_proof_finish(lg_proof *proof, lg_tables *tables, const lg_cancel *cancel, lg_error *error)
{
    lg_verify_options options = lg_verify_options_of(tables, cancel);
    return lg_proof_finish_with(proof, &options, error);
}

bool lg_proof_write_out_endings(lg_proof *proof, lg_tables *tables, const lg_cancel *cancel,
                                lg_error *error)
{
    lg_verify_options options = lg_verify_options_of(tables, cancel);
    return fill(proof, &options, false, error) && lg_proof_verify(proof, NULL, cancel, error);
}
