/* Wins that are proved elsewhere, in the book or by a job, and that the search builds on. */
#include "proof/store.h"
#include "solver/internal.h"

/* The search stores no state with a single choice, so a win goes to the next one that it does. */
static bool first_stored_state(const lg_solver_game *game, const lg_position *position,
                               lg_state *state)
{
    lg_state start = *state = lg_state_of(game, position, position->halfmove_clock);
    lg_move choices[LG_MAX_MOVES];
    lg_passage passage;
    int count = lg_state_choices(game, &start, choices);
    if (count == 1 && start.clock < LG_FIFTY_MOVES)
        count = lg_state_advance(game, &start, choices[0], state, &passage, choices);
    return count > 1 && state->clock < LG_FIFTY_MOVES;
}

void lg_solver_borrow(lg_solver *solver, const lg_position *position, lg_color winner,
                      uint64_t size)
{
    lg_state state;
    if (!first_stored_state(&solver->search.game, position, &state))
        return;
    /* The proof is known to hold up to its own clock, and at any if it begins with a capture. */
    lg_move captures[LG_MAX_MOVES];
    bool resets = solver->search.game.movegen->captures(&state.position, captures) > 0;
    int reach = resets ? 1 : LG_FIFTY_MOVES - state.clock;
    lg_edge win = lg_edge_won(winner, lg_pn_encode((float)size), reach);
    win.move = LG_BORROWED_WIN;
    win.busy = LG_WORK_LEVELS - 1; /* never to be forgotten */
    lg_search_add_win(&solver->search, state.key, win, false);
}

bool lg_solver_add_lemma(lg_solver *solver, lg_proof *proof, lg_error *error)
{
    bool is_win = lg_proof_require_verified(proof, error) &&
                  (lg_proof_claim(proof) == LG_CLAIM_WIN ||
                   lg_fail(error, LG_ERROR_UNSUPPORTED, "the proof is not of a win"));
    if (is_win && proof->basis.fifty_moves_off && !solver->search.game.basis.fifty_moves_off)
        is_win = lg_fail(error, LG_ERROR_UNSUPPORTED, "the proof is without the fifty-move rule");
    if (!is_win || !lg_solver_adopt_rules(solver, lg_proof_root(proof)->rules, error) ||
        !LG_ARRAY_PUSH(&solver->lemmas, proof, error)) {
        lg_proof_destroy(proof);
        return false;
    }
    lg_solver_borrow(solver, lg_proof_root(proof), lg_proof_prover(proof), lg_proof_size(proof));
    return true;
}

void lg_solver_deny(lg_solver *solver, const lg_position *position, lg_color color)
{
    lg_state state;
    if (lg_solver_adopt_rules(solver, position->rules, NULL) &&
        first_stored_state(&solver->search.game, position, &state))
        lg_search_deny(&solver->search, &state, color);
}

bool lg_solver_copy_borrowed(lg_solver *solver, const lg_state *state, lg_proof *proof,
                             const lg_cancel *cancel, lg_error *error)
{
    for (size_t i = 0; i < solver->lemmas.count; i++) {
        lg_state start;
        const lg_proof *lemma = solver->lemmas.items[i];
        if (first_stored_state(&solver->search.game, lg_proof_root(lemma), &start) &&
            start.key == state->key)
            return lg_proof_merge(proof, lemma, error);
    }
    if (!solver->book)
        return lg_fail(error, LG_ERROR_UNSUPPORTED, "a win was borrowed from no known proof");
    lg_proof *borrowed =
        lg_book_proof(solver->book, &state->position, solver->options.tables, cancel, error);
    bool merged = borrowed && lg_proof_merge(proof, borrowed, error);
    lg_proof_destroy(borrowed);
    return merged;
}
