/*
 * The quickest win, by asking "within N plies?" for a rising N.
 *
 * Counting the men that the winner has yet to shed answers that at once in most lines, but it
 * overlooks wins by stalemate, and ruling those out can take far longer. So two ladders are climbed
 * in turn: a quick one that counts men, and an exact one.
 */
#include "solver/solve_run.h"

enum {
    FIRST_TURN_NODES = 1 << 12,
    /* With no limit set, the exact ladder is left after a turn of this size. */
    PATIENCE_NODES = 1 << 19,
};

typedef struct ladder {
    lg_goal goal;
    int plies; /* no win is quicker */
    bool is_won;
} ladder;

/* The tablebases know no lengths, so they are put aside. */
static lg_state start_on(lg_solve_run *run, const ladder *rungs)
{
    run->search->game.goal = rungs->goal;
    run->search->game.tables = NULL;
    return lg_state_of(&run->search->game, &run->position, LG_FIFTY_MOVES - rungs->plies);
}

/* Stops at a win, or before `top`. */
static void climb(lg_solve_run *run, lg_color winner, ladder *rungs, int top, uint64_t nodes)
{
    uint64_t until = lg_solve_run_nodes(run) + nodes;
    while (!rungs->is_won && rungs->plies < top && lg_solve_run_nodes(run) < until) {
        lg_task task = {start_on(run, rungs), winner, .nodes = until - lg_solve_run_nodes(run)};
        lg_edge verdict = lg_solve_run_run(run, task);
        if (!lg_edge_settles(verdict, winner))
            return;
        rungs->is_won = lg_edge_wins_for(verdict, winner);
        rungs->plies += !rungs->is_won;
    }
}

static void climb_both(lg_solve_run *run, lg_color winner, ladder *quick, ladder *exact)
{
    const lg_rules rules = run->position.rules;
    bool is_limited = run->request->time_ms || run->request->nodes;
    uint64_t patience = UINT64_MAX;
    for (uint64_t turn = FIRST_TURN_NODES; !lg_solve_run_is_over(run); turn *= 2) {
        if (rules.variant != LG_CODRUS)
            climb(run, winner, quick, LG_FIFTY_MOVES + 1, turn);
        int top = quick->is_won ? quick->plies : LG_FIFTY_MOVES + 1;
        if (quick->is_won && rules.stalemate == LG_STALEMATE_DRAW)
            exact->plies = top;
        climb(run, winner, exact, top, turn);
        if (exact->is_won || exact->plies >= top || turn >= patience)
            return;
        if (quick->is_won && !is_limited && patience == UINT64_MAX)
            patience = PATIENCE_NODES;
    }
}

bool lg_find_quickest_win(lg_solve_run *run, lg_color winner, lg_solution *solution,
                          lg_error *error)
{
    lg_solver_game game = run->search->game;
    ladder exact = {.goal = LG_GOAL_WIN_IN_TIME};
    ladder quick = {.goal = winner == LG_WHITE ? LG_GOAL_WHITE_SHEDS_IN_TIME
                                               : LG_GOAL_BLACK_SHEDS_IN_TIME};
    lg_solve_run_enter(run, LG_STAGE_SHRINKING);
    climb_both(run, winner, &quick, &exact);

    const ladder *found = exact.is_won ? &exact : &quick;
    lg_error failure = {LG_OK, ""};
    lg_proof *proof = NULL;
    if (found->is_won) {
        lg_state root = start_on(run, found);
        proof = lg_extract_win(run, &root, winner, &failure);
    }
    run->search->game = game;
    if (proof) {
        lg_proof_destroy(solution->proof);
        solution->proof = proof;
        solution->plies = found->plies;
        solution->is_quickest = exact.plies >= found->plies;
    }
    /* The ladders ignore the position's own clock, so the verifier may refuse what they find. */
    if (failure.code == LG_OK || failure.code == LG_ERROR_ILLEGAL)
        return true;
    return lg_fail_as(error, failure);
}

bool lg_find_win_within(lg_solve_run *run, lg_color winner, int plies, lg_proof **proof,
                        lg_edge *denial, lg_error *error)
{
    lg_solver_game game = run->search->game;
    lg_task task = {start_on(run, &(ladder){.goal = LG_GOAL_WIN_IN_TIME, .plies = plies}), winner,
                    .nodes = UINT64_MAX};
    *denial = lg_solve_run_run(run, task);
    bool is_won = lg_edge_wins_for(*denial, winner);
    *proof = is_won ? lg_extract_win(run, &task.root, winner, error) : NULL;
    lg_node *node;
    /* Of the defender's moves, one that lasts. */
    if (!lg_graph_find(&run->search->graph, &task.root, &(lg_edge){0}, &node) && node)
        for (int i = 0; i < node->count; i++) {
            lg_edge edge = LG_LOAD(node->edges[i]);
            denial->move = lg_edge_denies(edge, winner) ? edge.move : denial->move;
        }
    run->search->game = game;
    return !is_won || *proof;
}
