/*
 * Expansion: giving each choice its first proof numbers (df-pn+). Captures are played out and
 * judged by the guide. Quiet moves are many, and most are never tried, so the policy guesses at
 * them unplayed, and the guide judges one only when the search first picks it.
 */
#include "rules/move_list.h"
#include "solver/searcher.h"

enum {
    IDLING = LG_PN_OCTAVE / 10, /* what each ply on the fifty-move clock adds to a guess */
    POLICY_NODES = 5,           /* asking the policy takes as long as judging so many */
};

/*
 * Lines that make no progress must come to look worse, or the search would wander in them. The
 * root's own clock is not held against them: it would hide every win that needs a quiet move.
 */
static lg_pn after_idling(const lg_search *search, lg_pn pn, int clock)
{
    int plies = clock >= search->root_clock ? clock - search->root_clock : clock;
    return (lg_pn)lg_min(pn + plies * IDLING, LG_PN_MAX);
}

/*
 * A side that has a bishop which can never be taken cannot shed its men, and without pawns on the
 * board nobody can be stalemated.
 */
static bool is_stuck_with_bishop(const lg_position *position, lg_color color)
{
    lg_bitboard enemies = position->by_color[!color];
    if (enemies & ~position->by_piece[LG_BISHOP] || position->by_piece[LG_PAWN])
        return false;
    lg_bitboard out_of_reach = (enemies & LG_DARK_SQUARES ? 0 : LG_DARK_SQUARES) |
                               (enemies & ~LG_DARK_SQUARES ? 0 : ~LG_DARK_SQUARES);
    return lg_men(position, color, LG_BISHOP) & out_of_reach;
}

static lg_edge judge_open(const lg_search *search, const lg_state *state, int choice_count)
{
    lg_edge verdict = {.note = LG_EDGE_JUDGED}, win;
    lg_node *node;
    /* Most leaves are new, so the guide may as well run while the slot comes from memory. */
    bool guesses_first = lg_graph_outgrows_cache(&search->graph);
    if (guesses_first) {
        lg_graph_prefetch(&search->graph, state->key);
        lg_guess(search->guide, &state->position, choice_count, verdict.pn);
    }
    if (lg_graph_find(&search->graph, state, &win, &node))
        return win;
    if (node)
        return LG_LOAD(node->verdict);
    if (!guesses_first)
        lg_guess(search->guide, &state->position, choice_count, verdict.pn);
    int clock = search->game.goal == LG_GOAL_WIN ? state->clock : 0;
    for (lg_color color = LG_WHITE; color <= LG_BLACK; color++)
        verdict.pn[color] = is_stuck_with_bishop(&state->position, color)
                                ? LG_PN_INFINITE
                                : after_idling(search, verdict.pn[color], clock);
    return verdict;
}

lg_edge lg_search_judge(const lg_search *search, const lg_state *state, int choice_count)
{
    lg_edge result;
    if (lg_state_result(&search->game, state, choice_count, &result))
        return result;
    return judge_open(search, state, choice_count);
}

/* Fills the searcher's edges and returns their number. A choice that wins is the only one kept. */
static int judge_choices(lg_searcher *self, const lg_state *state, int count)
{
    const lg_search *search = self->search;
    lg_color chooser = lg_state_chooser(state);

    /* Two passes, so that the index's cache misses overlap. */
    for (int i = 0; i < count; i++) {
        lg_child *child = &self->children[i];
        child->choice_count = lg_state_advance(&search->game, state, self->choices[i],
                                               &child->state, &child->passage, self->replies);
        lg_graph_prefetch(&search->graph, child->state.key);
        child->is_open =
            !lg_state_result(&search->game, &child->state, child->choice_count, &self->edges[i]);
    }
    for (int i = 0; i < count; i++) {
        const lg_child *child = &self->children[i];
        lg_edge verdict = child->is_open ? judge_open(search, &child->state, child->choice_count)
                                         : self->edges[i];
        self->edges[i] = lg_edge_through(verdict, child->passage, self->choices[i]);
        self->edges[i].busy = 0;
        self->nodes++;
        if (lg_edge_wins_for(verdict, chooser)) {
            self->edges[0] = self->edges[i];
            return 1;
        }
    }
    return count;
}

static int guess_choices(lg_searcher *self, const lg_state *state, lg_edge known, int count)
{
    const lg_position *position = &state->position;
    /* The edge to a leaf still has the guide's guess, unless idling was added to it. */
    if (known.note != LG_EDGE_JUDGED || state->clock)
        lg_guess(self->search->guide, position, count, known.pn);
    lg_guess_moves(self->search->policy, position, known.pn, self->choices, count, self->edges);
    for (lg_edge *edge = self->edges; edge < self->edges + count; edge++)
        if (lg_man_on(position, lg_move_from(edge->move)) != LG_PAWN)
            for (lg_color color = LG_WHITE; color <= LG_BLACK; color++)
                edge->pn[color] = after_idling(self->search, edge->pn[color], state->clock);
    self->nodes += POLICY_NODES;
    return count;
}

/* A race against a count of plies is mostly settled by the rules, of which no policy knows. */
static bool suits_policy(const lg_searcher *self, const lg_position *position, int count)
{
    const lg_search *search = self->search;
    return search->policy && search->game.goal == LG_GOAL_WIN && count >= POLICY_NODES &&
           lg_is_guided(position) && !lg_is_capture(position, self->choices[0]);
}

void lg_search_check_moves(const lg_search *search, const lg_state *state, lg_node *node)
{
    lg_move_list choices;
    choices.count = lg_state_choices(&search->game, state, choices.moves);
    for (int i = 0; i < node->count; i++) {
        lg_edge edge = LG_LOAD(node->edges[i]);
        if (!lg_move_list_has(&choices, edge.move))
            LG_STORE(node->edges[i], (lg_edge){.move = choices.moves[i % choices.count]});
    }
    atomic_store_explicit(&node->is_unchecked, false, memory_order_release);
}

lg_node *lg_searcher_expand(lg_searcher *self, const lg_state *state, lg_edge known)
{
    lg_search *search = self->search;
    int count = lg_state_choices(&search->game, state, self->choices);
    count = suits_policy(self, &state->position, count) ? guess_choices(self, state, known, count)
                                                        : judge_choices(self, state, count);
    lg_node *node = lg_graph_allocate(&search->graph, &self->cursor, count);
    if (!node)
        return NULL;
    node->key = state->key;
    node->clock = state->clock;
    LG_STORE(node->is_unchecked, false);
    LG_STORE(node->work, 0);
    LG_STORE(node->verdict, (lg_edge){0});
    for (int i = 0; i < count; i++)
        LG_STORE(node->edges[i], self->edges[i]);
    lg_graph_publish(&search->graph, &self->cursor, node);
    if (search->observer.on_node)
        search->observer.on_node(search->observer.context, state, node);
    return node;
}
