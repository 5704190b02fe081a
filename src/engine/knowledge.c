/* Answers that need no search. */
#include "base/clock.h"
#include "base/error.h"
#include "engine/antichess_openings.h"
#include "engine/search.h"
#include "proof/book.h"
#include "rules/move_list.h"
#include "rules/outcome.h"

#include <largesse/tables.h>

enum {
    MEN_BUILT_IN_PLAY = 4,
    LEAST_BUILDING_US = 500000, /* a build cannot be stopped much more finely */
    BOOK_LOOKAHEAD_MOVES = 3,
    TABLE_LINE_PLIES = 12,
};

static lg_line line_of(const search *shared, int rank, int score, lg_move move)
{
    return (lg_line){.rank = rank,
                     .depth = 1,
                     .score = lg_score_of(score, lg_game_position(shared->game)->rules.variant),
                     .time_ms = (lg_now_us() - shared->started_us) / 1000,
                     .length = move != LG_NO_MOVE,
                     .moves = {move}};
}

static lg_line final_line(const search *shared)
{
    const lg_position *position = lg_game_position(shared->game);
    lg_value value = lg_value_of_result(lg_position_outcome(position).result, position->turn);
    lg_line line = line_of(shared, 1, final_score(value, 0), LG_NO_MOVE);
    line.depth = 0;
    return line;
}

static void avoid_book_losses(search *shared)
{
    lg_move_list *allowed = &shared->allowed;
    int kept = 0;
    for (int i = 0; i < allowed->count; i++) {
        lg_position next = *lg_game_position(shared->game);
        lg_play(&next, allowed->moves[i]);
        if (lg_book_probe(shared->book, &next, NULL) != LG_WIN)
            allowed->moves[kept++] = allowed->moves[i];
    }
    if (kept > 0)
        allowed->count = kept;
}

static bool tables_apply(const search *shared)
{
    const lg_position *position = lg_game_position(shared->game);
    return shared->tables && lg_count_men(position) <= shared->options->table_men &&
           lg_tables_apply(shared->tables, position);
}

/* An ending may lie in any of the book's files, so it is far quicker to find in a tablebase. */
static bool answer_from_book(search *shared, lg_line *best)
{
    const lg_position *position = lg_game_position(shared->game);
    lg_move move;
    if (!shared->book || shared->options->lines > 1 ||
        (tables_apply(shared) &&
         lg_tables_probe(shared->tables, position, &(lg_ending){0}, NULL, NULL)))
        return false;
    if (lg_book_probe(shared->book, position, NULL) == LG_UNKNOWN)
        lg_book_follow(shared->book, shared->game);
    if (lg_book_probe(shared->book, position, &move) == LG_WIN &&
        lg_move_list_has(&shared->allowed, move)) {
        *best = line_of(shared, 1, known_score(LG_WIN, 0), move);
        lg_report_line(shared, best);
        return true;
    }
    /* Only near the start, or on the way to a proof, is it worth looking up every move. */
    if (shared->allowed.count > 1 && (position->fullmove_number <= BOOK_LOOKAHEAD_MOVES ||
                                      lg_book_leads_on(shared->book, position)))
        avoid_book_losses(shared);
    return false;
}

/* The search still runs, to give the move a score. */
static void follow_openings(search *shared)
{
    const lg_position *position = lg_game_position(shared->game);
    if (position->rules.variant == LG_CHESS || !shared->handicap.nodes ||
        !shared->options->use_book || shared->options->lines > 1)
        return;
    lg_random random = {lg_mix(shared->game_seed) ^ position->key};
    lg_move move = lg_draw_antichess_opening(position, &shared->allowed,
                                             shared->handicap.opening_errors, &random);
    if (move != LG_NO_MOVE)
        shared->allowed = (lg_move_list){1, {move}};
}

static bool building_must_stop(void *context)
{
    const search *shared = context;
    return lg_now_us() - shared->started_us > shared->budget.most / 2 ||
           lg_cancelled(&shared->hooks->cancel);
}

/* Given time, a missing tablebase is built, as the book's proofs may end in one. */
static bool probe_root(search *shared, lg_ending_moves *moves)
{
    const lg_position *position = lg_game_position(shared->game);
    lg_ending ending;
    if (!tables_apply(shared))
        return false;
    if (lg_tables_probe(shared->tables, position, &ending, moves, NULL))
        return true;
    lg_tables_hooks hooks = {.cancel = {building_must_stop, shared}};
    return lg_count_men(position) <= MEN_BUILT_IN_PLAY &&
           shared->budget.most >= LEAST_BUILDING_US && shared->node_limit == UINT64_MAX &&
           lg_tables_prepare(shared->tables, position, &hooks, NULL) &&
           lg_tables_probe(shared->tables, position, &ending, moves, NULL);
}

static lg_line table_line(const search *shared, int rank, lg_ending_move first)
{
    int score = known_score(first.ending.value, abs(first.ending.dtz));
    lg_line line = line_of(shared, rank, score, first.move);
    lg_position position = *lg_game_position(shared->game);
    for (;;) {
        lg_ending ending;
        lg_ending_moves moves;
        lg_play(&position, line.moves[line.length - 1]);
        line.table_hits++;
        if (line.length == TABLE_LINE_PLIES ||
            lg_position_outcome(&position).result != LG_ONGOING ||
            !lg_tables_probe(shared->tables, &position, &ending, &moves, NULL))
            return line;
        line.moves[line.length++] = moves.moves[0].move;
    }
}

/* Among moves that draw, the search picks the one that leaves the most room to go wrong. */
static bool answer_from_tables(search *shared, lg_line *best)
{
    lg_ending_moves probed;
    if (!probe_root(shared, &probed))
        return false;
    int count = 0;
    for (int i = 0; i < probed.count; i++)
        if (lg_move_list_has(&shared->allowed, probed.moves[i].move))
            probed.moves[count++] = probed.moves[i];
    lg_ending top = probed.moves[0].ending;
    if (top.wdl == LG_WDL_DRAW && shared->options->lines == 1) {
        shared->allowed.count = 0;
        for (int i = 0; i < count && probed.moves[i].ending.wdl == LG_WDL_DRAW; i++)
            shared->allowed.moves[shared->allowed.count++] = probed.moves[i].move;
        shared->is_known_draw = true;
        return false;
    }
    for (int i = 0; i < lg_min(count, shared->options->lines); i++) {
        lg_line line = table_line(shared, i + 1, probed.moves[i]);
        lg_report_line(shared, &line);
        if (i == 0)
            *best = line;
    }
    return true;
}

bool lg_answer_from_knowledge(search *shared, lg_line *best)
{
    follow_openings(shared);
    if (shared->allowed.count > 0)
        return answer_from_book(shared, best) || answer_from_tables(shared, best);
    *best = final_line(shared);
    return true;
}
