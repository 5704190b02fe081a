/* The review, and the models that it judges by. */
#include "support/support.h"

#include <largesse/largesse.h>

#include <math.h>

static const char NO_QUEEN_OR_KNIGHT[] = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/R1B1KBNR w KQkq - 0 1";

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

static lg_review review_of(lg_coach *coach, const lg_game *game, int white, int black, int time_ms)
{
    lg_review review;
    lg_error error;
    assert_succeeds(
        lg_review_game(coach, game, &(lg_review_request){time_ms, {white, black}}, &review, &error),
        error);
    return review;
}

/* The giver's, where a review of that rung begins. A rating of 0 is not told. */
static double start_for(lg_coach *coach, lg_position start, lg_color giver, int own, int other)
{
    lg_game game = {.positions = &start};
    int ratings[2] = {own, other};
    lg_review review = review_of(coach, &game, ratings[giver], ratings[!giver], 1);
    double white = lg_review_start_score(&review);
    if (review.steps[0].evaluated)
        assert_float_equal(review.steps[0].expected, white, 0.001);
    assert_true(!own || review.ratings[giver] == own);
    assert_true(!other || review.ratings[!giver] == other);
    assert_int_equal(review.ratings_assumed, !own || !other);
    lg_review_destroy(&review);
    return giver == LG_WHITE ? white : 1 - white;
}

static void check_rung(lg_coach *coach, lg_variant variant, lg_odds odds, lg_color giver)
{
    lg_position start;
    assert_true(lg_odds_start_in(&start, lg_rules_of(variant), odds, giver, NULL));
    int receiver = 500, fair = receiver + (int)lround(lg_odds_worth(odds, giver, receiver));
    const int givers[] = {fair < LG_MAX_RATING ? fair : LG_MAX_RATING, 1400};
    for (int i = 0; i < 2; i++)
        assert_float_equal(start_for(coach, start, giver, givers[i], receiver),
                           1 - lg_odds_expected(odds, giver, givers[i], receiver), 0.001);
    if (odds == LG_ODDS_NONE || fair > LG_MAX_RATING)
        return;
    assert_float_equal(start_for(coach, start, giver, fair, 0), 0.5, 0.01);
    assert_float_equal(start_for(coach, start, giver, 0, receiver), 0.5, 0.01);
    assert_float_equal(start_for(coach, start, giver, 0, 0), 0.5, 0.01);
}

static void every_rung_is_reviewed_from_the_advised_score(void **state)
{
    const lg_variant variants[] = {LG_CHESS, LG_ANTICHESS};
    for (int i = 0; i < 2; i++)
        for (int rung = 0; rung < lg_odds_rungs(variants[i]); rung++)
            for (lg_color giver = LG_WHITE; giver <= LG_BLACK; giver++)
                check_rung(*state, variants[i], lg_odds_at(variants[i], rung), giver);
}

static void both_sides_can_blunder_at_great_odds(void **state)
{
    lg_game game = game_of(LG_CHESS, NO_QUEEN_OR_KNIGHT, "d4 e6 Nf3 Qg5 Bf4");
    lg_review review = review_of(*state, &game, 1800, 1100, 60);
    assert_int_equal(review.steps[1].mark, LG_MARK_PLAIN);
    assert_int_equal(review.steps[3].mark, LG_MARK_BLUNDER);
    assert_int_equal(review.steps[4].mark, LG_MARK_BLUNDER);
    lg_review_destroy(&review);
    lg_game_destroy(&game);
}

static void a_mismatch_still_has_blunders(void **state)
{
    lg_game game = game_of(LG_CHESS, NULL, "d4 e6 Nf3 Qg5");
    lg_review review = review_of(*state, &game, 2200, 600, 50);
    assert_true(review.steps[0].expected > 0.99);
    assert_int_equal(review.steps[3].mark, LG_MARK_BLUNDER);
    lg_review_destroy(&review);
    lg_game_destroy(&game);
}

static void an_ending_is_no_odds(void **state)
{
    lg_game game = game_of(LG_CHESS, "4k3/pp6/8/8/8/8/PP6/R3K3 w - - 0 1", "");
    lg_review review = review_of(*state, &game, 0, 1200, 10);
    assert_int_equal(review.ratings[LG_WHITE], 1200);
    assert_true(review.steps[0].expected > 0.7);
    lg_review_destroy(&review);
    lg_game_destroy(&game);
}

static lg_better_move better_for(lg_coach *coach, const char *fen, const char *moves, int rating)
{
    lg_game game = game_of(LG_CHESS, fen, moves);
    lg_review review = review_of(coach, &game, rating, rating, 30 * (game.plies + 1));
    const lg_better_move *better = lg_review_better_move(&review, game.plies - 1);
    assert_non_null(better);
    lg_better_move copy = *better;
    assert_int_not_equal(copy.line.moves[0], game.moves[game.plies - 1]);
    assert_true(copy.probability > 0 && copy.probability <= copy.found && copy.found <= 1);
    assert_true(game.plies == 1 || !lg_review_better_move(&review, 0));
    lg_review_destroy(&review);
    lg_game_destroy(&game);
    return copy;
}

static void a_missed_recapture_was_easy_and_a_sacrifice_hard(void **state)
{
    lg_better_move recapture = better_for(*state, NULL, "e4 d5 Qf3 dxe4 Qxf7+ Kd7", 300);
    assert_int_equal(recapture.difficulty, LG_EASY);
    assert_int_equal(recapture.rating, LG_PEOPLE_MIN_RATING);

    /* White is far behind, but has Qg8+ and Nf7 mate. */
    const char *smothered = "3r1r1k/pp4pp/7N/8/2Q5/7P/1q3PPK/8 w - - 0 30";
    lg_better_move weak = better_for(*state, smothered, "Qc7", 900);
    assert_string_equal(lg_move_to_uci(weak.line.moves[0], (char[LG_UCI_SIZE]){0}), "c4g8");
    assert_true(weak.difficulty > LG_EASY && weak.found < recapture.found);
}

static void the_better_move_is_the_likeliest_good_one(void **state)
{
    lg_people *people = lg_people_create(NULL, NULL);
    lg_game game = game_of(LG_CHESS, NULL, "d4 e6 Nf3");
    lg_prediction likely[LG_MAX_MOVES];
    lg_people_predict(people, &game, 1100, likely);
    lg_better_move better = better_for(*state, NULL, "d4 e6 Nf3 Qg5", 1100);
    assert_int_equal(better.line.moves[0], likely[0].move);
    assert_true(better.found > likely[0].probability + 0.1);
    lg_game_destroy(&game);
    lg_people_destroy(people);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_rung_is_reviewed_from_the_advised_score),
        cmocka_unit_test(both_sides_can_blunder_at_great_odds),
        cmocka_unit_test(a_mismatch_still_has_blunders),
        cmocka_unit_test(an_ending_is_no_odds),
        cmocka_unit_test(a_missed_recapture_was_easy_and_a_sacrifice_hard),
        cmocka_unit_test(the_better_move_is_the_likeliest_good_one),
    };
    return cmocka_run_group_tests(tests, make_coach, end_coach);
}
