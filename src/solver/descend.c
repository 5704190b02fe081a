/* The walk to the most proving leaf, and the verdicts that it carries back. */
#include "solver/searcher.h"

#include <limits.h>

enum {
    /* An attack is left once its cost is this far above the next best's. */
    ATTACK_MARGIN = LG_COST_OCTAVE / 4,
    /* A defence is reconsidered after so many nodes, and such a part of the work done on it. */
    DEFENCE_NODES = 100,
    DEFENCE_PART = 4,
    /* A defender's win that costs more than this is as good as none. */
    REMOTE_COST = 9 * LG_COST_OCTAVE,
    /* How much less pressing a defence looks for each thread that is at it already. */
    CROWDING = 2 * LG_COST_OCTAVE,
};

/* The chooser's cost is its cheapest choice's; the other side must answer every choice. */
static lg_edge combine(const lg_node *node, lg_color chooser)
{
    lg_color other = lg_opponent(chooser);
    lg_edge best = {.cost = {LG_COST_NEVER, LG_COST_NEVER}};
    float sums[2] = {0, 0}; /* the other side's costs: where it has yet to win, and where it has */
    int most = 0, reach = 0;
    for (int i = 0; i < node->count; i++) {
        lg_edge edge = LG_LOAD(node->edges[i]);
        bool won = lg_edge_is_won(edge);
        if (LG_UNLIKELY(won && !lg_edge_denies(edge, chooser))) {
            edge.cost[chooser] = lg_cost_of(lg_cost_number(edge.cost[chooser]) + 1);
            return edge;
        }
        float cost = lg_cost_number(edge.cost[other]);
        sums[0] += won ? 0 : cost;
        sums[1] += won ? cost : 0;
        most = lg_max(most, edge.cost[other]);
        reach = lg_max(reach, won ? lg_edge_reach(edge) : 0);
        best.cost[chooser] = (lg_cost)lg_min(best.cost[chooser], edge.cost[chooser]);
    }
    if (sums[0] == 0)
        return lg_edge_won(other, lg_cost_of(sums[1] + 1), reach);
    best.cost[other] = most == LG_COST_NEVER ? LG_COST_NEVER : lg_cost_of(sums[0]);
    return best;
}

/* The edge to work on, and how far its cost may rise before the node should think again. */
typedef struct selection {
    int index;
    int threshold;
} selection;

static selection select_attack(const lg_node *node, lg_color attacker, int threshold)
{
    int best = INT_MAX, second = INT_MAX / 2, index = 0;
    for (int i = 0; i < node->count; i++) {
        lg_edge edge = LG_LOAD(node->edges[i]);
        int cost = lg_edge_settles(edge, attacker) ? INT_MAX / 2 : edge.cost[attacker];
        second = lg_min(second, lg_max(best, cost));
        index = cost < best ? i : index;
        best = lg_min(best, cost);
    }
    return (selection){index, lg_min(threshold, second + ATTACK_MARGIN)};
}

/*
 * The defence that most looks like a refutation (hard to beat, and easy to win with) for the work
 * that it has had. Leaving the easy ones to the end would be thrifty if the guesses were right. But
 * one that only looks easy is the usual way for an attack to fail, and it pays to find that early.
 */
static selection select_defence(const lg_node *node, lg_color attacker, int cost, int threshold)
{
    int best = INT_MIN, index = 0, own_cost = 0;
    for (int i = 0; i < node->count; i++) {
        lg_edge edge = LG_LOAD(node->edges[i]);
        int danger = edge.cost[attacker] - 2 * lg_min(edge.cost[!attacker], REMOTE_COST) -
                     edge.note * (LG_COST_OCTAVE / 2) - edge.busy * CROWDING;
        danger = lg_edge_is_won(edge) ? INT_MIN : danger;
        index = danger > best ? i : index;
        own_cost = danger > best ? edge.cost[attacker] : own_cost;
        best = lg_max(best, danger);
    }
    if (threshold > LG_COST_MOST)
        return (selection){index, threshold};
    float slack = lg_cost_number(threshold) - lg_cost_number(cost);
    return (selection){index, lg_cost_of(lg_cost_number(own_cost) + slack)};
}

/* Changes an edge's count of threads and, unless it knows better, its verdict. */
static void update_edge(const lg_searcher *self, _Atomic lg_edge *place, const lg_edge *verdict,
                        int arrivals)
{
    lg_edge old = LG_LOAD(*place), new;
    do {
        new = verdict && !lg_edge_settles(old, self->attacker) ? *verdict : old;
        new.busy = (uint8_t)(old.busy + arrivals);
    } while (self->has_company && !atomic_compare_exchange_weak(place, &old, new));
    if (!self->has_company)
        LG_STORE(*place, new);
}

static void visit(lg_searcher *self, const lg_state *state, _Atomic lg_edge *place, int threshold,
                  uint64_t until)
{
    lg_edge edge = LG_LOAD(*place), verdict;
    if (lg_edge_settles(edge, self->attacker))
        return; /* another thread has just got there first */
    lg_state child;
    lg_passage passage;
    lg_state_advance(&self->search->referee, state, edge.move, &child, &passage, self->replies);

    /* A defence is reconsidered once the work on it has grown by a part. */
    if (lg_state_chooser(state) != self->attacker) {
        uint64_t turn =
            self->nodes + DEFENCE_NODES + (uint64_t)(lg_work_at_level(edge.note) / DEFENCE_PART);
        until = turn < until ? turn : until;
    }
    if (self->has_company)
        update_edge(self, place, NULL, 1);
    threshold = lg_max(threshold, edge.cost[self->attacker] + 1);
    bool judged = lg_searcher_descend(self, &child, threshold, until, &verdict);
    if (judged)
        verdict = lg_edge_through(verdict, passage, edge.move);
    update_edge(self, place, judged ? &verdict : NULL, -self->has_company);
}

static void record(lg_searcher *self, lg_node *node, lg_edge *verdict, uint64_t nodes)
{
    float work = LG_LOAD(node->work) + (float)nodes;
    LG_STORE(node->work, work);
    if (lg_edge_is_won(*verdict)) {
        verdict->busy = (uint8_t)lg_work_level(work);
        lg_graph_add_win(&self->search->graph, &self->cursor, node->key, *verdict, false);
    } else {
        verdict->note = (uint8_t)lg_work_level(work);
    }
    LG_STORE(node->verdict, *verdict);
}

bool lg_searcher_descend(lg_searcher *self, const lg_state *state, int threshold, uint64_t until,
                         lg_edge *verdict)
{
    lg_color attacker = self->attacker, chooser = lg_state_chooser(state);
    uint64_t start = self->nodes;
    lg_node *node;
    if (lg_graph_find(&self->search->graph, state, verdict, &node))
        return true;
    if (!node && !(node = lg_searcher_expand(self, state)))
        return false;
    if (LG_UNLIKELY(atomic_load_explicit(&node->is_unchecked, memory_order_acquire)))
        lg_search_check_moves(self->search, state, node);

    for (;;) {
        *verdict = combine(node, chooser);
        if (lg_edge_settles(*verdict, attacker))
            break;
        bool may_steer = self->search->steering_count && chooser == attacker;
        int steered = may_steer ? lg_steered_edge(self->search, state, node) : -1;
        if (steered >= 0) {
            lg_edge edge = LG_LOAD(node->edges[steered]);
            verdict->cost[attacker] = (lg_cost)lg_min(edge.cost[attacker], LG_COST_MOST);
        }
        int cost = verdict->cost[attacker];
        if (cost >= threshold || self->nodes >= until || self->cursor.is_full)
            break;
        selection next = steered >= 0          ? (selection){steered, threshold}
                         : chooser == attacker ? select_attack(node, attacker, threshold)
                                               : select_defence(node, attacker, cost, threshold);
        visit(self, state, &node->edges[next.index], next.threshold, until);
    }
    record(self, node, verdict, self->nodes - start);
    return true;
}
