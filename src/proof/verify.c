/*
 * The verifier. It trusts the rules and the tablebases, and nothing that a proof says.
 *
 * A win is checked depth first. Meeting an entry that is still open is a repetition. Each finished
 * entry remembers the most quiet plies that can follow it, so the fifty-move rule is checked for
 * every way of reaching a position although the position is searched only once.
 *
 * A hold may go round in circles, and a higher clock can only help it. It is checked breadth
 * first, and a position is looked at again only when it is reached with a lower clock.
 */
#include "proof/verify.h"

#include "base/array.h"
#include "base/compiler.h"
#include "proof/walk.h"
#include "tablebase/probe.h"

#include <largesse/fen.h>

/* Stands for an ending's length, which the tablebases do not know, when defences are compared. */
enum { ENDING_PLIES = 8 };

typedef struct verifier {
    lg_proof *proof;
    lg_color side;
    const lg_verify_options *options;
} verifier;

/* With no fifty-move rule, it never runs. */
static int clock_of(const lg_proof *proof, const lg_position *position)
{
    return proof->basis.fifty_moves_off ? 0 : position->halfmove_clock;
}

static void reach(lg_proof *proof, lg_proof_entry *entry, int mark)
{
    proof->size += entry->mark == LG_UNSEEN;
    entry->mark = (uint8_t)mark;
}

static lg_move choose_and_mark(void *proof, const lg_position *position, int choice,
                               const lg_move_list *options, lg_error *error)
{
    lg_move move = lg_proof_choose(proof, position, choice, options, error);
    if (move != LG_NO_MOVE)
        reach(proof, lg_proof_find(proof, position, choice), LG_FINISHED);
    return move;
}

static bool branch(const verifier *v, const lg_position *position, lg_move move,
                   lg_move_list *moves, lg_error *error)
{
    return lg_proof_narrow(position, move, (lg_chooser){choose_and_mark, v->proof}, moves, error);
}

/* Gives the prover's position an entry if it has none and needs none, having one legal move. */
static lg_proof_entry *forced_entry(const verifier *v, const lg_position *position,
                                    const lg_move_list *moves, lg_error *error)
{
    if (moves->count != 1) {
        lg_proof_fault(error, position, "the proof has no move here");
        return NULL;
    }
    lg_proof_entry *entry = lg_proof_touch(v->proof, position, LG_CHOICE_MOVE, error);
    if (entry)
        entry->move = moves->moves[0];
    return entry;
}

/* The tablebases' value for the prover, with the position's clock. */
static bool ask_tables(const verifier *v, const lg_position *position, lg_value *value,
                       lg_error *error)
{
    lg_tables *tables = v->options->tables;
    if (!tables || !lg_tables_apply(tables, position))
        return lg_fail(error, LG_ERROR_UNSUPPORTED, "the proof needs the endgame tables");
    lg_ending ending = {.value = LG_UNKNOWN};
    if (clock_of(v->proof, position) == 0) {
        ending.wdl = lg_tables_wdl(tables, position, LG_TABLES_MAX_MEN);
        ending.value = lg_value_of_wdl(ending.wdl);
    }
    if (ending.value == LG_UNKNOWN &&
        !lg_proof_probe(tables, &v->options->hooks, position, &ending, NULL, error))
        return false;
    if (v->proof->basis.fifty_moves_off)
        ending = lg_ending_unclocked(ending);
    *value = position->turn == v->side ? ending.value : lg_value_flipped(ending.value);
    return true;
}

static bool check_ending(const verifier *v, const lg_position *position, lg_error *error)
{
    lg_value value;
    if (v->options->endings_checked)
        return true;
    if (!ask_tables(v, position, &value, error))
        return false;
    return value == LG_WIN || (value == LG_DRAW && v->proof->claim != LG_CLAIM_WIN) ||
           lg_proof_fault(error, position, "the tables give a %s for %s", lg_value_name(value),
                          lg_color_name(v->side));
}

static bool check_leaning(const verifier *v, const lg_position *position, bool captured,
                          lg_error *error)
{
    return lg_proof_may_lean(v->proof, position, captured) ||
           lg_proof_fault(error, position, "`table` may only follow a capture, with up to %d men",
                          lg_basis_table_men(v->proof->basis));
}

/* A game that is won has no quiet run: the move that ends it may be the hundredth ply. */
static bool end_win(const verifier *v, lg_visit *visit, lg_result result, lg_error *error)
{
    visit->quiet_run = -1;
    return result == lg_win_for(v->side) ||
           lg_proof_fault(error, &visit->position, "the game ends %s", lg_result_name(result));
}

static bool enter_win(void *context, lg_visit *visit, lg_move_list *moves, lg_error *error)
{
    const verifier *v = context;
    const lg_position *position = &visit->position;
    lg_result result = lg_proof_moves(position, moves);
    if (result != LG_ONGOING)
        return end_win(v, visit, result, error);
    if (clock_of(v->proof, position) > LG_LAST_LIVE_CLOCK)
        return lg_proof_fault(error, position, "the fifty-move rule ends the game");

    lg_proof_entry *entry = lg_proof_entry_at(v->proof, position, v->side, visit->captured);
    if (!entry && position->turn != v->side)
        return branch(v, position, LG_NO_MOVE, moves, error);
    if (!entry && !(entry = forced_entry(v, position, moves, error)))
        return false;
    if (entry->move == LG_TABLE_MOVE && !check_leaning(v, position, visit->captured, error))
        return false;
    if (entry->mark == LG_ENTERED)
        return lg_proof_fault(error, position, "the position can repeat");
    if (entry->mark == LG_FINISHED) {
        visit->quiet_run = entry->quiet_run;
        visit->plies = entry->plies;
        return lg_walk_no_further(moves);
    }

    reach(v->proof, entry, LG_ENTERED);
    visit->entry = (int32_t)lg_proof_index_of(v->proof, entry);
    if (lg_is_stub(entry->move) && v->options->check_stub) {
        visit->quiet_run = LG_STUB_RUN;
        return v->options->check_stub(v->options->context, position, error) &&
               lg_walk_no_further(moves);
    }
    if (entry->move != LG_TABLE_MOVE)
        return branch(v, position, entry->move, moves, error);
    visit->plies = ENDING_PLIES;
    return check_ending(v, position, error) && lg_walk_no_further(moves);
}

static bool leave_win(void *context, lg_visit *visit, lg_error *error)
{
    lg_proof *proof = ((const verifier *)context)->proof;
    const lg_position *position = &visit->position;
    if (proof->basis.fifty_moves_off)
        visit->quiet_run = lg_min(visit->quiet_run, UINT8_MAX);
    else if (visit->quiet_run >= 0 &&
             position->halfmove_clock + visit->quiet_run > LG_LAST_LIVE_CLOCK)
        return lg_proof_fault(error, position,
                              "reached with the clock at %d, the fifty-move rule can end the game",
                              position->halfmove_clock);
    proof->longest_quiet_run = lg_max(proof->longest_quiet_run, visit->quiet_run);
    if (visit->entry != LG_NO_ENTRY) {
        lg_proof_entry *entry = &proof->entries[visit->entry];
        entry->mark = LG_FINISHED;
        entry->quiet_run = (uint8_t)visit->quiet_run;
        entry->plies = (uint16_t)visit->plies;
    }
    lg_visit *parent = lg_visit_parent(visit);
    if (parent) {
        parent->plies = lg_max(parent->plies, visit->plies + 1);
        parent->quiet_run =
            lg_max(parent->quiet_run, lg_quiet_run_before(position, visit->quiet_run));
    }
    return true;
}

typedef LG_ARRAY(lg_position) position_list;

/* Lists the moves that still have to be followed from a position of a hold. */
static bool enter_hold(const verifier *v, const lg_position *position, lg_move_list *moves,
                       lg_error *error)
{
    lg_result result = lg_proof_moves(position, moves);
    if (result == lg_win_for(lg_opponent(v->side)))
        return lg_proof_fault(error, position, "the game ends %s", lg_result_name(result));
    if (result != LG_ONGOING || clock_of(v->proof, position) > LG_LAST_LIVE_CLOCK)
        return lg_walk_no_further(moves);

    lg_proof_entry *entry = lg_proof_entry_at(v->proof, position, v->side, false);
    if (!entry && position->turn != v->side)
        return branch(v, position, LG_NO_MOVE, moves, error);
    if (!entry && !(entry = forced_entry(v, position, moves, error)))
        return false;
    if (entry->move == LG_TABLE_MOVE) {
        reach(v->proof, entry, LG_FINISHED);
        return check_leaning(v, position, false, error) && check_ending(v, position, error) &&
               lg_walk_no_further(moves);
    }
    if (entry->mark == LG_FINISHED && entry->clock <= clock_of(v->proof, position))
        return lg_walk_no_further(moves);
    reach(v->proof, entry, LG_FINISHED);
    entry->clock = (uint8_t)clock_of(v->proof, position);
    return branch(v, position, entry->move, moves, error);
}

static bool widen_hold(const verifier *v, const position_list *ply, position_list *next,
                       lg_error *error)
{
    if (lg_cancelled(&v->options->hooks.cancel))
        return lg_fail_cancelled(error);
    for (size_t i = 0; i < ply->count; i++) {
        lg_move_list moves;
        if (!enter_hold(v, &ply->items[i], &moves, error))
            return false;
        for (int m = 0; m < moves.count; m++) {
            lg_position after = ply->items[i];
            lg_proof_play(&after, moves.moves[m]);
            if (!LG_ARRAY_PUSH(next, after, error))
                return false;
        }
    }
    return true;
}

static bool verify_hold(const verifier *v, lg_error *error)
{
    position_list ply = {0};
    bool ok = LG_ARRAY_PUSH(&ply, v->proof->root, error);
    while (ok && ply.count > 0) {
        position_list next = {0};
        ok = widen_hold(v, &ply, &next, error);
        free(ply.items);
        ply = next;
    }
    free(ply.items);
    return ok;
}

bool lg_proof_verify_with(lg_proof *proof, const lg_verify_options *options, lg_error *error)
{
    lg_proof_clear_marks(proof);
    proof->size = 0;
    proof->longest_quiet_run = 0;
    for (lg_color side = LG_WHITE; side <= LG_BLACK; side++) {
        if (!lg_proof_plays(proof, side))
            continue;
        verifier v = {proof, side, options};
        lg_walker walker = {enter_win, leave_win, &v, &options->hooks.cancel};
        if (proof->claim == LG_CLAIM_WIN ? !lg_walk(&proof->root, &walker, error)
                                         : !verify_hold(&v, error))
            return false;
    }
    proof->verified = true;
    return true;
}

bool lg_proof_verify(lg_proof *proof, lg_tables *tables, const lg_cancel *cancel, lg_error *error)
{
    lg_verify_options options = lg_verify_options_of(tables, cancel);
    return lg_proof_verify_with(proof, &options, error);
}
