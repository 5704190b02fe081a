#include "solver/settle.h"

#include "base/clock.h"
#include "solver/checkpoint.h"

enum {
    FIRST_TURN_NODES = 64,
    MOST_TURN_NODES = 1 << 22,
    FIRST_HOLD_NODES = 1 << 12,
    CHECKPOINT_EVERY_MS = 120000,
};

static bool is_answered(const lg_inquiry *inquiry, const lg_finding *finding)
{
    lg_color us = inquiry->position.turn;
    lg_question question = inquiry->request->question;
    return lg_edge_is_won(finding->verdict) || ((question == LG_ASK_LOSS || finding->denied[us]) &&
                                                (question == LG_ASK_WIN || finding->denied[!us]));
}

/*
 * Either side's win answers any question, and proving the true one is mostly the quickest way. Each
 * gets a share of the work that falls with the square of its cost; a steered question has just one.
 */
static lg_color next_attacker(const lg_inquiry *inquiry, const lg_finding *finding,
                              const uint64_t spent[2])
{
    lg_color us = inquiry->position.turn;
    lg_question question = inquiry->request->question;
    if (finding->denied[us] || finding->denied[!us])
        return finding->denied[us] ? lg_opponent(us) : us;
    if (question != LG_ASK_VALUE && inquiry->request->steering_count)
        return question == LG_ASK_WIN ? us : lg_opponent(us);
    int burdens[2];
    for (lg_color color = LG_WHITE; color <= LG_BLACK; color++)
        burdens[color] = 2 * finding->verdict.cost[color] + lg_cost_of((float)spent[color]);
    return burdens[us] <= burdens[!us] ? us : lg_opponent(us);
}

/* A closed set of states can be small only with few men that move back and forth. */
static uint64_t hold_budget(const lg_inquiry *inquiry)
{
    const lg_position *position = &inquiry->position;
    int men = lg_count_men(position);
    int pieces = men - lg_count(position->by_piece[LG_PAWN]);
    return lg_inquiry_nodes(inquiry) / (men <= 4 ? 1 : pieces <= 4 ? 4 : 64);
}

static bool seek_holds(lg_inquiry *inquiry, lg_finding *finding, uint64_t nodes, lg_error *error)
{
    lg_question question = inquiry->request->question;
    for (lg_color holder = LG_WHITE; holder <= LG_BLACK; holder++) {
        bool is_asked = question != (holder == inquiry->position.turn ? LG_ASK_WIN : LG_ASK_LOSS);
        if (!is_asked || finding->holds[holder])
            continue;
        if (!lg_find_hold(inquiry, holder, nodes, &finding->holds[holder], error))
            return false;
        finding->denied[!holder] |= finding->holds[holder] != NULL;
    }
    return true;
}

static void take_turn(lg_inquiry *inquiry, lg_finding *finding, uint64_t spent[2])
{
    uint64_t start = lg_inquiry_nodes(inquiry), nodes = FIRST_TURN_NODES + start / 2;
    lg_task task = {lg_inquiry_root(inquiry), next_attacker(inquiry, finding, spent),
                    .nodes = nodes < MOST_TURN_NODES ? nodes : MOST_TURN_NODES};
    finding->verdict = lg_inquiry_run(inquiry, task);
    spent[task.attacker] += lg_inquiry_nodes(inquiry) - start;
    for (lg_color color = LG_WHITE; color <= LG_BLACK; color++)
        finding->denied[color] |= lg_edge_denies(finding->verdict, color);

    if (!finding->denied[task.attacker] && spent[task.attacker] >= spent[!task.attacker]) {
        inquiry->progress.attacker = task.attacker;
        inquiry->progress.effort = lg_cost_number(finding->verdict.cost[task.attacker]);
        inquiry->progress.move = finding->verdict.move;
    }
}

bool lg_settle(lg_inquiry *inquiry, lg_finding *finding, lg_error *error)
{
    const char *checkpoint = inquiry->request->checkpoint;
    uint64_t spent[2] = {0, 0}, next_hold = FIRST_HOLD_NODES;
    int64_t saved_ms = lg_now_ms();
    *finding = (lg_finding){0};
    lg_solver_borrow_from_book(inquiry->solver, &inquiry->position);
    if (checkpoint && !lg_checkpoint_load(inquiry->solver, checkpoint, error))
        return false;
    for (;;) {
        take_turn(inquiry, finding, spent);
        if (!is_answered(inquiry, finding) && lg_inquiry_nodes(inquiry) >= next_hold) {
            if (!seek_holds(inquiry, finding, hold_budget(inquiry), error))
                return false;
            next_hold = 2 * lg_inquiry_nodes(inquiry);
        }
        if (is_answered(inquiry, finding) || lg_inquiry_is_over(inquiry))
            return true;
        if (checkpoint && lg_now_ms() - saved_ms >= CHECKPOINT_EVERY_MS) {
            lg_checkpoint_keep(inquiry->solver, checkpoint, NULL); /* the next try may succeed */
            saved_ms = lg_now_ms();
        }
    }
}
