#include "proof/finisher.h"

#include "base/error.h"
#include "proof/extract.h"
#include "proof/strategy.h"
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

lg_proof *lg_stub_win(lg_stub_solver *solve, const lg_position *stub, lg_tables *tables,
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
    lg_proof *proof = lg_stub_win(finisher->solve, position, lg_stub_tables(leans, options),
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
