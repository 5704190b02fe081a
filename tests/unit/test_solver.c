#include "base/random.h"
#include "solver/checkpoint.h"
#include "support/support.h"

#include <largesse/proof.h>
#include <largesse/solver.h>

#include <stdlib.h>

static const char TORNGREN[] = "8/8/p7/8/8/8/7P/8 w - - 0 1";

/* Black wins, in some tens of thousands of nodes. */
static const char HARD_ENOUGH[] = "rnbqkb1r/pppppppp/7n/8/8/2N4P/PPPPPPP1/R1BQKBNR b - - 2 2";

static lg_solver *solver_of(int threads, size_t hash_mb)
{
    lg_error error;
    lg_solver *solver =
        lg_solver_create(&(lg_solver_options){threads, hash_mb, NULL, false}, &error);
    assert_succeeds(solver, error);
    return solver;
}

static lg_solution solved(lg_solver *solver, const lg_position *position, lg_solve_request request)
{
    lg_error error;
    lg_solution solution;
    assert_succeeds(lg_solve(solver, position, &request, &solution, &error), error);
    return solution;
}

static lg_solution solved_afresh(const lg_position *position, lg_solve_request request)
{
    lg_solver *solver = solver_of(1, 64);
    lg_solution solution = solved(solver, position, request);
    lg_solver_destroy(solver);
    return solution;
}

static lg_position after(const char *moves)
{
    lg_game game = game_of(LG_ANTICHESS, NULL, moves);
    lg_position position = *lg_game_position(&game);
    lg_game_destroy(&game);
    return position;
}

static lg_result result_of_line(const lg_position *start, const lg_solution *solution)
{
    lg_position position = *start;
    for (int i = 0; i < solution->length; i++) {
        assert_true(lg_is_legal(&position, solution->line[i]));
        lg_play(&position, solution->line[i]);
    }
    return lg_position_outcome(&position).result;
}

static void each_form_and_rule_has_its_value(void **state)
{
    (void)state;
    static const char blocked[] = "8/8/8/p6p/7P/P7/8/8 w - -";
    static const struct {
        lg_variant variant;
        lg_stalemate stalemate;
        const char *fen;
        lg_value value;
    } cases[] = {
        {LG_ANTICHESS, LG_STALEMATE_WIN, TORNGREN, LG_WIN},
        {LG_ANTICHESS, LG_STALEMATE_WIN, "8/1R6/8/8/8/8/1q6/2B1q3 w - -", LG_WIN},
        {LG_TAKEME, LG_STALEMATE_WIN, "8/1R6/8/8/8/8/1q6/2B1q3 w - -", LG_LOSS},
        {LG_TAKEME, LG_STALEMATE_WIN, "1n6/2BP4/8/1q6/8/8/8/8 b - -", LG_LOSS},
        {LG_CODRUS, LG_STALEMATE_WIN, "5q2/3P4/8/8/8/8/2Rk4/2q1K3 w - -", LG_WIN},
        {LG_CODRUS, LG_STALEMATE_WIN, "n1K5/4P3/k7/8/1r5P/8/8/8 b - -", LG_LOSS},
        {LG_ANTICHESS, LG_STALEMATE_WIN, blocked, LG_LOSS},
        {LG_SUICIDE, LG_STALEMATE_FEWER, blocked, LG_DRAW},
        {LG_ANTICHESS, LG_STALEMATE_JOINT, blocked, LG_DRAW},
        {LG_ANTICHESS, LG_STALEMATE_DRAW, blocked, LG_DRAW},
        {LG_ANTICHESS, LG_STALEMATE_WIN, "2b5/8/8/8/8/8/8/2B5 w - -", LG_DRAW},
        {LG_ANTICHESS, LG_STALEMATE_WIN, "7k/8/8/8/8/8/8/K7 w - -", LG_DRAW},
        {LG_TAKEME, LG_STALEMATE_WIN, "7k/8/8/8/8/8/8/K7 w - -", LG_DRAW},
        {LG_ANTICHESS, LG_STALEMATE_WIN, "8/8/8/8/8/8/8/K7 b - -", LG_WIN},
    };
    /* One solver for all, as what it learned under other rules must not leak. */
    lg_solver *solver = solver_of(1, 64);
    for (int i = 0; i < LG_COUNT_OF(cases); i++) {
        lg_position position = position_of(cases[i].variant, cases[i].fen);
        position.rules.stalemate = cases[i].stalemate;
        lg_solution solution = solved(solver, &position, (lg_solve_request){.keep_proof = true});
        assert_int_equal(solution.value, cases[i].value);
        assert_non_null(solution.proof);
        assert_true(lg_proof_verify(solution.proof, NULL, NULL, NULL));
        lg_proof_destroy(solution.proof);
        if (solution.value != LG_DRAW)
            assert_int_equal(result_of_line(&position, &solution),
                             lg_win_for(position.turn ^ (solution.value == LG_LOSS)));
    }
    lg_solver_destroy(solver);
}

static void the_clock_counts(void **state)
{
    (void)state;
    lg_solver *solver = solver_of(1, 64);
    lg_position position = position_of(LG_ANTICHESS, "7k/8/8/8/8/8/8/R7 w - -");
    lg_solution quickest = solved(solver, &position, (lg_solve_request){.shortest = true});
    assert_true(quickest.is_quickest);

    /* With two men every ply but the last is quiet, and a win on the hundredth stands. */
    position.halfmove_clock = (uint16_t)(100 - quickest.plies);
    assert_int_equal(solved(solver, &position, (lg_solve_request){0}).value, LG_WIN);
    position.halfmove_clock++;
    lg_solution late = solved(solver, &position, (lg_solve_request){.keep_proof = true});
    assert_int_equal(late.value, LG_DRAW);
    assert_non_null(late.proof);
    assert_true(lg_is_legal(&position, late.move));
    lg_proof_destroy(late.proof);
    lg_solver_destroy(solver);
}

static void the_quick_openings_lose_by_move_seventeen(void **state)
{
    (void)state;
    static const char *const openings[] = {"e4", "d4", "d3"};
    for (int i = 0; i < LG_COUNT_OF(openings); i++) {
        lg_position position = after(openings[i]);
        lg_solution solution =
            solved_afresh(&position, (lg_solve_request){.shortest = true, .nodes = 100000});
        assert_int_equal(solution.plies, 32);
        assert_int_equal(solution.length, 32);
        assert_int_equal(result_of_line(&position, &solution), LG_BLACK_WINS);
    }
}

static void the_quickest_win_may_be_a_stalemate(void **state)
{
    (void)state;
    /* After 1.a4 White is stalemated, with two men that would take four plies to shed. */
    lg_position position = position_of(LG_ANTICHESS, "8/8/2p4p/p1P5/8/P7/8/8 w - -");
    lg_solution solution = solved_afresh(&position, (lg_solve_request){.shortest = true});
    assert_int_equal(solution.plies, 2);
    assert_true(solution.is_quickest);
}

static void steering_is_followed_until_it_fails(void **state)
{
    (void)state;
    lg_position position = position_of(LG_ANTICHESS, "7k/8/8/8/8/8/8/R7 w - -");
    static const char *const winners[] = {"Ra2", "Rb1"};
    for (int i = 0; i < LG_COUNT_OF(winners); i++) {
        lg_steering steering = {position, move_of(&position, winners[i])};
        lg_solve_request request = {LG_ASK_WIN, .steering = &steering, .steering_count = 1};
        assert_int_equal(solved_afresh(&position, request).move, steering.move);
    }
    position = position_of(LG_ANTICHESS, TORNGREN);
    lg_steering wrong = {position, move_of(&position, "h4")};
    lg_solve_request request = {LG_ASK_WIN, .steering = &wrong, .steering_count = 1};
    assert_int_equal(solved_afresh(&position, request).move, move_of(&position, "h3"));
}

static void steering_that_closes_a_circle_is_ignored(void **state)
{
    (void)state;
    lg_position root = position_of(LG_ANTICHESS, "7k/8/8/8/8/8/8/R7 w - -");
    lg_position next = position_of(LG_ANTICHESS, "6k1/8/8/8/8/8/8/1R6 w - -");
    lg_steering steering[] = {{root, move_of(&root, "Rb1")}, {next, move_of(&next, "Ra1")}};
    lg_solve_request request = {LG_ASK_WIN, .steering = steering, .steering_count = 1};
    lg_solution first_alone = solved_afresh(&root, request);
    request.steering_count = 2;
    lg_solution both = solved_afresh(&root, request);
    assert_int_equal(both.move, steering[0].move);
    assert_int_equal(both.nodes, first_alone.nodes);

    steering[1].move = move_of(&next, "Rc1");
    assert_int_not_equal(solved_afresh(&root, request).nodes, first_alone.nodes);
}

static void shrinking_makes_a_smaller_proof(void **state)
{
    (void)state;
    lg_position position = position_of(LG_ANTICHESS, HARD_ENOUGH);
    lg_solution first = solved_afresh(&position, (lg_solve_request){0});
    lg_solution shrunk = solved_afresh(&position, (lg_solve_request){.shrink_nodes = 200000});
    assert_int_equal(shrunk.value, LG_WIN);
    assert_true(shrunk.proof_size < first.proof_size);
}

static void what_is_proved_is_kept(void **state)
{
    (void)state;
    lg_solver *solver = solver_of(1, 64);
    lg_position position = position_of(LG_ANTICHESS, HARD_ENOUGH);
    lg_move move;
    assert_false(lg_solver_wins(solver, &position, LG_BLACK, 100, &move));
    lg_solution first = solved(solver, &position, (lg_solve_request){0});
    assert_int_equal(solved(solver, &position, (lg_solve_request){0}).nodes, 0);
    assert_true(lg_solver_wins(solver, &position, LG_BLACK, 1, &move));
    assert_int_equal(move, first.move);
    assert_false(lg_solver_wins(solver, &position, LG_WHITE, 1, &move));
    lg_solver_destroy(solver);
}

static void little_memory_and_many_threads_still_prove(void **state)
{
    (void)state;
    lg_position start = position_of(LG_ANTICHESS, NULL), position = after("e3 g6");
    for (int threads = 1; threads <= 3; threads += 2) {
        lg_solver *solver = solver_of(threads, (size_t)threads + 1);
        /* Each node takes a word, so the graph has to make room however lucky the threads are. */
        lg_solve_request filling = {.nodes = solver->search.graph.word_count};
        assert_true(solved(solver, &start, filling).nodes >= filling.nodes);
        assert_int_equal(solved(solver, &position, (lg_solve_request){0}).value, LG_WIN);
        lg_solver_destroy(solver);
    }
}

/* Where a capture is due the search forgets the clock, so a job's position may have lost it. */
static void a_lemma_that_begins_with_a_capture_serves_at_any_clock(void **state)
{
    (void)state;
    lg_position root = after("d3 g5 Bxg5 Bg7 Bxe7 Bxb2 Bxd8 Bxa1 Bxc7"), part = root;
    lg_move offer = move_of(&root, "Bc3");
    lg_play(&part, offer);
    part.halfmove_clock = 0;
    lg_solver *solver = solver_of(1, 8);
    lg_proof *lemma = solved_afresh(&part, (lg_solve_request){.keep_proof = true}).proof;
    assert_true(lg_solver_add_lemma(solver, lemma, NULL));
    lg_solution solution = solved(solver, &root, (lg_solve_request){0});
    assert_int_equal(solution.move, offer);
    assert_true(solution.nodes < LG_MAX_MOVES);
    lg_solver_destroy(solver);
}

static void limits_leave_the_value_unknown(void **state)
{
    (void)state;
    lg_position start = lg_position_start(lg_rules_of(LG_ANTICHESS));
    lg_solution counted = solved_afresh(&start, (lg_solve_request){.nodes = 5000});
    assert_int_equal(counted.value, LG_UNKNOWN);
    assert_in_range(counted.nodes, 5000, 6000);
    assert_int_equal(solved_afresh(&start, (lg_solve_request){.time_ms = 5}).value, LG_UNKNOWN);
    assert_int_equal(
        solved_afresh(&start, (lg_solve_request){.cancel = {stop_at_once, NULL}}).value,
        LG_UNKNOWN);
}

static void chess_is_refused(void **state)
{
    (void)state;
    lg_error error;
    lg_solution solution;
    lg_solver *solver = solver_of(1, 1);
    lg_position start = lg_position_start(lg_rules_of(LG_CHESS));
    assert_false(lg_solve(solver, &start, NULL, &solution, &error));
    assert_int_equal(error.code, LG_ERROR_UNSUPPORTED);
    lg_solver_destroy(solver);
}

static void a_checkpoint_saves_work_and_refuses_damage(void **state)
{
    char path[LG_PATH_SIZE];
    lg_path_format(path, NULL, "%s/search", (const char *)*state);
    lg_position position = position_of(LG_ANTICHESS, HARD_ENOUGH);
    uint64_t whole = solved_afresh(&position, (lg_solve_request){0}).nodes;
    lg_solve_request request = {.nodes = whole * 3 / 4, .checkpoint = path};
    assert_int_equal(solved_afresh(&position, request).value, LG_UNKNOWN);
    request.nodes = 0;
    lg_solution resumed = solved_afresh(&position, request);
    assert_int_equal(resumed.value, LG_WIN);
    assert_true(resumed.nodes < whole * 3 / 4);

    lg_error error;
    size_t size;
    char *bytes = lg_file_read(path, SIZE_MAX / 2, &size, NULL);
    assert_false(lg_checkpoint_check(path, lg_rules_of(LG_SUICIDE), &error));
    assert_contains(error.message, "other rules");
    assert_true(lg_file_write(path, bytes, size - 8, NULL));
    assert_false(lg_checkpoint_check(path, position.rules, &error));
    assert_int_equal(error.code, LG_ERROR_DAMAGED);
    bytes[size / 2] ^= 1;
    assert_true(lg_file_write(path, bytes, size, NULL));
    assert_false(lg_checkpoint_check(path, position.rules, &error));
    free(bytes);
}

/* Read in the file's own order, this many wins would take hours to find their slots. */
static void a_large_checkpoint_is_read_whole(void **state)
{
    enum { WINS = 4300000 };
    char path[LG_PATH_SIZE];
    lg_path_format(path, NULL, "%s/search", (const char *)*state);
    lg_edge win = lg_edge_won(LG_WHITE, 0, 1);
    win.busy = LG_WORK_LEVELS - 1;
    lg_solver *writer = solver_of(1, 512), *reader = solver_of(1, 512);
    for (uint64_t i = 1; i <= WINS; i++)
        lg_search_add_win(&writer->search, lg_mix(i), win, false);
    assert_true(lg_checkpoint_save(writer, path, NULL) && lg_checkpoint_load(reader, path, NULL));
    lg_node *node;
    for (uint64_t i = 1; i <= WINS; i++)
        if (!lg_graph_find(&reader->search.graph, &(lg_state){.key = lg_mix(i)}, &win, &node))
            fail_msg("win %d is lost", (int)i);
    lg_solver_destroy(writer);
    lg_solver_destroy(reader);
}

static void the_sample_checkpoint_opens(void **state)
{
    (void)state;
    char path[LG_PATH_SIZE];
    lg_error error;
    lg_solver *solver = solver_of(1, 8);
    assert_succeeds(
        lg_checkpoint_load(solver, source_path("tests/samples/jobs/plan.checkpoint", path), &error),
        error);
    assert_non_null(lg_graph_next_node(&solver->search.graph, NULL));
    lg_solver_destroy(solver);
}

/* After ...Kg6 or ...Kf6 all but Bf1 loses, and after ...Kf7 all but Bg2. */
static void marking_time_does_not_pass_for_a_win_nearly_proved(void **state)
{
    (void)state;
    lg_position position =
        position_of(LG_ANTICHESS, "r4b1r/n3nkp1/3p4/7p/8/N4P1P/3PP1BP/R3K2R b - - 1 23");
    lg_solver *solver = lg_solver_create(&(lg_solver_options){1, 256, NULL, false}, NULL);
    assert_true(lg_solver_wins(solver, &position, LG_BLACK, 3000000, NULL));
    lg_solver_destroy(solver);
}

static void assert_black_wins_within(const char *fen, uint64_t nodes)
{
    lg_position position = position_of(LG_ANTICHESS, fen);
    lg_solve_request request = {.question = LG_ASK_WIN, .nodes = nodes};
    assert_int_equal(solved_afresh(&position, request).value, LG_WIN);
}

/* White has only Bh1 and Bg2, so every walk of Black's men looks like a win nearly proved. */
static void a_long_walk_against_a_shuffling_defender_is_given_up(void **state)
{
    (void)state;
    assert_black_wins_within("4r3/5p2/5n2/8/7p/2k2P1P/6B1/6b1 b - - 0 1", 500000);
}

static void a_high_clock_at_the_root_does_not_hide_quiet_moves(void **state)
{
    (void)state;
    assert_black_wins_within("6r1/3k1P1p/7b/7P/p7/8/8/8 b - - 79 90", 500000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_form_and_rule_has_its_value),
        cmocka_unit_test(the_clock_counts),
        cmocka_unit_test(the_quick_openings_lose_by_move_seventeen),
        cmocka_unit_test(the_quickest_win_may_be_a_stalemate),
        cmocka_unit_test(steering_is_followed_until_it_fails),
        cmocka_unit_test(steering_that_closes_a_circle_is_ignored),
        cmocka_unit_test(shrinking_makes_a_smaller_proof),
        cmocka_unit_test(what_is_proved_is_kept),
        cmocka_unit_test(little_memory_and_many_threads_still_prove),
        cmocka_unit_test(a_lemma_that_begins_with_a_capture_serves_at_any_clock),
        cmocka_unit_test(limits_leave_the_value_unknown),
        cmocka_unit_test(chess_is_refused),
        cmocka_unit_test_setup_teardown(a_checkpoint_saves_work_and_refuses_damage,
                                        make_scratch_folder, remove_scratch_folder),
        cmocka_unit_test_setup_teardown(a_large_checkpoint_is_read_whole, make_scratch_folder,
                                        remove_scratch_folder),
        cmocka_unit_test(the_sample_checkpoint_opens),
        cmocka_unit_test(marking_time_does_not_pass_for_a_win_nearly_proved),
        cmocka_unit_test(a_long_walk_against_a_shuffling_defender_is_given_up),
        cmocka_unit_test(a_high_clock_at_the_root_does_not_hide_quiet_moves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
