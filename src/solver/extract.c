/*
 * From wins in the graph to a verified proof.
 *
 * The graph may have forgotten a win, and proving it again must not lean on a win further up the
 * line. So below each win the clock is set as high as its reach allows: what is found there then
 * has less reach. A position may so be met again with a quicker win, or come with a borrowed proof,
 * and it keeps the move with the least reach, or else the strategy could go round in a circle.
 */
#include "proof/store.h"
#include "solver/keymap.h"
#include "solver/solve_run.h"
#include "solver/write.h"

#include <largesse/fen.h>

enum { STATES_BETWEEN_LOOKS = 4096 };

typedef struct extraction {
    lg_solve_run *run;
    const lg_solver_game *game;
    lg_solver_game
        judge; /* the same, but that it counts no men: a win by stalemate needs no time */
    lg_color winner;
    lg_proof *proof;
    lg_keymap reaches;  /* of the choices within a Take Me capture that have been written */
    lg_keymap borrowed; /* the states whose proofs have been copied in */
    uint64_t attacks;
    LG_ARRAY(lg_move) choices; /* a stack, as lines run too deep for a list in every frame */
    lg_error *error;
} extraction;

static bool fail_at(const extraction *self, const lg_state *state)
{
    char fen[LG_FEN_SIZE];
    if (lg_solve_run_is_over(self->run))
        return lg_fail_cancelled(self->error);
    return lg_fail(self->error, LG_ERROR_ILLEGAL, "the search's win does not hold at %s",
                   lg_position_to_fen(&state->position, fen));
}

static bool write_win(extraction *self, const lg_state *state, int *reach);

/* Raises `reach` to that of the win after a choice. */
static bool follow(extraction *self, const lg_state *state, lg_move choice, int *reach)
{
    lg_state next;
    lg_passage passage = {0};
    int next_reach = 0;
    lg_state_step(self->game, state, choice, &next, &passage);
    if (!write_win(self, &next, &next_reach))
        return false;
    *reach = lg_max(*reach, passage.plies + (passage.reset ? 0 : next_reach));
    return true;
}

/* The entry of the proof that has a whole move for the state, or NULL. */
static lg_proof_entry *entry_of(const extraction *self, const lg_state *state)
{
    lg_proof_entry *entry = state->stage == LG_CHOOSING_MOVE
                                ? lg_proof_find(self->proof, &state->position, LG_CHOICE_MOVE)
                                : NULL;
    return entry && entry->move != LG_TABLE_MOVE ? entry : NULL;
}

/* Whether the proof has a move for the state that reaches at most `most`, which `reach` gets. */
static bool is_written(const extraction *self, const lg_state *state, int most, int *reach)
{
    const lg_proof_entry *entry = entry_of(self, state);
    int written = entry ? entry->quiet_run + 1 : (int)lg_keymap_get(&self->reaches, state->key);
    if (written == LG_KEYMAP_ABSENT || written > most)
        return false;
    *reach = written;
    return true;
}

static bool write_choice(extraction *self, const lg_state *state, lg_move choice, int reach)
{
    if (!lg_write_choice(self->proof, state, choice, self->error))
        return false;
    if (state->stage != LG_CHOOSING_MOVE)
        return lg_keymap_set(&self->reaches, state->key, reach, self->error);
    entry_of(self, state)->quiet_run = (uint8_t)(reach - 1);
    return true;
}

static bool write_borrowed(extraction *self, const lg_state *state, lg_edge win, int *reach)
{
    *reach = lg_edge_reach(win);
    return lg_keymap_get(&self->borrowed, state->key) != LG_KEYMAP_ABSENT ||
           (lg_solver_copy_borrowed(self->run->solver, state, self->proof, &self->run->overdue,
                                    self->error) &&
            lg_keymap_set(&self->borrowed, state->key, true, self->error));
}

static bool write_attack(extraction *self, const lg_state *state, int *reach)
{
    if (is_written(self, state, LG_FIFTY_MOVES - state->clock, reach))
        return true;
    if (self->attacks++ % STATES_BETWEEN_LOOKS == 0 && lg_solve_run_is_over(self->run))
        return fail_at(self, state);
    lg_edge win = lg_solve_run_recall(self->run, state, self->winner);
    if (lg_edge_wins_for(win, self->winner) && win.move == LG_BORROWED_WIN)
        return write_borrowed(self, state, win, reach);
    if (!lg_edge_wins_for(win, self->winner) || !lg_state_offers(self->game, state, win.move))
        return fail_at(self, state);

    lg_state pressed = *state;
    pressed.clock = (uint8_t)(LG_FIFTY_MOVES - lg_edge_reach(win));
    *reach = 0;
    return follow(self, &pressed, win.move, reach) &&
           (is_written(self, state, *reach, reach) || write_choice(self, state, win.move, *reach));
}

static bool is_borrowed(const extraction *self, const lg_state *state, lg_edge *win)
{
    lg_node *node;
    const lg_solver *solver = self->run->solver;
    return (solver->book || solver->lemmas.count) &&
           lg_graph_find(&solver->search.graph, state, win, &node) && win->move == LG_BORROWED_WIN;
}

static bool write_win(extraction *self, const lg_state *state, int *reach)
{
    if (!LG_ARRAY_ROOM(&self->choices, LG_MAX_MOVES, self->error))
        return false;
    size_t first = self->choices.count;
    int count = lg_state_choices(self->game, state, &self->choices.items[first]);
    lg_edge win;
    if (lg_state_result(&self->judge, state, count, &win)) {
        *reach = lg_edge_reach(win);
        return lg_edge_wins_for(win, self->winner) || fail_at(self, state);
    }
    if (count > 1 && is_borrowed(self, state, &win))
        return write_borrowed(self, state, win, reach);
    bool is_winners = lg_state_chooser(state) == self->winner;
    if (count > 1 && is_winners)
        return write_attack(self, state, reach);

    self->choices.count += count;
    bool ok = true;
    for (int i = 0; i < count && ok; i++)
        ok = follow(self, state, self->choices.items[first + i], reach);
    self->choices.count = first;
    return ok && (!is_winners || state->position.rules.variant != LG_TAKEME ||
                  lg_write_choice(self->proof, state, self->choices.items[first], self->error));
}

lg_proof *lg_extract_win(lg_solve_run *run, const lg_state *root, lg_color winner, lg_error *error)
{
    extraction self = {.run = run,
                       .game = &run->search->game,
                       .winner = winner,
                       .proof = lg_solve_run_proof(run, LG_CLAIM_WIN, winner, error),
                       .error = error};
    self.judge = *self.game;
    if (self.judge.goal != LG_GOAL_WIN)
        self.judge.goal = LG_GOAL_WIN_IN_TIME;
    int reach = 0;
    lg_solve_run_enter(run, LG_STAGE_VERIFYING);
    run->solver->writing = self.proof;
    bool ok = self.proof && write_win(&self, root, &reach);
    lg_solve_run_end_writing(run);
    lg_keymap_clear(&self.reaches);
    lg_keymap_clear(&self.borrowed);
    free(self.choices.items);
    if (ok && lg_proof_finish(self.proof, self.game->tables, &run->overdue, error))
        return self.proof;
    lg_proof_destroy(self.proof);
    return NULL;
}
