/* Review, puzzles and studies, as a program with only the public headers uses them. */
#include "support/support.h"

#include <largesse/largesse.h>

#include <stdlib.h>

static const char TORNGREN[] = "8/8/p7/8/8/8/7P/8 w - - 0 1";

static int make_coach(void **state)
{
    *state = lg_coach_create(&(lg_coach_options){.hash_mb = 16}, NULL);
    return !*state;
}

static int end_coach(void **state)
{
    lg_coach_destroy(*state);
    return 0;
}

static void a_review_marks_the_losing_move(void **state)
{
    lg_game game = game_of(LG_ANTICHESS, NULL, "e4 b5 Bxb5");
    lg_review review;
    lg_error error;
    assert_succeeds(
        lg_review_game(*state, &game, &(lg_review_request){.time_ms = 200}, &review, &error),
        error);
    assert_string_equal(lg_mark_name(review.steps[0].mark), "losing");
    assert_int_equal(lg_verdict_value(&review.steps[1].verdict), LG_WIN);
    lg_review_destroy(&review);
    lg_game_destroy(&game);
}

static void a_study_has_its_one_key(void **state)
{
    lg_game game = game_of(LG_ANTICHESS, TORNGREN, "");
    lg_study_request request = {&game, LG_WIN, .time_ms = 600000};
    lg_coach_options options = {.hash_mb = 16};
    for (int rule = 0; rule < LG_STALEMATE_RULES; rule++)
        options.tables[rule] = lg_tables_open(&(lg_tables_options){rule, .cache_mb = 8}, NULL);
    lg_coach_destroy(*state);
    *state = lg_coach_create(&options, NULL);
    lg_study study;
    lg_error error;
    assert_succeeds(lg_study_check(*state, &request, &study, &error), error);
    assert_true(lg_study_sound(&study));
    assert_int_equal(study.verdict.keys.good.moves[0], move_of(game.positions, "h3"));
    lg_study_destroy(&study);
    lg_game_destroy(&game);
    for (int rule = 0; rule < LG_STALEMATE_RULES; rule++)
        lg_tables_close(options.tables[rule]);
}

static void a_puzzle_takes_its_solution(void **state)
{
    lg_puzzles puzzles = {0};
    lg_verdict verdict;
    lg_error error;
    assert_succeeds(lg_puzzles_built_in(&puzzles, &error), error);
    const lg_puzzle *easy = puzzles.items;
    while (easy->grade > 1)
        easy++;
    assert_succeeds(
        lg_puzzle_try(*state, &easy->position, easy->solutions[0], 600000, &verdict, &error),
        error);
    assert_int_equal(verdict.least, LG_WIN);
    free(puzzles.items);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_review_marks_the_losing_move, make_coach, end_coach),
        cmocka_unit_test_setup_teardown(a_study_has_its_one_key, make_coach, end_coach),
        cmocka_unit_test_setup_teardown(a_puzzle_takes_its_solution, make_coach, end_coach),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
