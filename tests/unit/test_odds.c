#include "support/support.h"

#include <largesse/odds.h>

#include <math.h>
#include <stdlib.h>

static void assert_orderly(lg_variant variant, int giver, int receiver)
{
    for (int i = 2; i < 2 * lg_odds_rungs(variant); i++) {
        lg_odds odds = lg_odds_at(variant, i / 2), less = lg_odds_at(variant, i / 2 - 1);
        lg_color color = i % 2;
        double expected = lg_odds_expected(odds, color, giver, receiver);
        assert_true(expected >= 0 && expected <= 1);
        assert_true(expected >= lg_odds_expected(less, color, giver, receiver));
        assert_true(expected >= lg_odds_expected(odds, color, giver + 50, receiver));
        assert_true(expected <= lg_odds_expected(odds, color, giver, receiver + 50) + 1e-9);
    }
}

static void greater_odds_and_weaker_givers_never_hurt(void **state)
{
    (void)state;
    for (int receiver = 0; receiver <= LG_MAX_RATING; receiver += 400)
        for (int giver = 0; giver <= LG_MAX_RATING; giver += 100) {
            assert_orderly(LG_CHESS, giver, receiver);
            assert_orderly(LG_ANTICHESS, giver, receiver);
        }
}

static void antichess_has_its_own_fair_rungs(void **state)
{
    (void)state;
    for (lg_odds odds = LG_ODDS_NO_ROOKS; odds <= LG_ODDS_LONE_KING; odds++) {
        int lead = (int)lround(lg_odds_worth(odds, LG_WHITE, 900));
        lg_fair_odds fair = lg_odds_fair_in(LG_ANTICHESS, (int[]){900 + lead, 900}, NULL);
        assert_int_equal(fair.odds, odds);
        assert_float_equal(fair.expected, 0.5, 0.01);
        assert_true(lg_odds_worth(odds, LG_WHITE, 1800) < lead);
    }
    assert_int_equal(lg_odds_fair_in(LG_CODRUS, (int[]){2000, 900}, NULL).odds, LG_ODDS_NONE);
}

static void the_fair_rung_is_the_nearest_to_even(void **state)
{
    (void)state;
    lg_fair_odds equals = lg_odds_fair((int[]){1500, 1500}, NULL);
    assert_int_equal(equals.odds, LG_ODDS_NONE);
    assert_float_equal(equals.expected, 0.5, 1e-9);
    assert_true(lg_odds_fair((int[]){4000, 0}, NULL).odds >= LG_ODDS_QUEEN_AND_ROOKS);

    for (lg_odds odds = LG_ODDS_PAWN; odds <= LG_ODDS_QUEEN_AND_ROOK; odds++) {
        lg_color giver = LG_BLACK;
        int lead = (int)lround(lg_odds_worth(odds, giver, 700));
        lg_fair_odds fair = lg_odds_fair((int[]){700, 700 + lead}, &giver);
        assert_int_equal(fair.odds, odds);
        assert_int_equal(fair.giving_player, 1);
        assert_float_equal(fair.expected, 0.5, 0.01);
    }
}

static int gap_after(int count, double score)
{
    lg_odds_game games[100] = {0};
    for (int i = 0; i < count; i++)
        games[i] = (lg_odds_game){LG_ODDS_NONE, LG_WHITE, 1, score};
    int ratings[] = {1200, 1400};
    lg_odds_refine(ratings, games, count);
    assert_int_equal(ratings[0] + ratings[1], 2600);
    return ratings[1] - ratings[0];
}

static void a_pairs_results_outweigh_their_ratings_in_time(void **state)
{
    (void)state;
    assert_int_equal(gap_after(0, 1), 200);
    assert_in_range(gap_after(1, 1), 220, 280);
    assert_in_range(gap_after(1, 0), 40, 120);
    assert_true(gap_after(10, 0) < -100);
    assert_in_range(gap_after(100, 0.5), 0, 12);
}

static void every_rung_is_judged_from_the_advised_score(void **state)
{
    (void)state;
    for (int i = 0; i < 2 * LG_ODDS_COUNT; i++) {
        lg_odds odds = i / 2;
        lg_color giver = i % 2;
        lg_position start = lg_odds_start(odds, giver);
        double advised = lg_odds_expected(odds, giver, 1800, 1100);
        for (int behind = -100; behind <= 4000; behind += 205) {
            lg_odds_outlook outlook = {&start, giver == LG_WHITE ? -behind : behind, {1100, 1100}};
            outlook.ratings[giver] = 1800;
            double white = lg_odds_expected_at(&outlook, &start, outlook.start_centipawns);
            assert_float_equal(giver == LG_WHITE ? 1 - white : white, advised, 1e-6);
        }
    }
}

static void a_better_evaluation_never_expects_less(void **state)
{
    (void)state;
    for (int i = 0; i < 2 * LG_ODDS_COUNT; i++) {
        lg_position start = lg_odds_start(i / 2, i % 2);
        lg_odds_outlook outlook = {&start, (i % 2 ? 90 : -90) * i, {1000 + 50 * i, 1500}};
        double before = lg_odds_expected_at(&outlook, &start, -31000);
        assert_float_equal(before, 0, 0);
        for (int centipawns = -6000; centipawns <= 6000; centipawns += 25) {
            double expected = lg_odds_expected_at(&outlook, &start, centipawns);
            assert_true(expected >= before);
            before = expected;
        }
        assert_float_equal(lg_odds_expected_at(&outlook, &start, 31000), 1, 0);
    }
}

static void a_receiver_who_drops_the_queen_loses_much(void **state)
{
    (void)state;
    lg_position start = lg_odds_start(LG_ODDS_QUEEN_AND_KNIGHT, LG_WHITE);
    int receiver = lg_odds_fair_receiver(&start, LG_WHITE, 1800);
    lg_odds_outlook outlook = {&start, -1300, {1800, receiver}};
    assert_float_equal(lg_odds_expected_at(&outlook, &start, -1300), 0.5, 0.01);
    assert_true(lg_odds_expected_at(&outlook, &start, -320) > 0.8);
}

static void skill_does_not_save_a_bare_king(void **state)
{
    (void)state;
    lg_position start = lg_odds_start(LG_ODDS_QUEEN_AND_KNIGHT, LG_WHITE);
    lg_position ending = position_of(LG_CHESS, "3qk3/8/8/8/8/8/8/4K3 w - - 0 60");
    lg_odds_outlook outlook = {&start, -1300, {1800, 1100}};
    assert_true(lg_odds_expected_at(&outlook, &ending, -1300) < 0.1);
}

static void the_fair_receiver_expects_half(void **state)
{
    (void)state;
    for (lg_odds odds = LG_ODDS_PAWN; odds < LG_ODDS_COUNT; odds++) {
        lg_position start = lg_odds_start(odds, LG_BLACK);
        int receiver = lg_odds_fair_receiver(&start, LG_BLACK, 2800);
        assert_float_equal(lg_odds_expected(odds, LG_BLACK, 2800, receiver), 0.5, 0.01);
        assert_int_equal(lg_odds_fair_receiver(&start, LG_WHITE, 2800), 2800);
    }
    lg_position knight = lg_odds_start(LG_ODDS_KNIGHT, LG_WHITE);
    lg_position bishop =
        position_of(LG_CHESS, "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RN1QKBNR w KQkq - 0 1");
    int receiver = lg_odds_fair_receiver(&bishop, LG_WHITE, 2000);
    assert_true(abs(receiver - lg_odds_fair_receiver(&knight, LG_WHITE, 2000)) < 30);
    assert_float_equal(lg_odds_expected_behind(330, LG_WHITE, 2000, receiver), 0.5, 0.01);
}

static void a_rung_is_the_nearest_to_its_own_points(void **state)
{
    (void)state;
    for (lg_variant variant = LG_ANTICHESS; variant <= LG_CHESS; variant++)
        for (int rung = 0; rung < lg_odds_rungs(variant); rung++) {
            lg_odds odds = lg_odds_at(variant, rung);
            assert_int_equal(lg_odds_nearest(variant, lg_odds_points(odds)), odds);
        }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(greater_odds_and_weaker_givers_never_hurt),
        cmocka_unit_test(the_fair_rung_is_the_nearest_to_even),
        cmocka_unit_test(a_pairs_results_outweigh_their_ratings_in_time),
        cmocka_unit_test(antichess_has_its_own_fair_rungs),
        cmocka_unit_test(every_rung_is_judged_from_the_advised_score),
        cmocka_unit_test(a_better_evaluation_never_expects_less),
        cmocka_unit_test(a_receiver_who_drops_the_queen_loses_much),
        cmocka_unit_test(skill_does_not_save_a_bare_king),
        cmocka_unit_test(the_fair_receiver_expects_half),
        cmocka_unit_test(a_rung_is_the_nearest_to_its_own_points),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
