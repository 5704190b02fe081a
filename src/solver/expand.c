/* Expansion: playing out each choice, and giving each leaf its first proof numbers (df-pn+). */
#include "rules/move_list.h"
#include "solver/searcher.h"

/* What each ply on the fifty-move clock adds to a guess. */
enum { IDLING = LG_PN_OCTAVE / 20 };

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
    lg_edge verdict = {0};
    lg_node *node;
    if (lg_graph_find(&search->graph, state, &verdict, &node))
        return verdict;
    if (node)
        return LG_LOAD(node->verdict);
    lg_guess(search->guide, &state->position, choice_count, verdict.pn);
    /* Lines that make no progress must come to look worse, or the search would wander in them. */
    int idling = search->game.goal == LG_GOAL_WIN ? state->clock * IDLING : 0;
    for (lg_color color = LG_WHITE; color <= LG_BLACK; color++)
        verdict.pn[color] = is_stuck_with_bishop(&state->position, color)
                                ? LG_PN_INFINITE
                                : (lg_pn)lg_min(verdict.pn[color] + idling, LG_PN_MAX);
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
static int judge_choices(lg_searcher *self, const lg_state *state)
{
    const lg_search *search = self->search;
    lg_color chooser = lg_state_chooser(state);
    int count = lg_state_choices(&search->game, state, self->choices);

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

lg_node *lg_searcher_expand(lg_searcher *self, const lg_state *state)
{
    lg_search *search = self->search;
    int count = judge_choices(self, state);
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
