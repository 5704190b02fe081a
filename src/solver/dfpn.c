/*
 * Depth-first proof-number search (df-pn): the walk to the most proving leaf, under thresholds, and
 * the numbers that it backs up. One side's proof number stands in for the other's disproof number.
 */
#include "solver/searcher.h"

#include <limits.h>

enum {
    /* The 1+epsilon trick: an attack is left once its number is this far above the next best's. */
    ATTACK_MARGIN = LG_PN_OCTAVE / 4,
    /* The margin grows with each level of work, since a large search is dear to come back to. */
    MARGIN_PER_LEVEL = LG_PN_OCTAVE / 200,
    /* A second choice within an octave of the best lowers a number, by this much at most. */
    SECOND_CHANCE = LG_PN_OCTAVE / 10,
    KILLER_BONUS = LG_PN_OCTAVE / 6,
    /* How far above the threshold a move is put when it repeats a position. */
    REPETITION_MARGIN = LG_PN_OCTAVE,
    /* A defence is reconsidered after so many nodes, and such a part of the work done on it. */
    DEFENCE_NODES = 60,
    DEFENCE_PART = 2,
    /* A defender's win whose proof number is above this is as good as none. */
    REMOTE_PN = 10 * LG_PN_OCTAVE,
    /* Virtual loss: how much less pressing a defence looks for each thread that is at it already.
     */
    CROWDING = 2 * LG_PN_OCTAVE,
};

/*
 * Backing up: the chooser's number is the least of its choices', and the other side's their sum.
 * The numbers are guesses, so two good choices are better than one.
 */
static lg_edge combine(const lg_node *node, lg_color chooser)
{
    lg_color other = lg_opponent(chooser);
    lg_edge best = {0};
    float sums[2] = {0, 0}; /* the other side's: where it has yet to win, and where it has */
    int most = 0, reach = 0, least = LG_PN_INFINITE, second = LG_PN_INFINITE;
    for (int i = 0; i < node->count; i++) {
        lg_edge edge = LG_LOAD(node->edges[i]);
        bool won = lg_edge_is_won(edge);
        if (LG_UNLIKELY(won && !lg_edge_denies(edge, chooser))) {
            edge.pn[chooser] = lg_pn_encode(lg_pn_decode(edge.pn[chooser]) + 1);
            return edge;
        }
        float pn = lg_pn_decode(edge.pn[other]);
        sums[0] += won ? 0 : pn;
        sums[1] += won ? pn : 0;
        most = lg_max(most, edge.pn[other]);
        reach = lg_max(reach, won ? lg_edge_reach(edge) : 0);
        second = lg_min(second, lg_max(least, edge.pn[chooser]));
        least = lg_min(least, edge.pn[chooser]);
    }
    if (sums[0] == 0)
        return lg_edge_won(other, lg_pn_encode(sums[1] + 1), reach);
    int closeness = second == LG_PN_INFINITE ? 0 : lg_max(LG_PN_OCTAVE - (second - least), 0);
    best.pn[chooser] = (lg_pn)lg_max(least - closeness * SECOND_CHANCE / LG_PN_OCTAVE, 0);
    best.pn[other] = most == LG_PN_INFINITE ? LG_PN_INFINITE : lg_pn_encode(sums[0]);
    return best;
}

/* The edge to work on, and how far its proof number may rise before the node should think again. */
typedef struct selection {
    int index;
    int threshold;
} selection;

/* An OR node: the least proof number, counting the killer's bonus, which `pn` then gets too. */
LG_INLINE selection select_attack(const lg_node *node, lg_color attacker, lg_move killer, lg_pn *pn,
                                  int threshold)
{
    int best = INT_MAX, second = INT_MAX / 2, index = 0;
    for (int i = 0; i < node->count; i++) {
        lg_edge edge = LG_LOAD(node->edges[i]);
        int cost = lg_edge_settles(edge, attacker)
                       ? INT_MAX / 2
                       : edge.pn[attacker] - (edge.move == killer) * KILLER_BONUS;
        second = lg_min(second, lg_max(best, cost));
        index = cost < best ? i : index;
        best = lg_min(best, cost);
    }
    lg_edge chosen = LG_LOAD(node->edges[index]);
    int bonus = (chosen.move == killer) * KILLER_BONUS;
    *pn = (lg_pn)lg_max(*pn - bonus, 0);
    int margin = ATTACK_MARGIN + chosen.note * MARGIN_PER_LEVEL;
    int rise = lg_min(second + margin - best, LG_PN_INFINITE);
    rise = threshold > LG_PN_MAX ? rise : lg_min(rise, threshold - *pn);
    return (selection){index, lg_min(lg_min(best, LG_PN_MAX) + bonus + rise, LG_PN_INFINITE)};
}

/*
 * An AND node: the defence that most looks like a refutation (hard to beat, and easy to win with)
 * for the work that it has had. Leaving the easy ones to the end would be thrifty if the guesses
 * were right. But one that only looks easy is the usual way for an attack to fail, and it pays to
 * find that early.
 */
LG_INLINE selection select_defence(const lg_node *node, lg_color attacker, int pn, int threshold)
{
    int best = INT_MIN, index = 0, own_pn = 0;
    for (int i = 0; i < node->count; i++) {
        lg_edge edge = LG_LOAD(node->edges[i]);
        int danger = edge.pn[attacker] - lg_min(edge.pn[!attacker], REMOTE_PN) * 5 / 2 -
                     edge.note * (LG_PN_OCTAVE * 2 / 5) - edge.busy * CROWDING;
        danger = lg_edge_is_won(edge) ? INT_MIN : danger;
        index = danger > best ? i : index;
        own_pn = danger > best ? edge.pn[attacker] : own_pn;
        best = lg_max(best, danger);
    }
    if (threshold > LG_PN_MAX)
        return (selection){index, threshold};
    float slack = lg_pn_decode(threshold) - lg_pn_decode(pn);
    return (selection){index, lg_pn_encode(lg_pn_decode(own_pn) + slack)};
}

/* An attack that is steered to, or a killer, changes the node's proof number `pn`. */
LG_INLINE selection select_edge(const lg_search *search, const lg_state *state, const lg_node *node,
                                lg_color attacker, lg_move killer, lg_pn *pn, int threshold)
{
    bool attacks = lg_state_chooser(state) == attacker;
    bool may_steer = search->steering.count || search->advice.count;
    int steered = may_steer ? lg_steered_edge(search, state, node, attacker) : -1;
    if (steered < 0)
        return attacks ? select_attack(node, attacker, killer, pn, threshold)
                       : select_defence(node, attacker, *pn, threshold);
    lg_edge edge = LG_LOAD(node->edges[steered]);
    if (attacks)
        *pn = (lg_pn)lg_min(edge.pn[attacker], LG_PN_MAX);
    return (selection){steered, threshold};
}

int lg_dfpn_next_edge(const lg_search *search, const lg_state *state, const lg_node *node,
                      lg_color attacker)
{
    return select_edge(search, state, node, attacker, LG_NO_MOVE, &(lg_pn){0}, LG_PN_INFINITE)
        .index;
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

static bool repeats(const lg_searcher *self, const lg_state *state)
{
    if (state->clock < 4 || self->search->game.goal != LG_GOAL_WIN)
        return false;
    for (const lg_path *path = self->path; path; path = path->before) {
        if (path->state->key == state->key)
            return !lg_graph_find(&self->search->graph, state, &(lg_edge){0}, &(lg_node *){0});
        if (path->state->clock == 0)
            break;
    }
    return false;
}

static void visit(lg_searcher *self, const lg_state *state, _Atomic lg_edge *place, int threshold,
                  uint64_t until)
{
    lg_edge edge = LG_LOAD(*place), verdict = edge;
    if (lg_edge_settles(edge, self->attacker))
        return; /* another thread has just got there first */
    lg_state child;
    lg_passage passage;
    int count =
        lg_state_advance(&self->search->game, state, edge.move, &child, &passage, self->replies);
    /* A five-man tablebase may have been built since the edge was judged. */
    if (edge.note < LG_EDGE_JUDGED ||
        (LG_UNLIKELY(self->search->game.basis.five_men) &&
         lg_state_result(&self->search->game, &child, count, &(lg_edge){0}))) {
        self->nodes++;
        verdict = lg_search_judge(self->search, &child, count);
        edge = lg_edge_through(verdict, passage, edge.move);
        update_edge(self, place, &edge, 0);
        if (lg_edge_settles(edge, self->attacker) || edge.pn[self->attacker] >= threshold)
            return;
    }

    /*
     * Where every defence but going back is beaten, marking time looks like a win nearly proved.
     * It gains nothing, but the graph must hold on any path, so it is only put off and not denied.
     */
    if (threshold + REPETITION_MARGIN <= LG_PN_MAX && repeats(self, &child)) {
        self->nodes++;
        edge.pn[self->attacker] =
            (lg_pn)lg_max(threshold + REPETITION_MARGIN, edge.pn[self->attacker]);
        update_edge(self, place, &edge, 0);
        return;
    }

    /* A defence is reconsidered once the work on it has grown by a part. */
    if (lg_state_chooser(state) != self->attacker) {
        uint64_t turn =
            self->nodes + DEFENCE_NODES + (uint64_t)(lg_work_at_level(edge.note) / DEFENCE_PART);
        until = turn < until ? turn : until;
    }
    if (self->has_company)
        update_edge(self, place, NULL, 1);
    threshold = lg_max(threshold, edge.pn[self->attacker] + 1);
    bool judged = lg_dfpn(self, &child, threshold, until, &verdict);
    if (judged)
        verdict = lg_edge_through(verdict, passage, edge.move);
    update_edge(self, place, judged ? &verdict : NULL, -self->has_company);
}

/*
 * Where the defender can only shuffle, one defence is open at each turn and the proof number stays
 * tiny through countless lines. So a node that has had much work cannot go on looking nearly won.
 * The floor stops rising, since lg_search_deny() keeps a node in memory by giving it endless work.
 */
static lg_pn least_pn_after(float work)
{
    enum { MUCH_WORK = 1 << 16, WORK_PER_SQUARED_PN = 1 << 10, HIGHEST = 10 * LG_PN_OCTAVE };
    if (work < MUCH_WORK)
        return 0;
    return (lg_pn)lg_min(lg_pn_encode(work / WORK_PER_SQUARED_PN) / 2, HIGHEST);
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
        lg_pn *pn = &verdict->pn[self->attacker];
        *pn = (lg_pn)lg_max(*pn, least_pn_after(work));
    }
    LG_STORE(node->verdict, *verdict);
}

bool lg_dfpn(lg_searcher *self, const lg_state *state, int threshold, uint64_t until,
             lg_edge *verdict)
{
    lg_color attacker = self->attacker, chooser = lg_state_chooser(state);
    uint64_t start = self->nodes;
    lg_node *node;
    if (lg_graph_find(&self->search->graph, state, verdict, &node))
        return true;
    if (!node && !(node = lg_searcher_expand(self, state, *verdict)))
        return false;
    if (LG_UNLIKELY(atomic_load_explicit(&node->is_unchecked, memory_order_acquire)))
        lg_search_check_moves(self->search, state, node);

    lg_killer_slot slot = lg_killer_slot_of(&self->killers, &state->position);
    lg_move killer = chooser == attacker ? lg_killer_in(slot) : LG_NO_MOVE;
    lg_path path = {state, self->path};
    self->path = &path;
    while (!lg_edge_settles(*verdict = combine(node, chooser), attacker)) {
        selection next = select_edge(self->search, state, node, attacker, killer,
                                     &verdict->pn[attacker], threshold);
        if (verdict->pn[attacker] >= threshold || self->nodes >= until || self->cursor.is_full)
            break;
        visit(self, state, &node->edges[next.index], next.threshold, until);
    }
    self->path = path.before;
    if (lg_edge_wins_for(*verdict, chooser))
        lg_killer_set(slot, verdict->move);
    record(self, node, verdict, self->nodes - start);
    return true;
}
