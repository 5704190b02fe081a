#include "solver/settle.h"

enum {
    FIRST_TURN_NODES = 64,
    FIRST_HOLD_NODES = 1 << 12,
};

static bool is_answered(const lg_solve_run *run, const lg_finding *finding)
{
    lg_color us = run->position.turn;
    lg_question question = run->request->question;
    return lg_edge_is_won(finding->verdict) || ((question == LG_ASK_LOSS || finding->denied[us]) &&
                                                (question == LG_ASK_WIN || finding->denied[!us]));
}

/*
 * Either side's win answers any question, and proving the true one is mostly the quickest way. Each
 * gets a share of the work that falls with the square of its proof number; a steered question has
 * just one.
 */
static lg_color next_attacker(const lg_solve_run *run, const lg_finding *finding,
                              const uint64_t spent[2])
{
    lg_color us = run->position.turn;
    lg_question question = run->request->question;
    if (finding->denied[us] || finding->denied[!us])
        return finding->denied[us] ? lg_opponent(us) : us;
    if (question != LG_ASK_VALUE && run->search->steering.count)
        return question == LG_ASK_WIN ? us : lg_opponent(us);
    int burdens[2];
    for (lg_color color = LG_WHITE; color <= LG_BLACK; color++)
        burdens[color] = 2 * finding->verdict.pn[color] + lg_pn_encode((float)spent[color]);
    return burdens[us] <= burdens[!us] ? us : lg_opponent(us);
}

/* A closed set of states can be small only with few men that move back and forth. */
static uint64_t hold_budget(const lg_solve_run *run)
{
    const lg_position *position = &run->position;
    int pieces = lg_count_men(position) - lg_count(position->by_piece[LG_PAWN]);
    return lg_solve_run_nodes(run) / (lg_solve_run_is_ending(run) ? 1 : pieces <= 4 ? 4 : 64);
}

static bool seek_holds(lg_solve_run *run, lg_finding *finding, uint64_t nodes, lg_error *error)
{
    lg_question question = run->request->question;
    for (lg_color holder = LG_WHITE; holder <= LG_BLACK; holder++) {
        bool is_asked = question != (holder == run->position.turn ? LG_ASK_WIN : LG_ASK_LOSS);
        if (!is_asked || finding->holds[holder])
            continue;
        if (!lg_find_hold(run, holder, nodes, &finding->holds[holder], error))
            return false;
        finding->denied[!holder] |= finding->holds[holder] != NULL;
    }
    return true;
}

static void take_turn(lg_solve_run *run, lg_finding *finding, uint64_t spent[2])
{
    uint64_t start = lg_solve_run_nodes(run), nodes = FIRST_TURN_NODES + start / 2;
    lg_task task = {lg_solve_run_root(run), next_attacker(run, finding, spent),
                    .nodes = nodes < LG_TURN_NODES ? nodes : LG_TURN_NODES};
    lg_solver_consult_book(run->solver, &task.root);
    finding->verdict = lg_solve_run_run(run, task);
    spent[task.attacker] += lg_solve_run_nodes(run) - start;
    for (lg_color color = LG_WHITE; color <= LG_BLACK; color++)
        finding->denied[color] |= lg_edge_denies(finding->verdict, color);

    if (!finding->denied[task.attacker] && spent[task.attacker] >= spent[!task.attacker]) {
        run->progress.attacker = task.attacker;
        run->progress.effort = lg_pn_decode(finding->verdict.pn[task.attacker]);
        run->progress.move = finding->verdict.move;
    }
}

/* The search ends its lines at the fifty-move limit, so without that rule only a hold denies. */
static bool confirm_denials(lg_solve_run *run, lg_finding *finding, lg_error *error)
{
    if (!run->search->game.basis.fifty_moves_off || lg_edge_is_won(finding->verdict))
        return true;
    if (!lg_solve_run_is_over(run) && !seek_holds(run, finding, UINT64_MAX, error))
        return false;
    for (lg_color color = LG_WHITE; color <= LG_BLACK; color++)
        finding->denied[color] = finding->holds[!color] != NULL;
    return true;
}

bool lg_settle(lg_solve_run *run, lg_finding *finding, lg_error *error)
{
    uint64_t spent[2] = {0, 0}, next_hold = FIRST_HOLD_NODES;
    *finding = (lg_finding){0};
    if (!lg_solve_run_resume(run, error))
        return false;
    for (;;) {
        take_turn(run, finding, spent);
        if (!is_answered(run, finding) && lg_solve_run_nodes(run) >= next_hold) {
            if (!seek_holds(run, finding, hold_budget(run), error))
                return false;
            next_hold = 2 * lg_solve_run_nodes(run);
        }
        if (is_answered(run, finding) || lg_solve_run_is_over(run))
            return confirm_denials(run, finding, error);
    }
}
