/* lg_solve(): from a position to a solution that the verifier stands behind. */
#include "proof/book.h"
#include "proof/store.h"
#include "solver/checkpoint.h"
#include "solver/settle.h"

/* How much of the book a call unpacks unasked: so much, and more by the millisecond; or with no
 * limit the most. */
enum { LEAST_BOOK_SIZE = 20000, BOOK_SIZE_PER_MS = 200, MOST_BOOK_SIZE = 500000 };

enum { LARGE_PROOF_SIZE = 1 << 22, ANY_LENGTH = -1 };

/* Writing out a hold may take this much, and a few times the search's nodes. */
enum { LEAST_HOLD_NODES = 1 << 20 };

static void set_value(lg_solution *solution, lg_value value)
{
    solution->value = value;
    solution->cannot_win = value != LG_WIN;
    solution->cannot_lose = value != LG_LOSS;
}

static void set_move(lg_solution *solution, lg_move move)
{
    solution->move = solution->line[0] = move;
    solution->length = move != LG_NO_MOVE;
}

/* Takes the value, the size and the main line from the solution's proof of a win. */
static bool describe_win(const lg_solve_run *run, lg_solution *solution, lg_error *error)
{
    lg_game game;
    if (!lg_game_init(&game, &run->position, error))
        return false;
    /* An ending's length is not the tablebases' to give, so a quickest win plays its own moves. */
    lg_tables *tables = solution->plies ? NULL : run->solver->options.tables;
    bool played = lg_proof_play_out(solution->proof, &game, tables, error);
    if (played) {
        bool is_ours = lg_proof_prover(solution->proof) == run->position.turn;
        set_value(solution, is_ours ? LG_WIN : LG_LOSS);
        solution->length = lg_min(game.plies, LG_MAX_SOLUTION_LINE);
        for (int i = 0; i < solution->length; i++)
            solution->line[i] = game.moves[i];
        solution->move = solution->line[0];
    }
    lg_game_destroy(&game);
    return played;
}

static bool find_smaller_proof(lg_solve_run *run, lg_color winner, lg_solution *solution,
                               lg_error *error)
{
    lg_state root = lg_solve_run_root(run);
    /* So few nodes could save little of it, and a second proof would double the memory. */
    if (lg_proof_size(solution->proof) > run->request->shrink_nodes &&
        lg_proof_size(solution->proof) > LARGE_PROOF_SIZE)
        return lg_proof_shrink(solution->proof, &run->overdue, error);
    if (!lg_shrink_win(run, winner, run->request->shrink_nodes, error))
        return false;
    lg_proof *other = lg_extract_win(run, &root, winner, error);
    if (!other)
        return false;
    if (lg_proof_size(other) <= lg_proof_size(solution->proof))
        lg_proof_swap(solution->proof, other);
    lg_proof_destroy(other);
    return lg_proof_shrink(solution->proof, &run->overdue, error);
}

static bool improve_proof(lg_solve_run *run, lg_color winner, lg_solution *solution,
                          lg_error *error)
{
    const lg_solve_request *request = run->request;
    if (request->shortest && !lg_find_quickest_win(run, winner, solution, error))
        return false;
    return solution->plies || !request->shrink_nodes ||
           find_smaller_proof(run, winner, solution, error);
}

/* The first proof is verified before a better one is sought, so that stopping loses no win. */
static bool prove_win(lg_solve_run *run, lg_color winner, lg_solution *solution, lg_error *error)
{
    lg_state root = lg_solve_run_root(run);
    lg_error failure;
    if (!(solution->proof = lg_extract_win(run, &root, winner, error)))
        return false;
    if (!improve_proof(run, winner, solution, &failure) && failure.code != LG_ERROR_CANCELLED)
        return lg_fail_as(error, failure);
    return describe_win(run, solution, error);
}

/* A move after which the opponent has no win, by the graph or the tablebases. */
static lg_move drawing_move(lg_solve_run *run, const lg_finding *finding)
{
    lg_color us = run->position.turn;
    lg_tables *tables = run->solver->options.tables;
    if (finding->holds[us]) {
        lg_move move = lg_proof_move(finding->holds[us], &run->position, tables);
        if (move != LG_NO_MOVE)
            return move;
    }
    /* Whole moves, so that in Take Me the promotion is right too. */
    lg_move_list moves;
    lg_legal_moves(&run->position, &moves);
    lg_state root = lg_solve_run_root(run);
    for (int i = 0; i < moves.count; i++) {
        lg_move choices[LG_MAX_MOVES];
        lg_state state = root, next;
        lg_passage passage;
        int count;
        bool is_safe = true;
        do {
            count = lg_state_advance(&run->search->game, &state, moves.moves[i], &next, &passage,
                                     choices);
            is_safe &= lg_edge_denies(lg_search_judge(run->search, &next, count), !us);
            state = next;
        } while (state.stage != LG_CHOOSING_MOVE && passage.plies == 0);
        if (is_safe)
            return moves.moves[i];
    }
    return LG_NO_MOVE;
}

static bool prove_draw(lg_solve_run *run, const lg_finding *finding, lg_solution *solution,
                       lg_error *error)
{
    set_value(solution, LG_DRAW);
    set_move(solution, drawing_move(run, finding));
    if (!run->request->keep_proof || !finding->holds[LG_WHITE] || !finding->holds[LG_BLACK])
        return true;
    lg_proof *proof = lg_solve_run_proof(run, LG_CLAIM_DRAW, LG_WHITE, error);
    solution->proof = proof;
    return proof && lg_proof_merge(proof, finding->holds[LG_WHITE], error) &&
           lg_proof_merge(proof, finding->holds[LG_BLACK], error) &&
           lg_proof_finish(proof, run->solver->options.tables, &run->overdue, error);
}

/* Turns what the search has shown into verified holds, if they are small enough. */
static bool verify_denials(lg_solve_run *run, lg_finding *finding, lg_error *error)
{
    uint64_t nodes = 4 * lg_solve_run_nodes(run) + LEAST_HOLD_NODES;
    for (lg_color holder = LG_WHITE; holder <= LG_BLACK; holder++) {
        lg_proof **hold = &finding->holds[holder];
        if (!finding->denied[!holder] || *hold)
            continue;
        lg_solve_run_enter(run, LG_STAGE_VERIFYING);
        if (!lg_extract_hold(run, holder, nodes, hold, error))
            return false;
    }
    return true;
}

static bool solve_by_search(lg_solve_run *run, lg_solution *solution, lg_error *error)
{
    lg_color us = run->position.turn;
    lg_finding finding;
    bool ok = lg_settle(run, &finding, error);
    bool is_strict = run->request->keep_proof;
    if (ok && is_strict && !lg_edge_is_won(finding.verdict))
        ok = verify_denials(run, &finding, error);
    if (ok && lg_edge_is_won(finding.verdict)) {
        lg_color winner = lg_edge_wins_for(finding.verdict, us) ? us : lg_opponent(us);
        ok = prove_win(run, winner, solution, error);
    } else if (ok && finding.denied[us] && finding.denied[!us]) {
        ok = prove_draw(run, &finding, solution, error);
    } else if (ok) {
        solution->cannot_win = finding.denied[us] && (!is_strict || finding.holds[!us]);
        solution->cannot_lose = finding.denied[!us] && (!is_strict || finding.holds[us]);
    }
    lg_proof_destroy(finding.holds[LG_WHITE]);
    lg_proof_destroy(finding.holds[LG_BLACK]);
    return ok;
}

/* The book's proofs were verified as they went in, and a large one takes seconds to do again. */
static bool solve_by_book(lg_solve_run *run, lg_value value, lg_move move, lg_solution *solution,
                          lg_error *error)
{
    const lg_solve_request *request = run->request;
    const lg_solver *solver = run->solver;
    uint64_t size = 0;
    uint64_t most = LEAST_BOOK_SIZE + request->nodes / 8 + request->time_ms * BOOK_SIZE_PER_MS;
    most = request->time_ms || request->nodes ? most : MOST_BOOK_SIZE;
    bool is_counted =
        request->keep_proof || lg_book_proof_size(solver->book, &run->position, most, &size);
    if (!is_counted || size > most ||
        (size && lg_book_starts_outline(solver->book, &run->position))) {
        set_value(solution, value);
        set_move(solution, move);
        solution->proof_size = is_counted ? size : 0;
        return true;
    }
    lg_error failure;
    solution->proof = lg_book_proof(solver->book, &run->position, solver->options.tables,
                                    &run->overdue, &failure);
    if (solution->proof) {
        solution->proof->basis.fifty_moves_off = run->search->game.basis.fifty_moves_off;
        return describe_win(run, solution, error);
    }
    set_value(solution, value);
    set_move(solution, move);
    return (failure.code == LG_ERROR_CANCELLED && !request->keep_proof) ||
           lg_fail_as(error, failure);
}

static bool solve_ended(const lg_solve_run *run, lg_result result, lg_solution *solution,
                        lg_error *error)
{
    lg_color winner = result == LG_BLACK_WINS ? LG_BLACK : LG_WHITE;
    set_value(solution, lg_value_of_result(result, run->position.turn));
    solution->proof =
        lg_solve_run_proof(run, result == LG_DRAWN ? LG_CLAIM_DRAW : LG_CLAIM_WIN, winner, error);
    return solution->proof && lg_proof_finish(solution->proof, NULL, NULL, error);
}

static bool solve_within(lg_solve_run *run, int plies, lg_solution *solution, lg_error *error)
{
    bool asks_win = run->request->question == LG_ASK_WIN;
    lg_color winner = asks_win ? run->position.turn : lg_opponent(run->position.turn);
    lg_edge denial;
    if (!lg_find_win_within(run, winner, plies, &solution->proof, &denial, error))
        return false;
    if (solution->proof) {
        solution->plies = plies;
        return describe_win(run, solution, error);
    }
    *(asks_win ? &solution->cannot_win : &solution->cannot_lose) = lg_edge_denies(denial, winner);
    if (solution->cannot_lose && lg_is_legal(&run->position, denial.move))
        set_move(solution, denial.move);
    return true;
}

static bool answer(lg_solve_run *run, int plies, lg_solution *solution, lg_error *error)
{
    const lg_position *position = &run->position;
    lg_result result = lg_position_outcome(position).result;
    if (result != LG_ONGOING)
        return solve_ended(run, result, solution, error);
    if (plies != ANY_LENGTH)
        return solve_within(run, plies, solution, error);

    const lg_solver *solver = run->solver;
    lg_move move;
    lg_value value = solver->book && !run->request->shortest
                         ? lg_book_probe(solver->book, position, &move)
                         : LG_UNKNOWN;
    if (value != LG_UNKNOWN)
        return solve_by_book(run, value, move, solution, error);
    return solve_by_search(run, solution, error);
}

bool lg_solve_within(lg_solver *solver, const lg_position *position, int plies,
                     const lg_solve_request *request, lg_solution *solution, lg_error *error)
{
    const lg_solve_request unlimited = {0};
    request = request ? request : &unlimited;
    *solution = (lg_solution){.value = LG_UNKNOWN};
    lg_solve_run run;
    lg_error failure;
    bool ok = lg_solve_run_begin(&run, solver, position, request, &failure) &&
              answer(&run, plies, solution, &failure);
    lg_solve_run_end(&run);

    if (ok && solution->proof)
        solution->proof_size = lg_proof_size(solution->proof);
    if (!ok || !request->keep_proof) {
        lg_proof_destroy(solution->proof);
        solution->proof = NULL;
    }
    if (!ok)
        *solution = (lg_solution){.value = LG_UNKNOWN};
    solution->nodes = lg_solve_run_nodes(&run);
    if (!ok && failure.code != LG_ERROR_CANCELLED)
        return lg_fail_as(error, failure);
    return solution->value != LG_UNKNOWN || !request->checkpoint ||
           lg_checkpoint_keep(solver, request->checkpoint, error);
}

bool lg_solve(lg_solver *solver, const lg_position *position, const lg_solve_request *request,
              lg_solution *solution, lg_error *error)
{
    return lg_solve_within(solver, position, ANY_LENGTH, request, solution, error);
}
