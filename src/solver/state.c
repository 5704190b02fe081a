#include "solver/state.h"

#include "base/random.h"
#include "rules/move_list.h"
#include "tablebase/probe.h"

static void set_key(const lg_solver_game *game, lg_state *state)
{
    unsigned twist =
        game->goal | state->stage << 2 | state->pending << 4 | game->basis.fifty_moves_off << 20;
    state->key = state->position.key ^ (twist ? lg_mix(twist) : 0);
}

lg_state lg_state_of(const lg_solver_game *game, const lg_position *position, int clock)
{
    lg_state state = {.position = *position, .clock = (uint8_t)lg_min(clock, LG_FIFTY_MOVES)};
    set_key(game, &state);
    return state;
}

/* Take Me: of the captures that agree with the choices so far, one for each way to go on. */
static int narrow_captures(const lg_state *state, lg_move *moves, int count)
{
    const lg_position *position = &state->position;
    lg_bitboard listed = 0;
    int kept = 0;
    for (int i = 0; i < count; i++) {
        lg_square victim = lg_move_victim(position, moves[i]), from = lg_move_from(moves[i]);
        if (state->stage != LG_CHOOSING_MOVE && victim != lg_move_victim(position, state->pending))
            continue;
        if (state->stage == LG_CHOOSING_PROMOTION && from != lg_move_from(state->pending))
            continue;
        int way = state->stage == LG_CHOOSING_MOVE       ? victim
                  : state->stage == LG_CHOOSING_CAPTURER ? from
                                                         : lg_move_kind(moves[i]);
        if (!lg_has(listed, way))
            moves[kept++] = moves[i];
        listed |= lg_bit(way);
    }
    return kept;
}

static bool is_shared_choice(const lg_position *position, lg_move move)
{
    return position->rules.variant == LG_TAKEME && lg_is_capture(position, move);
}

int lg_state_choices(const lg_solver_game *game, const lg_state *state, lg_move *choices)
{
    int count = game->movegen->moves(&state->position, choices);
    if (count && LG_UNLIKELY(is_shared_choice(&state->position, choices[0])))
        return narrow_captures(state, choices, count);
    return count;
}

bool lg_state_offers(const lg_solver_game *game, const lg_state *state, lg_move choice)
{
    lg_move_list choices;
    choices.count = lg_state_choices(game, state, choices.moves);
    return lg_move_list_has(&choices, choice);
}

void lg_state_step(const lg_solver_game *game, const lg_state *state, lg_move choice,
                   lg_state *next, lg_passage *passage)
{
    if (LG_UNLIKELY(is_shared_choice(&state->position, choice)) &&
        state->stage != LG_CHOOSING_PROMOTION) {
        *next = *state;
        next->stage++;
        next->pending = choice;
    } else {
        game->movegen->play(&state->position, choice, &next->position);
        bool reset = next->position.halfmove_clock == 0 && game->goal == LG_GOAL_WIN;
        next->clock = reset ? 0 : state->clock + 1;
        next->stage = LG_CHOOSING_MOVE;
        next->pending = LG_NO_MOVE;
        passage->plies += !passage->reset;
        passage->reset |= reset;
    }
    set_key(game, next);
}

int lg_state_advance(const lg_solver_game *game, const lg_state *state, lg_move choice,
                     lg_state *next, lg_passage *passage, lg_move *choices)
{
    *passage = (lg_passage){0};
    lg_state_step(game, state, choice, next, passage);
    int count = lg_state_choices(game, next, choices);
    while (count == 1 && next->clock < LG_FIFTY_MOVES) {
        lg_state before = *next;
        lg_state_step(game, &before, choices[0], next, passage);
        count = lg_state_choices(game, next, choices);
    }
    /* A capture is due, so the clock no longer matters, and more lines transpose without it. */
    if (count && next->clock < LG_FIFTY_MOVES && game->goal == LG_GOAL_WIN &&
        lg_is_capture(&next->position, choices[0]))
        next->clock = 0;
    return count;
}

static bool table_result(const lg_solver_game *game, const lg_state *state, lg_edge *result)
{
    lg_ending ending = {.wdl = lg_tables_wdl(game->tables, &state->position, LG_TABLES_MAX_MEN)};
    lg_value value = lg_value_of_wdl(ending.wdl);
    if (value == LG_UNKNOWN)
        return false;
    /* Without the distance, a win is known to hold only for the clock as it stands. */
    int reach = LG_FIFTY_MOVES;
    if (game->basis.fifty_moves_off) {
        value = lg_ending_unclocked(ending).value;
        reach = 1; /* as the search's own clock ends a line before the tablebases are asked */
    } else if (value != LG_DRAW && state->position.halfmove_clock != 0) {
        lg_position position = state->position;
        position.halfmove_clock = state->clock;
        if (!lg_tables_probe(game->tables, &position, &ending, NULL, NULL))
            return false;
        value = ending.value;
        reach = lg_max(ending.dtz, -ending.dtz);
    }
    *result = lg_edge_of_value(value, state->position.turn, reach);
    return true;
}

static bool is_too_late(lg_goal goal, const lg_state *state)
{
    if (goal < LG_GOAL_WHITE_SHEDS_IN_TIME)
        return false;
    lg_color hurried = goal == LG_GOAL_WHITE_SHEDS_IN_TIME ? LG_WHITE : LG_BLACK;
    int plies = 2 * lg_count(state->position.by_color[hurried]) - (state->position.turn != hurried);
    return state->clock + plies > LG_FIFTY_MOVES;
}

bool lg_state_result(const lg_solver_game *game, const lg_state *state, int choice_count,
                     lg_edge *result)
{
    const lg_position *position = &state->position;
    if (choice_count == 0) {
        *result = lg_edge_of_value(lg_value_without_moves(position), position->turn, 0);
        return true;
    }
    if (state->clock >= LG_FIFTY_MOVES || is_too_late(game->goal, state) ||
        (lg_may_be_dead(position) && lg_is_dead(position))) {
        *result = lg_edge_drawn();
        return true;
    }
    /* Clearing the lowest men is quicker than a count where POPCNT may not be assumed. */
    lg_bitboard further_men = lg_occupied(position);
    for (int i = 0; i < LG_PROOF_TABLE_MEN; i++)
        further_men &= further_men - 1;
    further_men &= further_men - game->basis.five_men;
    return !further_men && game->tables && table_result(game, state, result);
}
