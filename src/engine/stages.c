/* Alpha-beta, and then proof search, which sees long forced lines well before it does. */
#include "base/clock.h"
#include "base/error.h"
#include "base/threads.h"
#include "engine/search.h"
#include "engine/takeme.h"
#include "engine/tunables.h"

enum { RECALL_NODES = 100 };
enum { SOUND_PERCENT = 18 };
enum { LEAST_NODES_FOR_PROOFS = 2000 }; /* below this, setting the solver up costs too much */

typedef struct {
    time_budget time;
    uint64_t nodes;
} allotment;

typedef struct {
    search *shared;
    lg_line *best;
} task;

static int64_t part_of(int64_t whole, int percent)
{
    return whole == INT64_MAX ? whole : whole / 100 * percent;
}

static uint64_t nodes_part_of(uint64_t whole, int percent)
{
    return whole == UINT64_MAX ? whole : whole / 100 * (uint64_t)percent + 1;
}

/* Lets the next stage run until this much of the whole has gone. */
static void allow(search *shared, allotment whole, int percent)
{
    shared->budget =
        (time_budget){part_of(whole.time.usual, percent), part_of(whole.time.most, percent)};
    shared->node_limit = nodes_part_of(whole.nodes, percent);
    shared->stopped = false;
}

/* The same for a stage with no iterations to stop between: it gets a share of the usual time. */
static void allow_further(search *shared, allotment whole, int percent)
{
    allow(shared, whole, 100);
    if (whole.time.usual == INT64_MAX)
        return;
    int64_t until = lg_search_time_used(shared) + part_of(whole.time.usual, percent);
    shared->budget.most = until < whole.time.most ? until : whole.time.most;
}

static void run_worker(void *context, int index)
{
    const task *job = context;
    lg_iterate(&job->shared->workers[index], index == 0 ? job->best : NULL);
    if (index == 0)
        job->shared->stopped = true;
}

/* Lazy SMP: every thread searches the same tree, and they share only the TT. */
static void run_alpha_beta(search *shared, lg_line *best)
{
    lg_run_parallel(shared->handicap.nodes ? 1 : shared->options->threads, run_worker,
                    &(task){shared, best});
}

static bool must_stop(void *context)
{
    search *shared = context;
    return lg_search_time_used(shared) >= shared->budget.most ||
           lg_cancelled(&shared->hooks->cancel);
}

/*
 * Whether `winner` is proved to win after `move`, or at the root if that is LG_NO_MOVE, before the
 * search's limits. `line`, if not NULL, then gets the proof's main line.
 */
static bool prove_win(search *shared, lg_move move, lg_color winner, uint64_t nodes, lg_line *line)
{
    lg_position position = *lg_game_position(shared->game);
    if (move != LG_NO_MOVE)
        lg_play(&position, move);
    bool to_move = position.turn == winner;
    lg_solve_request request = {.question = to_move ? LG_ASK_WIN : LG_ASK_LOSS,
                                .nodes = nodes,
                                .cancel = {must_stop, shared}};
    lg_solution solution;
    if (!lg_solve(shared->solver, &position, &request, &solution, NULL))
        return false;
    shared->proof_nodes += solution.nodes;
    if (solution.value != (to_move ? LG_WIN : LG_LOSS) || (line && solution.length == 0))
        return false;
    if (line) {
        line->score =
            lg_score_of(known_score(solution.value, solution.length), position.rules.variant);
        line->length = lg_min(solution.length, LG_MAX_LINE);
        memcpy(line->moves, solution.line, (size_t)line->length * sizeof(lg_move));
    }
    return true;
}

static void conclude(const search *shared, lg_line *best)
{
    best->nodes = lg_search_nodes(shared);
    best->time_ms = (lg_now_us() - shared->started_us) / 1000;
    lg_report_line(shared, best);
}

/* In Take Me, the victim's owner may answer any capture of that man with the refuted one. */
static bool rule_out(search *shared, lg_move refuted)
{
    const lg_position *position = lg_game_position(shared->game);
    bool is_shared = position->rules.variant == LG_TAKEME && lg_is_capture(position, refuted) &&
                     lg_move_promotion(refuted) == LG_NO_PIECE;
    lg_move_list left = {0};
    for (int i = 0; i < shared->allowed.count; i++) {
        lg_move move = shared->allowed.moves[i];
        if (is_shared ? lg_move_victim(position, move) != lg_move_victim(position, refuted)
                      : move != refuted)
            left.moves[left.count++] = move;
    }
    if (left.count > 0)
        shared->allowed = left;
    return left.count > 0;
}

/*
 * A win that is already proved is played at once. Otherwise a promising position gets a search for
 * a win, and a doubtful move one for its refutation; if that is found, alpha-beta chooses again.
 */
static void search_with_proofs(search *shared, allotment whole, lg_line *best)
{
    lg_color us = lg_game_position(shared->game)->turn;
    uint64_t nodes = nodes_part_of(whole.nodes, PROOF_PERCENT);
    *best = (lg_line){.rank = 1, .depth = 1};
    if (prove_win(shared, LG_NO_MOVE, us, RECALL_NODES, best)) {
        conclude(shared, best);
        return;
    }
    allow(shared, whole, 100 - PROOF_PERCENT / 2);
    run_alpha_beta(shared, best);
    int score = best->score.centipawns;
    allow_further(shared, whole, PROOF_PERCENT);
    if (best->score.decided)
        return;
    if (score >= HOPEFUL) {
        if (prove_win(shared, LG_NO_MOVE, us, nodes, best))
            conclude(shared, best);
    } else if (score <= WORRIED && shared->allowed.count > 1 &&
               prove_win(shared, best->moves[0], !us, nodes, NULL) &&
               rule_out(shared, best->moves[0])) {
        allow_further(shared, whole, 50);
        shared->node_limit = nodes_part_of(whole.nodes, 130);
        shared->workers[0].has_move = false;
        run_alpha_beta(shared, best);
    }
}

/*
 * Take Me: a proof that the engine is following also names its capturer, when it is the owner, and
 * its promotion. Only a capturer or a promotion that is proved to win is then left to the search.
 */
static void recall_within_capture(search *shared)
{
    const lg_position *position = lg_game_position(shared->game);
    const lg_move_list all = shared->allowed;
    bool is_owners = false;
    for (int i = 0; i < all.count; i++) {
        if (!lg_is_capture(position, all.moves[i]) ||
            lg_move_victim(position, all.moves[i]) != lg_move_victim(position, all.moves[0]))
            return;
        is_owners |= lg_move_from(all.moves[i]) != lg_move_from(all.moves[0]);
    }
    lg_color chooser = is_owners ? !position->turn : position->turn;
    for (int i = 0, end; i < all.count; i = end) {
        lg_move_list way = {0};
        bool wins = true;
        end = is_owners ? end_of_capturer(all.moves, all.count, i) : i + 1;
        for (int j = i; wins && j < end; j++) {
            way.moves[way.count++] = all.moves[j];
            wins = prove_win(shared, all.moves[j], chooser, RECALL_NODES, NULL);
        }
        if (wins) {
            shared->allowed = way;
            return;
        }
    }
}

/* Alpha-beta goes first, to order the moves and to find any mate. */
static void search_with_traps(search *shared, allotment whole, lg_line *best)
{
    allow(shared, whole, SOUND_PERCENT);
    run_alpha_beta(shared, best);
    if (best->score.decided && best->score.centipawns > 0)
        return;
    allow_further(shared, whole, 100 - SOUND_PERCENT);
    if (lg_set_trap(shared->workers))
        lg_describe_root(shared->workers, 0, best->depth, best);
    conclude(shared, best);
}

void lg_run_stages(search *shared, lg_line *best)
{
    for (int i = 0; i < shared->options->threads; i++)
        lg_worker_begin(&shared->workers[i], shared, i == 0);
    allotment whole = {shared->budget, shared->node_limit};
    bool is_play = (whole.time.most != INT64_MAX || whole.nodes != UINT64_MAX) &&
                   shared->allowed.count > 1 && shared->limits->depth == 0;
    bool proves = is_play && shared->solver && whole.nodes >= LEAST_NODES_FOR_PROOFS;
    lg_vary_opening(shared);
    if (proves && shared->is_narrowed)
        recall_within_capture(shared);
    /* A browser may not have the model of people yet, and then a level just searches. */
    if (shared->handicap.rating && shared->people)
        lg_imitate(shared, best);
    else if (proves && !shared->is_narrowed)
        search_with_proofs(shared, whole, best);
    else if (is_play && shared->people && !shared->handicap.nodes)
        search_with_traps(shared, whole, best);
    else
        run_alpha_beta(shared, best);
}
