#include "solver/survey.h"

#include "solver/searcher.h"

#include <math.h>

enum {
    MOST_PLIES = 120,
    HARDLY_TRIED = 200, /* an attack with less than such a part of its position's work */
};

/* A branch that ends in an open node, whose edges are not yet in the survey. */
typedef struct bud {
    lg_state state;
    const lg_node *node;
    int branch, plies;
    float weight; /* its work, but no more than its parent's */
    int above;    /* the fork that it grows from, or -1 at the root */
} bud;

/* A bud that has been opened. */
typedef struct fork_point {
    uint64_t key;
    int above;
} fork_point;

typedef struct surveyor {
    const lg_search *search;
    lg_color attacker;
    lg_survey *survey;
    LG_ARRAY(bud) buds;
    LG_ARRAY(fork_point) forks;
    lg_error *error;
} surveyor;

/* What `edge` and the graph know of the state. `node` gets its node if it is open and has one. */
static lg_branch describe(const surveyor *self, const lg_state *state, lg_edge edge, lg_node **node)
{
    lg_edge win = {0};
    float work = lg_edge_is_won(edge) || !edge.note ? 0 : lg_work_at_level(edge.note);
    if (lg_graph_find(&self->search->graph, state, &win, node)) {
        edge = win;
        work = win.move == LG_BORROWED_WIN ? 0 : lg_work_at_level(win.busy);
    } else if (*node) {
        work = fmaxf(work, LG_LOAD((*node)->work));
    }
    lg_standing standing = lg_edge_denies(edge, self->attacker) ? LG_STANDING_REFUTED
                           : !lg_edge_is_won(edge)              ? LG_STANDING_OPEN
                           : win.move == LG_BORROWED_WIN        ? LG_STANDING_PROVED
                                                                : LG_STANDING_WON;
    if (standing != LG_STANDING_OPEN)
        *node = NULL;
    float size = standing == LG_STANDING_REFUTED ? 0 : lg_pn_decode(edge.pn[self->attacker]);
    return (lg_branch){.standing = standing, .work = work, .size = size};
}

/* Adds a branch for the choice, and while the line is open one for each forced move after it. */
static bool add_passage(surveyor *self, const bud *from, lg_move choice, lg_branch branch, bud *end)
{
    const lg_solver_game *game = &self->search->game;
    lg_move choices[LG_MAX_MOVES];
    lg_state state = from->state;
    end->branch = from->branch;
    end->plies = from->plies;
    for (choices[0] = choice;;) {
        branch.move = choices[0];
        lg_state before = state;
        lg_state_step(game, &before, branch.move, &state, &(lg_passage){0});
        bool is_forced =
            lg_state_choices(game, &state, choices) == 1 && state.clock < LG_FIFTY_MOVES;
        if (state.stage != LG_CHOOSING_MOVE && is_forced)
            continue;
        branch.parent = end->branch;
        end->branch = (int)self->survey->count;
        end->plies++;
        if (!LG_ARRAY_PUSH(self->survey, branch, self->error))
            return false;
        if (!is_forced || branch.standing != LG_STANDING_OPEN)
            return true;
    }
}

static bool repeats(const surveyor *self, const bud *next)
{
    int at = next->above;
    while (at >= 0 && self->forks.items[at].key != next->state.key)
        at = self->forks.items[at].above;
    return at >= 0;
}

/* Half a capture in Take Me is no position, so the survey ends there. */
static bool add_bud(surveyor *self, bud next)
{
    return !next.node || next.state.stage != LG_CHOOSING_MOVE || next.plies >= MOST_PLIES ||
           repeats(self, &next) || LG_ARRAY_PUSH(&self->buds, next, self->error);
}

static bool open_bud(surveyor *self, bud from)
{
    const lg_solver_game *game = &self->search->game;
    lg_branch parent = self->survey->items[from.branch];
    bool attacks = lg_state_chooser(&from.state) == self->attacker;
    int next_edge = lg_dfpn_next_edge(self->search, &from.state, from.node, self->attacker);
    if (!LG_ARRAY_PUSH(&self->forks, ((fork_point){from.state.key, from.above}), self->error))
        return false;
    for (int i = 0; i < from.node->count; i++) {
        lg_edge edge = LG_LOAD(from.node->edges[i]);
        if (!lg_state_offers(game, &from.state, edge.move))
            continue;
        bud end = {.above = (int)self->forks.count - 1};
        lg_node *node;
        lg_move replies[LG_MAX_MOVES];
        lg_state_advance(game, &from.state, edge.move, &end.state, &(lg_passage){0}, replies);
        lg_branch branch = describe(self, &end.state, edge, &node);
        if (attacks && i != next_edge && branch.standing == LG_STANDING_OPEN &&
            branch.work * HARDLY_TRIED < parent.work)
            continue;
        branch.is_current =
            parent.is_current && i == next_edge && branch.standing == LG_STANDING_OPEN;
        end.node = node;
        end.weight = branch.is_current ? INFINITY : fminf(branch.work, from.weight);
        if (!add_passage(self, &from, edge.move, branch, &end) || !add_bud(self, end))
            return false;
    }
    return true;
}

static bud take_heaviest(surveyor *self)
{
    bud *heaviest = self->buds.items;
    for (bud *each = heaviest; each < self->buds.items + self->buds.count; each++)
        heaviest = each->weight > heaviest->weight ? each : heaviest;
    bud taken = *heaviest;
    *heaviest = self->buds.items[--self->buds.count];
    return taken;
}

static lg_edge verdict_on(const lg_search *search, const lg_state *state)
{
    lg_move choices[LG_MAX_MOVES];
    return lg_search_judge(search, state, lg_state_choices(&search->game, state, choices));
}

lg_color lg_survey_favourite(const lg_solver *solver, const lg_position *root)
{
    lg_state state = lg_state_of(&solver->search.game, root, root->halfmove_clock);
    lg_edge verdict = verdict_on(&solver->search, &state);
    return verdict.pn[root->turn] <= verdict.pn[!root->turn] ? root->turn : lg_opponent(root->turn);
}

bool lg_survey_take(const lg_solver *solver, const lg_position *root, lg_color attacker,
                    size_t most, lg_survey *survey, lg_error *error)
{
    const lg_search *search = &solver->search;
    surveyor self = {.search = search, .attacker = attacker, .survey = survey, .error = error};
    lg_state state = lg_state_of(&search->game, root, root->halfmove_clock);
    lg_node *node;
    lg_branch trunk = describe(&self, &state, verdict_on(search, &state), &node);
    trunk.parent = -1;
    trunk.is_current = trunk.standing == LG_STANDING_OPEN;
    bool ok = LG_ARRAY_PUSH(survey, trunk, error) &&
              add_bud(&self, (bud){state, node, .weight = INFINITY, .above = -1});
    while (ok && self.buds.count && survey->count < most)
        ok = open_bud(&self, take_heaviest(&self));
    free(self.buds.items);
    free(self.forks.items);
    return ok;
}
