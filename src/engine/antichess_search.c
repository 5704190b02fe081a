/*
 * Principal variation search (PVS) for the forms of antichess.
 *
 * Depth is spent on choices, not on moves: a forced move is free, a choice among a few captures is
 * cheap, and so is a move that forces the other side to capture. Forcing lines therefore run many
 * times deeper than quiet ones. There is no stand pat while a capture is due, and no null move,
 * because zugzwang is so often what loses. Singular extensions cost Elo here.
 */
#include "engine/correction.h"
#include "engine/takeme.h"
#include "engine/tunables.h"

#include <largesse/tables.h>

/* Depth is counted in eighths of a ply. */
enum { PLY = 8 };

/* A node with a choice of moves. */
typedef struct {
    int depth, alpha, beta;
    bool capturing;
    bool cut_node;        /* it is expected to fail high */
    int shortfall;        /* of the evaluation below alpha */
    lg_bitboard attacked; /* by the other side; left empty when capturing */
    ranked_moves list;
} node_state;

static int search_node(worker *self, frame *node, int depth, int alpha, int beta, bool cut_node);

static int search_child(worker *self, frame *node, lg_move move, int depth, int alpha, int beta,
                        bool cut_node)
{
    int score = -search_node(self, make_move(self, node, move), depth, -beta, -alpha, cut_node);
    if (beta - alpha > 1 || node->ply == 0)
        update_pv(node, move);
    return score;
}

/* Take Me: the victim's owner picks the worst capturer, whose promotion the mover then picks. */
static int search_victim(worker *self, frame *node, lg_square victim, int depth, int alpha,
                         int beta, bool cut_node)
{
    pv_line worst_line = {0}, best_line = {0};
    int worst = SCORE_INFINITE;
    for (int first = 0, end; first < node->legal_count && worst > alpha; first = end) {
        end = end_of_capturer(node->legal, node->legal_count, first);
        if (lg_move_victim(&node->position, node->legal[first]) != victim)
            continue;
        int best = -SCORE_INFINITE, ceiling = lg_min(beta, worst);
        for (int i = first; i < end && best < ceiling; i++) {
            frame *child = make_move(self, node, node->legal[i]);
            int score = -search_node(self, child, depth, -ceiling, -lg_max(alpha, best), cut_node);
            if (score > best) {
                best = score;
                update_pv(node, node->legal[i]);
                copy_pv(&best_line, &node->pv);
            }
        }
        if (best < worst) {
            worst = best;
            worst_line = best_line;
        }
    }
    copy_pv(&node->pv, &worst_line);
    return worst;
}

/* Leaves the move's PV in the node, if the window is open. `cut_node` is the child's. */
static int search_move(worker *self, frame *node, lg_move move, int depth, int alpha, int beta,
                       bool cut_node)
{
    const lg_position *position = &node->position;
    if (LG_UNLIKELY(position->rules.variant == LG_TAKEME) && lg_is_capture(position, move))
        return search_victim(self, node, lg_move_victim(position, move), depth, alpha, beta,
                             cut_node);
    return search_child(self, node, move, depth, alpha, beta, cut_node);
}

/* PVS with LMR: a later move must show, by a reduced null-window search, that it may be better. */
static int search_late_move(worker *self, frame *node, lg_move move, int depth, int reduction,
                            int alpha, int beta, bool cut_node)
{
    enum { BARELY_BETTER = 12, FAR_BETTER = 60 };
    int score = search_move(self, node, move, depth - reduction, alpha, alpha + 1,
                            cut_node || reduction > 0);
    if (score > alpha && reduction > 0 && depth > 0 && score < SCORE_DECIDED) {
        depth += LMR_DEEPER * ((score > alpha + FAR_BETTER) - (score < alpha + BARELY_BETTER));
        score = search_move(self, node, move, depth, alpha, alpha + 1, cut_node);
    }
    if (score > alpha && score < beta)
        score = search_move(self, node, move, depth, alpha, beta, cut_node);
    return score;
}

/* Move ordering: the TT move, then by history, with bonuses for the killer and for sacrifices. */
static void rank_moves(worker *self, const frame *node, node_state *at, lg_move tt_move)
{
    const lg_position *position = &node->position;
    ranked_moves *list = &at->list;
    for (int i = 0; i < list->count; i++) {
        lg_move move = list->moves[i];
        int rank;
        if (at->capturing)
            rank = *capture_history(self, position, move);
        else
            rank = quiet_history(self, node, at->attacked, move) +
                   (move == node->killer) * KILLER_BONUS +
                   lg_has(at->attacked, lg_move_to(move)) * OFFER_BONUS;
        list->ranks[i] = move == tt_move ? RANK_FIRST : rank;
    }
}

/* Rewards the move at `index`, which caused a cutoff, at the cost of those before it. */
static void update_histories(worker *self, frame *node, const node_state *at, int index)
{
    int bonus = lg_clamp(HISTORY_PER_DEPTH * at->depth + HISTORY_BASE, 30, 1500);
    for (int i = 0; i <= index; i++) {
        lg_move move = at->list.moves[i];
        int change = i == index ? bonus : -bonus;
        if (at->capturing)
            update_history(capture_history(self, &node->position, move), change);
        else
            update_quiet_history(self, node, at->attacked, move, change);
    }
    if (!at->capturing)
        node->killer = at->list.moves[index];
}

static bool forces_capture(const frame *node, const node_state *at, lg_move move)
{
    lg_bitboard moved = lg_bit(lg_move_from(move)) | lg_bit(lg_move_to(move));
    return at->attacked & (node->position.by_color[node->position.turn] ^ moved);
}

/* Late move reductions (LMR), which are greater with a poor history or in a poor position. */
static int late_move_reduction(const worker *self, const frame *node, const node_state *at,
                               int index, bool forcing)
{
    int lateness = self->logs[lg_max(at->depth, 0) / PLY + 1] * self->logs[index + 1];
    if (at->capturing)
        return lateness / LMR_CAPTURE_DIVISOR + LMR_CAPTURE_BASE;
    int reduction = forcing ? lateness / LMR_FORCING_DIVISOR + LMR_FORCING_BASE
                            : lateness / LMR_QUIET_DIVISOR + LMR_QUIET_BASE;
    reduction += at->shortfall / LMR_SHORTFALL_DIVISOR -
                 at->list.ranks[index] / LMR_HISTORY_DIVISOR -
                 LMR_PV_RELIEF * (at->beta - at->alpha > 1);
    reduction += LMR_CUT_NODE * at->cut_node + LMR_CUTOFFS * (node[1].cutoffs > 3);
    return lg_clamp(reduction, 0, at->depth);
}

/* History, futility and late move pruning. A sacrifice may begin a long win, so it is spared. */
static bool is_futile(const frame *node, const node_state *at, int index, bool forcing)
{
    int depth = at->depth;
    if (at->list.ranks[index] < -HISTORY_PRUNING * (depth + PLY / 2) - forcing * FORCING_RELIEF)
        return true;
    if (forcing)
        return node->evaluation + FORCING_FUTILITY_BASE + FORCING_FUTILITY_PER_DEPTH * depth <=
               at->alpha;
    return index >= LMP_BASE + depth * depth / LMP_DIVISOR ||
           node->evaluation + FUTILITY_BASE + FUTILITY_PER_DEPTH * depth <= at->alpha;
}

/* The fewer the ways in which a line can branch, the less depth it takes. */
static int cost_of_move(const worker *self, const node_state *at, bool forcing)
{
    if (at->capturing)
        return at->list.count == 2 ? TWO_CAPTURES_COST : CAPTURES_COST;
    enum { USUAL_MOVES = 18, LOG_OF_20 = 48 };
    int breadth = self->logs[at->list.count] - self->logs[USUAL_MOVES];
    return (forcing ? FORCING_COST : PLY) + BRANCHING_COST * breadth / LOG_OF_20;
}

static int search_moves(worker *self, frame *node, node_state *at, lg_move *best_move)
{
    int alpha = at->alpha, beta = at->beta, best = -SCORE_INFINITE;
    bool pv_node = beta - alpha > 1;
    bool may_prune = !pv_node && !at->capturing && alpha < SCORE_DECIDED;
    pv_line line; /* kept aside, since later moves overwrite the node's */
    line.length = 0;
    for (int i = 0; i < at->list.count; i++) {
        lg_move move = pick_move(&at->list, i);
        bool forcing = !at->capturing && forces_capture(node, at, move);
        /* Pruning waits for a move that does not lose, so a forced loss is never imagined. */
        if (may_prune && best > -SCORE_DECIDED && is_futile(node, at, i, forcing)) {
            /* The bound must allow for a quiet move that is as good as the evaluation says. */
            best = forcing ? best : lg_max(best, lg_min(node->evaluation, alpha));
            continue;
        }
        int depth = at->depth - cost_of_move(self, at, forcing) +
                    TT_MOVE_EXTENSION * (at->list.ranks[i] == RANK_FIRST);
        int score = i == 0 ? search_move(self, node, move, depth, alpha, beta, !at->cut_node)
                           : search_late_move(self, node, move, depth,
                                              late_move_reduction(self, node, at, i, forcing),
                                              alpha, beta, !at->cut_node);
        if (self->stopped)
            return 0;
        best = lg_max(best, score);
        if (score > alpha) {
            *best_move = move;
            alpha = score;
            if (pv_node)
                copy_pv(&line, &node->pv);
            if (score >= beta) {
                update_histories(self, node, at, i);
                node->cutoffs++;
                if (!is_decided(best) && !is_decided(beta))
                    best -= (best - beta) * FAIL_HIGH_PERCENT / 100;
                break;
            }
        }
    }
    copy_pv(&node->pv, &line);
    return best;
}

/* A TT cutoff. A forced win or loss holds at any depth. */
static bool is_tt_cutoff(tt_entry entry, int depth, int alpha, int beta)
{
    bool proved =
        entry.score >= beta ? entry.score >= SCORE_DECIDED : entry.score <= -SCORE_DECIDED;
    return beta - alpha == 1 && tt_settles(entry, alpha, beta) && (entry.depth >= depth || proved);
}

/* Reverse futility pruning, and among captures razoring too. Returns a score, or SCORE_NONE. */
static int prune_node(const frame *node, node_state *at, tt_entry entry)
{
    if (at->beta - at->alpha > 1 || is_decided(at->beta) || node->evaluation == SCORE_NONE)
        return SCORE_NONE;
    int estimate = tt_refined(entry, node->evaluation), depth = lg_max(at->depth, 0);
    at->shortfall = lg_clamp(at->alpha - estimate, -300, 600);
    if (!at->capturing) {
        int margin = REVERSE_FUTILITY_BASE + REVERSE_FUTILITY_PER_DEPTH * depth +
                     REVERSE_FUTILITY_PERCENT * abs(at->beta) / 100;
        return estimate - margin >= at->beta ? (estimate + at->beta) / 2 : SCORE_NONE;
    }
    int margin = CAPTURE_MARGIN_PER_DEPTH * depth;
    bool clear = estimate - CAPTURE_FUTILITY_BASE - margin >= at->beta ||
                 estimate + RAZORING_BASE + margin <= at->alpha;
    return clear ? estimate : SCORE_NONE;
}

/* A lower level is meant to misjudge, so it neither learns corrections nor looks them up. */
static int corrected(worker *self, const frame *node, int evaluation)
{
    if (self->noise)
        return evaluation;
    int faded =
        evaluation * node->position.halfmove_clock * FADING_PERCENT / (100 * LG_FIFTY_MOVES);
    return evaluation - faded + correction_for(self, node);
}

/* A bound tells only if it lies beyond the evaluation. */
static void correct_by(worker *self, const frame *node, tt_entry searched)
{
    int surprise = tt_refined(searched, node->evaluation) - node->evaluation;
    if (surprise && !self->noise)
        learn_correction(self, node, searched.depth / PLY + 1,
                         lg_clamp(surprise, -GREATEST_SURPRISE, GREATEST_SURPRISE));
}

static int search_choice(worker *self, frame *node, node_state *at)
{
    const lg_position *position = &node->position;
    int alpha = at->alpha, beta = at->beta;
    tt_entry entry = tt_probe(self->search->tt, position->key, node->ply);
    if (is_tt_cutoff(entry, at->depth, alpha, beta) && position->halfmove_clock < 80)
        return entry.score;

    int evaluation = entry.evaluation;
    if (evaluation == SCORE_NONE && (!at->capturing || at->depth <= DEEPEST_JUDGED_CAPTURES))
        evaluation = evaluate(self, position);
    node->evaluation = at->capturing ? evaluation : corrected(self, node, evaluation);
    int pruned = prune_node(node, at, entry);
    if (pruned != SCORE_NONE)
        return pruned;
    if (!at->capturing) {
        /* Internal iterative reduction. */
        if (!entry.move && at->depth >= 4 * PLY)
            at->depth -= PLY / 2;
        at->attacked = lg_attacked_by(position, !position->turn, lg_occupied(position));
    }
    node[2].killer = LG_NO_MOVE;
    node[2].cutoffs = 0;
    rank_moves(self, node, at, entry.move);

    lg_move best_move = LG_NO_MOVE;
    int best = search_moves(self, node, at, &best_move);
    if (self->stopped)
        return 0;
    tt_entry learned = {.move = best_move,
                        .score = (int16_t)best,
                        .evaluation = (int16_t)evaluation,
                        .depth = lg_clamp(at->depth, 0, MAX_STORED_DEPTH),
                        .bound = bound_of(best, alpha, beta)};
    tt_store(self->search->tt, position->key, node->ply, learned, 3 * PLY);
    if (!at->capturing)
        correct_by(self, node, learned);
    return best;
}

/* The score of a position that the rules or the tablebases have settled, or SCORE_NONE. */
static int settled_score(worker *self, const frame *node)
{
    const lg_position *position = &node->position;
    if (is_drawn_by_history(self, node) || (lg_may_be_dead(position) && lg_is_dead(position)))
        return 0;
    if (position->halfmove_clock > 0 || lg_count_men(position) > self->table_men)
        return SCORE_NONE;
    lg_wdl wdl = lg_tables_wdl(self->search->tables, position, self->table_men);
    if (wdl == LG_WDL_ABSENT)
        return SCORE_NONE;
    self->table_hits++;
    return known_score(lg_value_of_wdl(wdl), node->ply);
}

/* Finding that a leaf has a move at all is usually as easy as pushing a pawn. */
static bool can_move(const worker *self, const lg_position *position)
{
    lg_bitboard pushes = lg_forward(position->turn, lg_men(position, position->turn, LG_PAWN));
    return (pushes & ~lg_occupied(position) && position->rules.variant != LG_CODRUS) ||
           self->movegen->count(position) > 0;
}

static int search_node(worker *self, frame *node, int depth, int alpha, int beta, bool cut_node)
{
    if (!enter_node(self, node))
        return 0;
    const lg_position *position = &node->position;
    node_state at;
    at.cut_node = cut_node && beta - alpha == 1;
    /* Past the horizon this is the quiescence search, in which only captures are played. */
    at.list.count = depth > 0 ? self->movegen->moves(position, at.list.moves)
                              : self->movegen->captures(position, at.list.moves);
    if (at.list.count == 0 && !can_move(self, position))
        return final_score(lg_value_without_moves(position), node->ply);
    int settled = settled_score(self, node);
    if (settled != SCORE_NONE)
        return settled;
    if (at.list.count == 0 || node->ply >= self->sight)
        return corrected(self, node, evaluate(self, position));
    /* Mate distance pruning. */
    if (alpha >= SCORE_WIN - node->ply - 1 || beta <= -SCORE_WIN + node->ply + 1)
        return alpha > 0 ? alpha : beta;

    at.capturing = lg_is_capture(position, at.list.moves[0]);
    /* One-reply extension. */
    if (at.list.count == 1) {
        return search_child(self, node, at.list.moves[0],
                            depth - (at.capturing ? 0 : LONE_QUIET_COST), alpha, beta,
                            !at.cut_node);
    }
    if (depth <= CAPTURES_FLOOR)
        return evaluate(self, position);

    lg_move legal[LG_MAX_MOVES];
    if (LG_UNLIKELY(position->rules.variant == LG_TAKEME)) {
        node->legal = memcpy(legal, at.list.moves, (size_t)at.list.count * sizeof *legal);
        node->legal_count = at.list.count;
        at.list.count = keep_one_per_victim(position, at.list.moves, at.list.count);
    }
    at.depth = depth;
    at.alpha = alpha;
    at.beta = beta;
    at.attacked = 0;
    at.shortfall = 0;
    return search_choice(self, node, &at);
}

int lg_search_antichess_root(worker *self, frame *root, lg_move move, int index, int depth,
                             int alpha, int beta)
{
    int below = (depth - 1) * PLY;
    if (index == 0)
        return search_move(self, root, move, below, alpha, beta, true);
    int reduction = self->logs[depth] * self->logs[index] / LMR_ROOT_DIVISOR;
    return search_late_move(self, root, move, below, reduction, alpha, beta, true);
}
