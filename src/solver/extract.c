/*
 * From wins in the graph to a verified proof.
 *
 * The graph may have forgotten a win, and proving it again must not lean on a win further up the
 * line. So below each win the clock is set as high as its reach allows: what is found there then
 * has less reach, and the strategy cannot go round in a circle.
 */
#include "solver/inquiry.h"
#include "solver/keymap.h"
#include "solver/write.h"

#include <largesse/fen.h>

enum { STATES_BETWEEN_LOOKS = 4096 };

typedef struct extraction {
    lg_inquiry *inquiry;
    const lg_referee *referee;
    lg_referee judge; /* the same, but that it counts no men: a win by stalemate needs no time */
    lg_color winner;
    lg_proof *proof;
    lg_keymap reaches;         /* of the winner's states that have been written */
    LG_ARRAY(lg_move) choices; /* a stack, as lines run too deep for a list in every frame */
    lg_error *error;
} extraction;

static bool fail_at(const extraction *self, const lg_state *state)
{
    char fen[LG_FEN_SIZE];
    if (lg_cancelled(&self->inquiry->request->cancel))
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
    lg_state_step(self->referee, state, choice, &next, &passage);
    if (!write_win(self, &next, &next_reach))
        return false;
    *reach = lg_max(*reach, passage.plies + (passage.reset ? 0 : next_reach));
    return true;
}

static bool write_attack(extraction *self, const lg_state *state, int *reach)
{
    *reach = (int)lg_keymap_get(&self->reaches, state->key);
    if (*reach != LG_KEYMAP_ABSENT && state->clock + *reach <= LG_FIFTY_MOVES)
        return true;
    if (self->reaches.count % STATES_BETWEEN_LOOKS == 0 && lg_inquiry_is_over(self->inquiry))
        return fail_at(self, state);
    lg_edge win = lg_inquiry_recall(self->inquiry, state, self->winner);
    if (!lg_edge_wins_for(win, self->winner) || !lg_is_legal(&state->position, win.move))
        return fail_at(self, state);

    lg_state pressed = *state;
    pressed.clock = (uint8_t)(LG_FIFTY_MOVES - lg_edge_reach(win));
    *reach = 0;
    return follow(self, &pressed, win.move, reach) &&
           lg_write_choice(self->proof, state, win.move, self->error) &&
           lg_keymap_set(&self->reaches, state->key, *reach, self->error);
}

static bool is_borrowed(const extraction *self, const lg_state *state, lg_edge *win)
{
    lg_node *node;
    const lg_solver *solver = self->inquiry->solver;
    return (solver->book || solver->lemmas.count) &&
           lg_graph_find(&solver->search.graph, state, win, &node) && win->move == LG_BORROWED_WIN;
}

static bool write_borrowed(extraction *self, const lg_state *state, int reach)
{
    return lg_keymap_get(&self->reaches, state->key) != LG_KEYMAP_ABSENT ||
           (lg_solver_copy_borrowed(self->inquiry->solver, state, self->proof,
                                    &self->inquiry->request->cancel, self->error) &&
            lg_keymap_set(&self->reaches, state->key, reach, self->error));
}

static bool write_win(extraction *self, const lg_state *state, int *reach)
{
    if (!LG_ARRAY_ROOM(&self->choices, LG_MAX_MOVES, self->error))
        return false;
    size_t first = self->choices.count;
    int count = lg_state_choices(self->referee, state, &self->choices.items[first]);
    lg_edge win;
    if (lg_state_result(&self->judge, state, count, &win)) {
        *reach = lg_edge_reach(win);
        return lg_edge_wins_for(win, self->winner) || fail_at(self, state);
    }
    if (count > 1 && is_borrowed(self, state, &win))
        return write_borrowed(self, state, *reach = lg_edge_reach(win));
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

lg_proof *lg_extract_win(lg_inquiry *inquiry, const lg_state *root, lg_color winner,
                         lg_error *error)
{
    extraction self = {.inquiry = inquiry,
                       .referee = &inquiry->search->referee,
                       .winner = winner,
                       .proof = lg_proof_create(&inquiry->position, LG_CLAIM_WIN, winner, error),
                       .error = error};
    self.judge = *self.referee;
    if (self.judge.goal != LG_GOAL_WIN)
        self.judge.goal = LG_GOAL_WIN_IN_TIME;
    int reach = 0;
    inquiry->progress.stage = LG_STAGE_VERIFYING;
    inquiry->is_finishing = true;
    bool ok = self.proof && write_win(&self, root, &reach);
    inquiry->is_finishing = false;
    free(self.reaches.slots);
    free(self.choices.items);
    if (ok && lg_proof_finish(self.proof, self.referee->tables, &inquiry->request->cancel, error))
        return self.proof;
    lg_proof_destroy(self.proof);
    return NULL;
}
