/* The solver against what it shares no search with: the tables, and plain minimax. */
#include "base/random.h"
#include "rules/bitboard.h"
#include "support/support.h"

#include <largesse/fen.h>
#include <largesse/proof.h>
#include <largesse/solver.h>
#include <largesse/tables.h>

static lg_position random_position(lg_random *random, lg_rules rules, int men)
{
    for (;;) {
        lg_setup setup = {.turn = (lg_color)lg_random_below(random, 2),
                          .en_passant = LG_NO_SQUARE,
                          .fullmove_number = 1};
        for (int i = 0; i < men; i++) {
            int piece = rules.variant == LG_CODRUS && i < 2 ? LG_KING : lg_random_below(random, 6);
            setup.men[i < 2 ? i : lg_random_below(random, 2)][piece] |=
                lg_bit(lg_random_below(random, 64));
        }
        lg_position position;
        if (lg_position_from_setup(&position, rules, &setup, NULL) == LG_SETUP_OK &&
            lg_position_outcome(&position).result == LG_ONGOING)
            return position;
    }
}

static lg_solution solved(lg_solver *solver, const lg_position *position, lg_solve_request request)
{
    lg_error error;
    lg_solution solution;
    char fen[LG_FEN_SIZE];
    if (!lg_solve(solver, position, &request, &solution, &error))
        fail_msg("%s: %s", lg_position_to_fen(position, fen), error.message);
    lg_proof_destroy(solution.proof);
    return solution;
}

static void assert_agrees(const lg_position *position, const lg_solution *solution, lg_value truth)
{
    char fen[LG_FEN_SIZE];
    if ((solution->value != LG_UNKNOWN && solution->value != truth) ||
        (solution->cannot_win && truth == LG_WIN) || (solution->cannot_lose && truth == LG_LOSS))
        fail_msg("%s (%s) is a %s, not a %s", lg_position_to_fen(position, fen),
                 lg_stalemate_name(position->rules.stalemate), lg_value_name(truth),
                 lg_value_name(solution->value));
}

static void with_the_tables_off_it_agrees_with_them(void **state)
{
    (void)state;
    enum { ENDINGS = 50 };
    lg_random random = {1929};
    lg_solver *solver = lg_solver_create(&(lg_solver_options){1, 64, NULL, false}, NULL);
    int found[4] = {0};
    for (lg_stalemate rule = LG_STALEMATE_WIN; rule <= LG_STALEMATE_DRAW; rule++) {
        lg_tables *tables = lg_tables_open(&(lg_tables_options){rule, .threads = 1}, NULL);
        for (int i = 0; i < ENDINGS; i++) {
            lg_position position =
                random_position(&random, (lg_rules){LG_ANTICHESS, rule}, 2 + (i % 4 != 0));
            position.halfmove_clock = (uint16_t)(i % 3 ? 0 : 85 + lg_random_below(&random, 15));
            lg_ending ending;
            lg_ending_moves moves;
            assert_true(lg_tables_prepare(tables, &position, NULL, NULL));
            assert_true(lg_tables_probe(tables, &position, &ending, &moves, NULL));
            lg_solution solution =
                solved(solver, &position, (lg_solve_request){.nodes = 150000, .keep_proof = i % 2});
            assert_agrees(&position, &solution, ending.value);
            found[solution.value - LG_LOSS]++;
            for (int m = 0; m < moves.count; m++)
                if (moves.moves[m].move == solution.move)
                    assert_int_equal(moves.moves[m].ending.value, ending.value);
            assert_int_equal(solution.move != LG_NO_MOVE, solution.value != LG_UNKNOWN);
        }
        lg_tables_close(tables);
    }
    lg_solver_destroy(solver);
    print_message("%d losses, %d draws, %d wins, %d unknown\n", found[0], found[1], found[2],
                  found[3]);
    for (int value = 0; value < 3; value++)
        assert_true(found[value] >= 10);
    assert_true(found[LG_UNKNOWN - LG_LOSS] < ENDINGS);
}

static bool wins_within(const lg_position *position, lg_color winner, int plies);

/* Take Me: whether the mover, having named a victim, gets its way with every capturer. */
static bool mover_prevails(const lg_position *position, const lg_move_list *captures,
                           lg_color winner, int plies)
{
    lg_bitboard capturers = 0, suitable = 0;
    for (int i = 0; i < captures->count; i++) {
        lg_position next = *position;
        lg_play(&next, captures->moves[i]);
        capturers |= lg_bit(lg_move_from(captures->moves[i]));
        if (wins_within(&next, winner, plies - 1) == (position->turn == winner))
            suitable |= lg_bit(lg_move_from(captures->moves[i]));
    }
    return suitable == capturers;
}

static bool wins_within(const lg_position *position, lg_color winner, int plies)
{
    lg_result result = lg_position_outcome(position).result;
    if (result != LG_ONGOING || plies == 0)
        return result == lg_win_for(winner);
    lg_move_list moves;
    lg_legal_moves(position, &moves);
    for (int i = 0; i < moves.count; i++) {
        lg_square victim = lg_move_victim(position, moves.moves[i]);
        lg_move_list ways = {1, {moves.moves[i]}};
        if (position->rules.variant == LG_TAKEME && victim != LG_NO_SQUARE)
            lg_captures_of(position, victim, &ways);
        if (mover_prevails(position, &ways, winner, plies))
            return position->turn == winner;
    }
    return position->turn != winner;
}

static void quickest_wins_agree_with_minimax_in_every_form(void **state)
{
    (void)state;
    enum { DEPTH = 5 };
    lg_random random = {1874};
    lg_solver *solver = lg_solver_create(&(lg_solver_options){1, 16, NULL, false}, NULL);
    for (lg_variant variant = LG_ANTICHESS; variant < LG_CHESS; variant++) {
        int short_wins = 0;
        for (int i = 0; i < 60; i++) {
            lg_position position = random_position(&random, lg_rules_of(variant), 3 + i % 3);
            lg_solution solution =
                solved(solver, &position, (lg_solve_request){.nodes = 20000, .shortest = true});
            for (lg_color winner = LG_WHITE; winner <= LG_BLACK; winner++) {
                int plies = 1;
                while (plies <= DEPTH && !wins_within(&position, winner, plies))
                    plies++;
                bool is_claimed = solution.value == (winner == position.turn ? LG_WIN : LG_LOSS);
                if (plies <= DEPTH) {
                    assert_true(is_claimed);
                    assert_int_equal(solution.plies, plies);
                    short_wins++;
                } else if (is_claimed && solution.plies) {
                    assert_true(solution.plies > DEPTH);
                }
            }
        }
        assert_true(short_wins >= 5);
    }
    lg_solver_destroy(solver);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_the_tables_off_it_agrees_with_them),
        cmocka_unit_test(quickest_wins_agree_with_minimax_in_every_form),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
