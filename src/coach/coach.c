#include "coach/internal.h"

#include "base/clock.h"
#include "base/error.h"
#include "proof/book.h"
#include "rules/outcome.h"
#include "rules/variant.h"
#include "solver/internal.h"
#include "tablebase/dtm.h"
#include "tablebase/probe.h"

enum {
    DEFAULT_HASH_MB = 256,
    ENGINE_HASH_MB = 16,
    BOOK_DEFENCE_LIMIT = 1000, /* any defence with a larger proof is stubborn enough */
};

lg_coach *lg_coach_create(const lg_coach_options *options, lg_error *error)
{
    lg_coach *coach = calloc(1, sizeof *coach);
    if (!coach) {
        lg_fail_memory(error);
        return NULL;
    }
    coach->options = *options;
    coach->book = lg_book_open(error);
    if (!coach->book) {
        free(coach);
        return NULL;
    }
    lg_book_use_tables(coach->book, options->tables[LG_STALEMATE_WIN]);
    return coach;
}

void lg_coach_use_library(lg_coach *coach, lg_library *library)
{
    lg_book_use_library(coach->book, library);
}

void lg_coach_set_basis(lg_coach *coach, lg_basis basis) { coach->basis = basis; }

void lg_coach_on_proof(lg_coach *coach, void (*hear)(void *context, const lg_proof *proof),
                       void *context)
{
    coach->on_proof = hear;
    coach->context = context;
}

void lg_coach_forget(lg_coach *coach)
{
    lg_solver_destroy(coach->solver);
    lg_engine_destroy(coach->engine);
    lg_proof_destroy(coach->draw);
    coach->draw = NULL;
    coach->solver = NULL;
    coach->engine = NULL;
}

void lg_coach_destroy(lg_coach *coach)
{
    if (!coach)
        return;
    lg_coach_forget(coach);
    lg_people_destroy(coach->people);
    lg_book_close(coach->book);
    free(coach);
}

static bool may_go_on(const lg_coach *coach, lg_error *error)
{
    return !lg_cancelled(&coach->options.hooks.cancel) || lg_fail_cancelled(error);
}

lg_tables *lg_coach_tables(const lg_coach *coach, lg_rules rules)
{
    return lg_is_plain_antichess(rules.variant) ? coach->options.tables[rules.stalemate] : NULL;
}

static bool take_up(lg_coach *coach, lg_rules rules, lg_error *error)
{
    lg_tables *tables = lg_coach_tables(coach, rules);
    if (tables == coach->tables)
        return may_go_on(coach, error);
    lg_tables_hooks silent = {.cancel = coach->options.hooks.cancel};
    if (tables && !lg_tables_build_all(tables, LG_TABLES_SMALL_MEN, &silent, error))
        return false;
    lg_coach_forget(coach);
    coach->tables = tables;
    return true;
}

lg_effort lg_effort_for(int time_ms) { return (lg_effort){.deadline_ms = lg_now_ms() + time_ms}; }

static void settle(lg_verdict *verdict, lg_value value, lg_move move)
{
    verdict->least = verdict->most = value;
    verdict->line.moves[0] = move;
    verdict->line.length = move != LG_NO_MOVE;
}

/* Best play is by the distance to the end where that is built, and else by DTZ. */
static bool look_up_ending(const lg_coach *coach, const lg_position *position, lg_verdict *verdict)
{
    lg_tables *tables = lg_coach_tables(coach, position->rules);
    bool is_off = coach->basis.fifty_moves_off;
    lg_ending ending;
    lg_ending_moves ranked;
    if (!lg_tables_apply(tables, position) ||
        !lg_tables_probe(tables, position, &ending, NULL, NULL))
        return false;
    ending = is_off ? lg_ending_unclocked(ending) : ending;
    lg_move move =
        ending.value == LG_DRAW ? LG_NO_MOVE : lg_dtm_best_move(tables, position, is_off);
    verdict->stubbornness = abs(move == LG_NO_MOVE ? ending.dtz : lg_dtm_of(tables, position));
    if (move == LG_NO_MOVE && !lg_tables_probe(tables, position, &(lg_ending){0}, &ranked, NULL))
        return false;
    settle(verdict, ending.value, move == LG_NO_MOVE ? ranked.moves[0].move : move);
    return true;
}

static bool look_up_book(const lg_coach *coach, const lg_position *position, lg_verdict *verdict)
{
    lg_move move = LG_NO_MOVE;
    lg_value value = lg_book_probe(coach->book, position, &move);
    if (value == LG_UNKNOWN || (value == LG_WIN && move == LG_NO_MOVE))
        return false;
    if (value == LG_LOSS)
        move = lg_book_defence(coach->book, position, BOOK_DEFENCE_LIMIT);
    verdict->stubbornness = LG_MAX_SOLUTION_LINE;
    settle(verdict, value, move);
    return true;
}

/* Only the distance to the end tells whether a win comes in time. */
static bool look_up_in_time(const lg_coach *coach, const lg_position *position, lg_effort effort,
                            lg_verdict *verdict)
{
    lg_tables *tables = lg_coach_tables(coach, position->rules);
    int dtm = lg_dtm_of(tables, position);
    if (dtm == LG_NO_DTM || !look_up_ending(coach, position, verdict))
        return false;
    if (abs(dtm) >= effort.horizon)
        verdict->least = verdict->most = LG_DRAW;
    else if (abs(dtm) > LG_FIFTY_MOVES && !coach->basis.fifty_moves_off &&
             verdict->least != LG_DRAW)
        *verdict = lg_verdict_open(); /* the clock may forbid the quickest way */
    return true;
}

/* The answers that need no search. */
static bool look_up(const lg_coach *coach, lg_position position, lg_effort effort,
                    lg_verdict *verdict)
{
    if (coach->basis.fifty_moves_off || effort.horizon)
        position.halfmove_clock = 0;
    lg_result result = lg_position_outcome(&position).result;
    if (result != LG_ONGOING) {
        settle(verdict, lg_value_of_result(result, position.turn), LG_NO_MOVE);
        return true;
    }
    return effort.horizon ? look_up_in_time(coach, &position, effort, verdict)
                          : look_up_ending(coach, &position, verdict) ||
                                look_up_book(coach, &position, verdict);
}

bool lg_coach_look_up(const lg_coach *coach, const lg_position *position, lg_verdict *verdict)
{
    *verdict = lg_verdict_open();
    return look_up(coach, *position, (lg_effort){0}, verdict);
}

static bool hire_solver(lg_coach *coach, lg_error *error)
{
    lg_solver_options options = lg_solver_defaults();
    options.threads = coach->options.threads ? coach->options.threads : 1;
    options.hash_mb = coach->options.hash_mb ? coach->options.hash_mb : DEFAULT_HASH_MB;
    options.tables = coach->tables;
    options.use_book = false; /* look_up() asks it, without unpacking a whole proof */
    if (!coach->solver && !(coach->solver = lg_solver_create(&options, error)))
        return false;
    lg_solver_set_fifty_moves(coach->solver, !coach->basis.fifty_moves_off);
    lg_solver_use_five_men(coach->solver, coach->basis.five_men);
    return true;
}

static void narrow_by_draw(const lg_coach *coach, const lg_position *position, lg_verdict *verdict)
{
    const lg_proof *draw = coach->draw;
    if (!draw || (coach->basis.fifty_moves_off && lg_proof_fifty_moves(draw)))
        return;
    if (verdict->most == LG_WIN &&
        lg_proof_holds_at(draw, position, !position->turn, coach->tables))
        verdict->most = LG_DRAW;
    if (verdict->least == LG_LOSS &&
        lg_proof_holds_at(draw, position, position->turn, coach->tables)) {
        verdict->least = LG_DRAW;
        verdict->line.moves[0] = lg_proof_move(draw, position, coach->tables);
        verdict->line.length = verdict->line.moves[0] != LG_NO_MOVE;
    }
}

/* Takes the proof over. */
static void take_proof(lg_coach *coach, lg_proof *proof)
{
    bool is_win = lg_proof_claim(proof) == LG_CLAIM_WIN;
    if (is_win && coach->on_proof)
        coach->on_proof(coach->context, proof);
    if (!is_win && (!coach->draw || lg_proof_size(proof) > lg_proof_size(coach->draw))) {
        lg_proof_destroy(coach->draw);
        coach->draw = proof;
    } else {
        lg_proof_destroy(proof);
    }
}

bool lg_coach_judge(lg_coach *coach, const lg_position *position, lg_effort effort,
                    lg_verdict *verdict, lg_error *error)
{
    *verdict = lg_verdict_open();
    if (!take_up(coach, position->rules, error))
        return false;
    lg_solve_request request = {
        .question = effort.question,
        .time_ms = effort.deadline_ms ? effort.deadline_ms - lg_now_ms() : 0,
        .nodes = effort.nodes,
        .keep_proof = true, /* or a draw would not be verified */
        .shortest = effort.quickest,
        .cancel = coach->options.hooks.cancel,
    };
    if (look_up(coach, *position, effort, verdict))
        return true;
    narrow_by_draw(coach, position, verdict);
    /* A search counts the plies on its fifty-move clock, and so can count no further. */
    if (lg_verdict_answers(verdict, effort.question) || effort.horizon - 1 > LG_FIFTY_MOVES ||
        (effort.deadline_ms && request.time_ms <= 0))
        return true;

    lg_solution solution;
    if (!hire_solver(coach, error) ||
        !(effort.horizon ? lg_solve_within(coach->solver, position, effort.horizon - 1, &request,
                                           &solution, error)
                         : lg_solve(coach->solver, position, &request, &solution, error)))
        return false;
    bool known = solution.proof != NULL;
    if (known)
        take_proof(coach, solution.proof);
    if (!known && solution.value != LG_UNKNOWN)
        return may_go_on(coach, error);
    verdict->least = known ? solution.value : solution.cannot_lose ? LG_DRAW : LG_LOSS;
    verdict->most = known ? solution.value : solution.cannot_win ? LG_DRAW : LG_WIN;
    verdict->proof_size = solution.proof_size;
    verdict->stubbornness = verdict->line.length = solution.length;
    memcpy(verdict->line.moves, solution.line, (size_t)verdict->line.length * sizeof(lg_move));
    narrow_by_draw(coach, position, verdict);
    return may_go_on(coach, error);
}

void lg_coach_extend(lg_coach *coach, const lg_position *start, lg_variation *line)
{
    lg_position position = *start;
    for (int ply = 0; ply < LG_MAX_SOLUTION_LINE; ply++) {
        if (ply == line->length) {
            lg_verdict next;
            if (!lg_coach_look_up(coach, &position, &next) || next.least == LG_DRAW ||
                !next.line.length)
                return;
            line->moves[line->length++] = next.line.moves[0];
        }
        lg_play(&position, line->moves[ply]);
    }
}

bool lg_coach_evaluate(lg_coach *coach, const lg_game *game, const lg_limits *limits, lg_line *best,
                       lg_error *error)
{
    if (!take_up(coach, game->positions->rules, error))
        return false;
    if (!coach->engine) {
        lg_engine_options options = lg_engine_defaults();
        options.threads = 1;
        options.hash_mb = ENGINE_HASH_MB;
        options.level = LG_MAX_LEVEL;
        options.use_book = false;
        options.tables = coach->tables;
        coach->engine = lg_engine_create(&options, error);
        if (!coach->engine)
            return false;
    }
    lg_search_hooks hooks = {.cancel = coach->options.hooks.cancel};
    lg_engine_search(coach->engine, game, limits, &hooks, best);
    return may_go_on(coach, error);
}

bool lg_coach_evaluate_move(lg_coach *coach, lg_game *game, lg_move move, uint64_t nodes,
                            int *centipawns, lg_error *error)
{
    lg_line best;
    if (!lg_game_play(game, move, error))
        return false;
    bool ok = lg_coach_evaluate(coach, game, &(lg_limits){.nodes = nodes}, &best, error);
    lg_game_undo(game);
    *centipawns = ok ? -best.score.centipawns : 0;
    return ok;
}

bool lg_coach_predict(lg_coach *coach, const lg_game *game, int rating,
                      lg_prediction moves[LG_MAX_MOVES], int *count, lg_error *error)
{
    if (!coach->people && !(coach->people = lg_people_create(NULL, error)))
        return false;
    *count = lg_people_predict(coach->people, game, rating, moves);
    return may_go_on(coach, error);
}
