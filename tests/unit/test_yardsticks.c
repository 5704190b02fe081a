#include "match/yardsticks.h"
#include "support/support.h"

#include <largesse/fen.h>

static double share_of(stand_in player, lg_variant variant, const char *fen, const char *move,
                       int draws)
{
    lg_game game = game_of(variant, fen, "");
    lg_move wanted = move_of(lg_game_position(&game), move);
    lg_move_list moves;
    lg_legal_moves(lg_game_position(&game), &moves);
    lg_random random = {1};
    int count = 0;
    for (int i = 0; i < draws; i++)
        count += player.choose(player.context, &game, &moves, &random) == wanted;
    lg_game_destroy(&game);
    return (double)count / draws;
}

static double beginner_share(lg_variant variant, const char *fen, const char *move)
{
    return share_of(yardstick_beginner(), variant, fen, move, 4000);
}

static void the_beginner_usually_takes_the_biggest_man(void **state)
{
    (void)state;
    const char *fen = "k7/8/8/2q1r3/3P4/8/8/7K w - -"; /* six moves */
    assert_float_equal(beginner_share(LG_CHESS, fen, "dxc5"), 0.75 + 0.25 / 6, 0.02);
    assert_float_equal(beginner_share(LG_CHESS, fen, "dxe5"), 0.25 / 6, 0.02);
}

static void the_beginner_usually_prefers_mate(void **state)
{
    (void)state;
    const char *fen = "7k/6pp/8/8/8/8/n7/KR6 w - -";
    assert_float_equal(beginner_share(LG_CHESS, fen, "Rb8"), 0.75, 0.02);
}

static void in_antichess_the_beginner_has_no_preference(void **state)
{
    (void)state;
    const char *fen = "8/8/8/2q1p3/3P4/8/8/8 w - -";
    assert_float_equal(beginner_share(LG_ANTICHESS, fen, "dxc5"), 0.5, 0.03);
}

static void a_person_plays_a_move_as_often_as_the_model_says(void **state)
{
    (void)state;
    modelled_person person = {.people = lg_people_create(NULL, NULL), .rating = 1500};
    lg_game game = game_of(LG_CHESS, NULL, "");
    lg_prediction moves[LG_MAX_MOVES];
    lg_people_predict(person.people, &game, person.rating, moves);
    char first[LG_UCI_SIZE], second[LG_UCI_SIZE];
    lg_move_to_uci(moves[0].move, first);
    lg_move_to_uci(moves[1].move, second);
    assert_float_equal(share_of(yardstick_person(&person), LG_CHESS, NULL, second, 100),
                       moves[1].probability, 0.11);
    person.plays_likeliest = true;
    assert_float_equal(share_of(yardstick_person(&person), LG_CHESS, NULL, first, 20), 1, 0);
    lg_game_destroy(&game);
    lg_people_destroy(person.people);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_beginner_usually_takes_the_biggest_man),
        cmocka_unit_test(the_beginner_usually_prefers_mate),
        cmocka_unit_test(in_antichess_the_beginner_has_no_preference),
        cmocka_unit_test(a_person_plays_a_move_as_often_as_the_model_says),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
