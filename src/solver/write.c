#include "solver/write.h"

#include "proof/store.h"

bool lg_write_choice(lg_proof *proof, const lg_state *state, lg_move choice, lg_error *error)
{
    const lg_position *position = &state->position;
    if (state->stage == LG_CHOOSING_CAPTURER)
        return lg_proof_set_capturer(proof, position, choice, error);

    /* In Take Me the move that names the victim also holds its own pawn's promotion. */
    if (state->stage == LG_CHOOSING_PROMOTION) {
        lg_proof_entry *named = lg_proof_find(proof, position, LG_CHOICE_MOVE);
        if (named && lg_move_from(named->move) == lg_move_from(choice) &&
            lg_move_to(named->move) == lg_move_to(choice))
            named->move = choice;
        return lg_move_promotion(choice) == LG_NO_PIECE ||
               lg_proof_set_promotion(proof, position, choice, error);
    }
    if (position->rules.variant == LG_TAKEME && lg_move_promotion(choice) != LG_NO_PIECE) {
        const lg_proof_entry *promotion =
            lg_proof_find(proof, position, LG_CHOICE_PROMOTION + lg_move_from(choice));
        if (promotion && lg_move_to(promotion->move) == lg_move_to(choice))
            choice = promotion->move;
    }
    return lg_proof_set_move(proof, position, choice, error);
}

/* Only in Take Me can a choice be forced where the move is not. */
bool lg_write_passage(lg_proof *proof, const lg_solver_game *game, lg_state state, lg_move choice,
                      lg_error *error)
{
    lg_move choices[LG_MAX_MOVES];
    choices[0] = choice;
    do {
        if (lg_state_chooser(&state) == lg_proof_prover(proof) &&
            !lg_write_choice(proof, &state, choices[0], error))
            return false;
        lg_state before = state;
        lg_state_step(game, &before, choices[0], &state, &(lg_passage){0});
    } while (state.position.rules.variant == LG_TAKEME && state.clock < LG_FIFTY_MOVES &&
             lg_state_choices(game, &state, choices) == 1);
    return true;
}
