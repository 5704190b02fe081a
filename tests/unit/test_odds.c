#include "support/support.h"

#include "base/compiler.h"
#include "engine/levels.h"
#include "match/calibration/fit.h"
#include "match/statistics.h"

#include <largesse/odds.h>

#include <stdlib.h>

static void greater_odds_and_weaker_givers_never_hurt(void **state)
{
    (void)state;
    for (int receiver = 0; receiver <= LG_MAX_RATING; receiver += 400)
        for (int giver = 0; giver <= LG_MAX_RATING; giver += 100)
            for (int i = 2; i < 2 * LG_ODDS_COUNT; i++) {
                lg_odds odds = i / 2;
                lg_color color = i % 2;
                double expected = lg_odds_expected(odds, color, giver, receiver);
                assert_true(expected >= 0 && expected <= 1);
                assert_true(expected >= lg_odds_expected(odds - 1, color, giver, receiver));
                assert_true(expected >= lg_odds_expected(odds, color, giver + 50, receiver));
                assert_true(expected <= lg_odds_expected(odds, color, giver, receiver + 50) + 1e-9);
            }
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

static level_match_score exact_score(double expected)
{
    int wins = (int)lround(400 * expected);
    return (level_match_score){wins, 0, 400 - wins};
}

static void the_fit_recovers_what_made_the_games(void **state)
{
    (void)state;
    const odds_model truth = {
        {0, 60, 90, 200, 280, 400, 500, 640, 800, 950, 1200, 1500}, 0.8, 20, 0.5};
    const double rating[] = {0, 500, 680, 1000, 1150, 1450, 1600, 1950, 2100, 2400};
    calibration_matches *list = malloc(sizeof *list);
    calibration_plan(list, 1);
    for (level_match *each = list->matches; each < list->matches + list->count; each++) {
        double own = rating[each->level];
        double other = each->kind == MATCH_REFERENCE ? reference_rating(each->opponent)
                                                     : rating[each->opponent];
        if (each->kind != MATCH_ODDS)
            each->scores[LG_ODDS_NONE][LG_WHITE] = exact_score(score_of_elo(own - other));
        for (int i = 2; each->kind == MATCH_ODDS && each->level % 4 == 1 && i < 2 * LG_ODDS_COUNT;
             i++)
            each->scores[i / 2][i % 2] =
                exact_score(1 - odds_model_expected(&truth, i / 2, i % 2, own, other));
    }
    level_ratings chess = fit_levels(list, LG_CHESS), antichess = fit_levels(list, LG_ANTICHESS);
    for (int level = LG_MIN_LEVEL; level <= RATED_LEVELS; level++) {
        assert_float_equal(chess.rating[level], rating[level], 6);
        assert_float_equal(antichess.rating[level], rating[level] - 100, 8);
    }
    /* One match of 400 games at 74% has a standard error of 19.8 points. */
    assert_float_equal(antichess.error[2], 1.96 * 19.8, 1.5);

    odds_model model = fit_odds(list, &chess);
    for (int odds = LG_ODDS_PAWN; odds < LG_ODDS_COUNT; odds++)
        assert_float_equal(model.burden[odds], truth.burden[odds], 8);
    assert_float_equal(model.growth, truth.growth, 0.02);
    assert_float_equal(model.flattening, truth.flattening, 0.05);
    assert_true(odds_misfit(list, &chess, &model) < 0.5);
    model.growth = 0;
    assert_true(odds_misfit(list, &chess, &model) > 10);
    free(list);
}

static void every_rating_is_stronger_than_the_one_below(void **state)
{
    (void)state;
    const lg_variant variants[] = {LG_ANTICHESS, LG_CHESS};
    for (int i = 0; i < LG_COUNT_OF(variants); i++) {
        for (int elo = LG_MIN_ELO; elo < LG_MAX_ELO; elo += 50) {
            handicap low = lg_handicap_of(&(lg_engine_options){.elo = elo}, variants[i]);
            handicap high = lg_handicap_of(&(lg_engine_options){.elo = elo + 50}, variants[i]);
            assert_true(high.nodes >= low.nodes && high.lapse < low.lapse &&
                        high.noise <= low.noise);
        }
        for (int level = LG_MIN_LEVEL; level < LG_MAX_LEVEL; level++)
            assert_int_equal(
                lg_handicap_of(&(lg_engine_options){.level = level}, variants[i]).nodes,
                lg_handicap_of(&(lg_engine_options){.elo = lg_level_rating(level)}, variants[i])
                    .nodes);
    }
}

/* Of 100 games in which the queen can take a defended pawn, those in which it does. */
static int queens_thrown_away(int level)
{
    lg_game game = game_of(LG_CHESS, NULL, "e4 e5 Qh5 Nc6");
    lg_engine_options options = lg_engine_defaults();
    options.level = level;
    options.hash_mb = 1;
    lg_engine *engine = lg_engine_create(&options, NULL);
    int count = 0;
    for (int i = 0; i < 100; i++) {
        lg_line best;
        lg_engine_new_game(engine);
        lg_engine_search(engine, &game, &(lg_limits){0}, NULL, &best);
        count += lg_move_victim(lg_game_position(&game), best.moves[0]) != LG_NO_SQUARE;
    }
    lg_engine_destroy(engine);
    lg_game_destroy(&game);
    return count;
}

static void low_levels_overlook_the_reply_now_and_then(void **state)
{
    (void)state;
    assert_in_range(queens_thrown_away(1), 3, 40);
    assert_in_range(queens_thrown_away(6), 0, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(greater_odds_and_weaker_givers_never_hurt),
        cmocka_unit_test(the_fair_rung_is_the_nearest_to_even),
        cmocka_unit_test(a_pairs_results_outweigh_their_ratings_in_time),
        cmocka_unit_test(the_fit_recovers_what_made_the_games),
        cmocka_unit_test(every_rating_is_stronger_than_the_one_below),
        cmocka_unit_test(low_levels_overlook_the_reply_now_and_then),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
