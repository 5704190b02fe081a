#include "support/support.h"

#include "match/calibration/deficits.h"
#include "match/statistics.h"

#include <stdlib.h>

static const double true_rating[] = {0, 500, 680, 1000, 1150, 1450, 1600, 1950, 2100, 2400};
static const odds_model true_chess = {
    {0, 60, 90, 200, 280, 400, 500, 640, 800, 950, 1200, 1500}, 0.8, 20, .flattening = 0.5};
static const odds_model true_antichess = {
    {0, 100, 180, 300, 450, 520, 640, 800}, .first_move = 10, .flattening = 0.4, .relief = 0.6};

static level_match_score exact_score(double expected)
{
    int wins = (int)lround(400 * expected);
    return (level_match_score){wins, 0, 400 - wins};
}

static calibration_matches *exact_matches(void)
{
    calibration_matches *list = malloc(sizeof *list);
    calibration_plan(list, 1);
    for (level_match *each = list->matches; each < list->matches + list->count; each++) {
        lg_variant variant = variant_of_match(each);
        double own = true_rating[each->level];
        double other = each->kind == MATCH_REFERENCE ? reference_rating(each->opponent)
                                                     : true_rating[each->opponent];
        if (!is_at_odds(each))
            each->scores[0][LG_WHITE] = exact_score(score_of_elo(own - other));
        else if (each->planned_games > 0)
            for (int i = 2; i < 2 * lg_odds_rungs(variant); i++)
                each->scores[i / 2][i % 2] = exact_score(
                    1 - odds_model_expected(variant == LG_CHESS ? &true_chess : &true_antichess,
                                            i / 2, i % 2, own, other));
    }
    return list;
}

static void the_fit_recovers_the_ratings(void **state)
{
    (void)state;
    calibration_matches *list = exact_matches();
    level_ratings chess = fit_levels(list, LG_CHESS), antichess = fit_levels(list, LG_ANTICHESS);
    for (int level = LG_MIN_LEVEL; level <= RATED_LEVELS; level++) {
        assert_float_equal(chess.rating[level], true_rating[level] - 17, 6);
        assert_float_equal(antichess.rating[level], true_rating[level] - 100, 8);
    }
    /* Levels 3 to 8 are truly 17 above their labels, on average. */
    assert_float_equal(chess.above_reference, -17, 3);
    /* One match of 400 games at 74% has a standard error of 19.8 points. */
    assert_float_equal(antichess.error[2], 1.96 * 19.8, 1.5);
    free(list);
}

static void assert_recovered(lg_variant variant, const odds_model *truth)
{
    calibration_matches *list = exact_matches();
    odds_evidence evidence = {.list = list, .variant = variant};
    memcpy(evidence.levels.rating, true_rating, sizeof true_rating);
    odds_model model = fit_odds(&evidence);
    for (int rung = 1; rung < lg_odds_rungs(variant); rung++)
        assert_float_equal(model.burden[rung], truth->burden[rung], 8);
    assert_float_equal(model.growth, truth->growth, 0.02);
    assert_float_equal(model.relief, truth->relief, 0.02);
    assert_float_equal(model.flattening, truth->flattening, 0.05);
    assert_true(odds_misfit(&evidence, &model) < 0.5);
    model.growth = model.relief = 0;
    assert_true(odds_misfit(&evidence, &model) > 10);
    free(list);
}

static void the_fit_recovers_the_odds(void **state)
{
    (void)state;
    assert_recovered(LG_CHESS, &true_chess);
    assert_recovered(LG_ANTICHESS, &true_antichess);
}

static void offer(deficit_list *list, const char *moves, lg_result result, const char *black_rating)
{
    lg_game game = game_of(LG_CHESS, NULL, moves);
    lg_pgn *pgn = lg_pgn_from_game(&game, NULL);
    pgn->result = result;
    assert_true(lg_pgn_set_tag(pgn, "WhiteElo", "1600", NULL));
    assert_true(lg_pgn_set_tag(pgn, "BlackElo", black_rating, NULL));
    assert_true(deficits_offer(list, pgn, NULL));
    lg_pgn_destroy(pgn);
    lg_game_destroy(&game);
}

#define BISHOP_LOST "e3 h6 Ba6 Nxa6 a3 h5 a4 g6 b3 g5 c3 f6 d3 f5 h3 e6 Ra2 d6 Rb2 c6 "

static void only_a_lead_that_stands_is_a_deficit(void **state)
{
    (void)state;
    deficit_list list = {0};
    offer(&list, BISHOP_LOST "Rc2 b6 Rd2 Rb8", LG_BLACK_WINS, "1500");
    assert_int_equal(list.count, 1);
    assert_int_equal(list.items[0].odds, LG_ODDS_KNIGHT);
    assert_int_equal(list.items[0].giver, LG_WHITE);
    assert_int_equal(list.items[0].receiver_rating, 1500);
    assert_float_equal(list.items[0].receiver_score, 1, 0);

    offer(&list, BISHOP_LOST "Rc2 b6 Qxh5 Ke7", LG_BLACK_WINS, "1500");
    offer(&list, BISHOP_LOST "Rc2 b6", LG_BLACK_WINS, "1500");
    offer(&list, BISHOP_LOST "Rc2 b6 Rd2 Rb8", LG_ONGOING, "1500");
    offer(&list, BISHOP_LOST "Rc2 b6 Rd2 Rb8", LG_BLACK_WINS, "?");
    assert_int_equal(list.count, 1);
    free(list.items);
}

static void a_deficit_is_worth_its_score_and_the_gap_it_overcame(void **state)
{
    (void)state;
    deficit_list list = {0};
    for (int i = 0; i < 100; i++) {
        deficit game = {LG_ODDS_ROOK, LG_WHITE, 1600, 1500, i < 76};
        assert_true(LG_ARRAY_PUSH(&list, game, NULL));
    }
    deficit_worth worth = deficits_worth(&list, LG_ODDS_ROOK, 1);
    assert_float_equal(worth.points, 100 + elo_of_score(0.76), 1);
    assert_float_equal(worth.error, 80, 1);
    assert_float_equal(worth.receiver, 1500, 0);
    assert_int_equal(deficits_worth(&list, LG_ODDS_ROOK, 0).games, 0);
    assert_int_equal(deficits_worth(&list, LG_ODDS_QUEEN, 1).games, 0);
    free(list.items);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_fit_recovers_the_ratings),
        cmocka_unit_test(the_fit_recovers_the_odds),
        cmocka_unit_test(only_a_lead_that_stands_is_a_deficit),
        cmocka_unit_test(a_deficit_is_worth_its_score_and_the_gap_it_overcame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
