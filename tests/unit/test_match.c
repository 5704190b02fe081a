#include "support/support.h"

#include "base/compiler.h"
#include "match/limit.h"
#include "match/openings.h"
#include "match/statistics.h"
#include "protocol/reply.h"

#include <largesse/starts.h>

#include <stdlib.h>

static void elo_and_its_error_come_from_pairs(void **state)
{
    (void)state;
    /* Mean 0.55 and variance 0.0725 over 10,000 pairs, worked by hand. */
    match_estimate estimate = estimate_from_pairs(&(pair_counts){{500, 2500, 2500, 3500, 1000}});
    assert_float_equal(estimate.score, 0.55, 1e-6);
    assert_float_equal(estimate.score_error, 0.005277, 1e-5);
    assert_float_equal(estimate.elo, 34.86, 0.01);
    assert_float_equal(estimate.elo_error, 3.70, 0.01);
    assert_true(estimate.superiority > 0.999);

    assert_float_equal(estimate_from_pairs(&(pair_counts){0}).elo, 0, 1e-9);
    assert_true(estimate_from_pairs(&(pair_counts){{0, 0, 3, 0, 0}}).elo_error > 50);
    assert_float_equal(estimate_from_pairs(&(pair_counts){{0, 0, 0, 0, 9}}).elo, 1200, 1e-3);
}

/* How many of `runs` sequential tests pass a player whose true lead is `elo`. */
static int passes(const sequential_test *test, double elo, int runs)
{
    lg_random random = {7};
    int passed = 0;
    double score = score_of_elo(elo);
    for (int run = 0; run < runs; run++) {
        pair_counts pairs = {0};
        test_verdict verdict = TEST_OPEN;
        while (verdict == TEST_OPEN) {
            int half_points = 0;
            for (int half = 0; half < 4; half++)
                half_points += lg_random_unit(&random) < score;
            pairs.of[half_points]++;
            verdict = sequential_test_state(test, &pairs).verdict;
        }
        passed += verdict == TEST_PASSED;
    }
    return passed;
}

static void the_sequential_test_keeps_to_its_risks(void **state)
{
    (void)state;
    sequential_test test = {0, 50, 0.05, 0.05};
    assert_in_range(passes(&test, 0, 400), 5, 32);
    assert_in_range(passes(&test, 50, 400), 368, 395);
}

static void limits_are_read_or_refused(void **state)
{
    (void)state;
    match_limit limit;
    char text[TIME_CONTROL_SIZE];
    assert_true(match_limit_parse("40/60+0.03, nodes=5000,depth=3,movetime=0.1", &limit, NULL));
    assert_string_equal(match_limit_time_control(&limit, text), "40/60+0.03");
    assert_int_equal(limit.nodes, 5000);
    assert_int_equal(limit.depth, 3);
    assert_int_equal(limit.move_time_ms, 100);

    const char *const bad[] = {"",        "0",         "2+",  "2+-1", "/5",
                               "nodes=0", "depth=1.5", "x=1", "1,",   "nan"};
    for (int i = 0; i < LG_COUNT_OF(bad); i++)
        assert_false(match_limit_parse(bad[i], &limit, NULL));
}

static void replies_keep_the_best_line(void **state)
{
    (void)state;
    engine_reply reply = {0};
    assert_false(reply_hear_uci(&reply, "info depth 9 score mate -3 nodes 80 time 4 pv e2e4"));
    assert_false(reply_hear_uci(&reply, "info depth 8 multipv 2 score cp 5"));
    assert_false(reply_hear_uci(&reply, "info string depth 1 bestmove a1a1"));
    assert_true(reply_hear_uci(&reply, " bestmove\te2e4 ponder e7e5"));
    assert_string_equal(reply.move, "e2e4");
    assert_int_equal(reply.score, -MATE_SCORE - 3);
    assert_int_equal(reply.depth, 9);
    assert_int_equal(reply.nodes, 80);

    assert_false(reply_hear_xboard(&reply, "  7&  224  2  13315  c7-c5"));
    assert_false(reply_hear_xboard(&reply, "1-0 {White mates}"));
    assert_int_equal(reply.depth, 7);
    assert_int_equal(reply.time_ms, 20);
    assert_true(reply_hear_xboard(&reply, "1-0 {Black resigns}") && reply.resigns);
}

static void random_openings_are_balanced_and_repeatable(void **state)
{
    (void)state;
    const opening_recipe recipe = {6, 80, 300};
    lg_engine *judge = opening_judge_create(NULL);
    for (uint64_t seed = 0; seed < 5; seed++) {
        lg_game games[2];
        for (int i = 0; i < 2; i++) {
            games[i] = game_of(LG_ANTICHESS, NULL, "");
            assert_true(
                opening_extend_at_random(&games[i], &recipe, judge, &(lg_random){seed}, NULL));
            assert_int_equal(games[i].plies, recipe.plies);
        }
        assert_memory_equal(games[0].moves, games[1].moves, recipe.plies * sizeof(lg_move));
        lg_line best;
        lg_engine_new_game(judge);
        lg_engine_search(judge, &games[0], &(lg_limits){.nodes = recipe.judge_nodes}, NULL, &best);
        assert_true(abs(best.score.centipawns) <= recipe.balance_cp);
        lg_game_destroy(&games[0]);
        lg_game_destroy(&games[1]);
    }

    lg_game odds;
    lg_position start = lg_odds_start(LG_ODDS_QUEEN, LG_WHITE);
    assert_true(lg_game_init(&odds, &start, NULL));
    assert_true(opening_extend_at_random(&odds, &recipe, judge, &(lg_random){1}, NULL));
    lg_game_destroy(&odds);
    lg_engine_destroy(judge);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(elo_and_its_error_come_from_pairs),
        cmocka_unit_test(the_sequential_test_keeps_to_its_risks),
        cmocka_unit_test(limits_are_read_or_refused),
        cmocka_unit_test(replies_keep_the_best_line),
        cmocka_unit_test(random_openings_are_balanced_and_repeatable),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
