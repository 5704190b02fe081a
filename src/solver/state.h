/*
 * The game as the solver plays it. A state is a position with its clock, so no line can come back
 * to a state: the graph has no cycles, and what is learned of a state holds on every path to it.
 * So there is no graph-history interaction (GHI) problem.
 * Repetition needs no thought, since a side that can win can win without repeating.
 *
 * A capture in Take Me is up to three choices (victim, capturer, promotion), with a state for each.
 */
#pragma once

#include "proof/strategy.h"
#include "rules/movegen.h"
#include "rules/outcome.h"
#include "solver/edge.h"

#include <largesse/tables.h>

typedef enum lg_goal {
    LG_GOAL_WIN,
    /* No move resets the clock, which so counts down the plies that are left. */
    LG_GOAL_WIN_IN_TIME,
    /* The same, giving up where the hurried side has too many men to shed in those plies. */
    LG_GOAL_WHITE_SHEDS_IN_TIME,
    LG_GOAL_BLACK_SHEDS_IN_TIME,
} lg_goal;

typedef struct lg_solver_game {
    const lg_movegen *movegen;
    lg_tables *tables; /* may be NULL */
    lg_goal goal;
    /* With no fifty-move rule the clock is still the search's horizon, but not the tablebases'. */
    lg_basis basis;
} lg_solver_game;

typedef enum lg_stage { LG_CHOOSING_MOVE, LG_CHOOSING_CAPTURER, LG_CHOOSING_PROMOTION } lg_stage;

typedef struct lg_state {
    lg_position position;
    uint64_t key;    /* of all but the clock */
    lg_move pending; /* past LG_CHOOSING_MOVE, a capture that agrees with the choices so far */
    uint8_t stage;
    uint8_t clock;
} lg_state;

/* How a state was reached from the one in which a choice was made. */
typedef struct lg_passage {
    uint8_t plies; /* as far as the first that reset the clock */
    bool reset;
} lg_passage;

lg_state lg_state_of(const lg_solver_game *game, const lg_position *position, int clock);

LG_INLINE lg_color lg_state_chooser(const lg_state *state)
{
    return (lg_color)(state->position.turn ^ (state->stage == LG_CHOOSING_CAPTURER));
}

/* Lists the choices, each named by a legal move. */
int lg_state_choices(const lg_solver_game *game, const lg_state *state, lg_move *choices);

/* Whether it is one of the state's choices, which a move from a checkpoint may not be. */
bool lg_state_offers(const lg_solver_game *game, const lg_state *state, lg_move choice);

/* Makes one choice, and adds it to `passage`. */
void lg_state_step(const lg_solver_game *game, const lg_state *state, lg_move choice,
                   lg_state *next, lg_passage *passage);

/*
 * Makes one choice and every forced one after it, so that the search never stores a state with a
 * single choice. Returns the number of choices at `next`, and fills `choices` with them.
 */
int lg_state_advance(const lg_solver_game *game, const lg_state *state, lg_move choice,
                     lg_state *next, lg_passage *passage, lg_move *choices);

/* Whether the rules or the tablebases give the result of a state that has `choice_count` choices.
 */
bool lg_state_result(const lg_solver_game *game, const lg_state *state, int choice_count,
                     lg_edge *result);

/* The verdict on a state, as it looks from the other end of `passage`. */
LG_INLINE lg_edge lg_edge_through(lg_edge verdict, lg_passage passage, lg_move choice)
{
    if (lg_edge_is_won(verdict))
        verdict.note = (uint8_t)((passage.reset ? LG_EDGE_WON : verdict.note) + passage.plies);
    verdict.move = choice;
    return verdict;
}
