#include "match/yardsticks.h"
#include "support/support.h"

enum { DRAWS = 4000 };

static double share_of(stand_in player, lg_variant variant, const char *fen, const char *move)
{
    lg_game game = game_of(variant, fen, "");
    lg_move wanted = move_of(lg_game_position(&game), move);
    lg_move_list moves;
    lg_legal_moves(lg_game_position(&game), &moves);
    lg_random random = {1};
    int count = 0;
    for (int i = 0; i < DRAWS; i++)
        count += player.choose(player.context, &game, &moves, &random) == wanted;
    lg_game_destroy(&game);
    return (double)count / DRAWS;
}

static void the_beginner_usually_takes_the_biggest_man(void **state)
{
    (void)state;
    const char *fen = "k7/8/8/2q1r3/3P4/8/8/7K w - -"; /* six moves */
    assert_float_equal(share_of(yardstick_beginner(), LG_CHESS, fen, "dxc5"), 0.75 + 0.25 / 6,
                       0.02);
    assert_float_equal(share_of(yardstick_beginner(), LG_CHESS, fen, "dxe5"), 0.25 / 6, 0.02);
}

static void the_beginner_usually_prefers_mate(void **state)
{
    (void)state;
    const char *fen = "7k/6pp/8/8/8/8/n7/KR6 w - -";
    assert_float_equal(share_of(yardstick_beginner(), LG_CHESS, fen, "Rb8"), 0.75, 0.02);
}

static void in_antichess_the_beginner_has_no_preference(void **state)
{
    (void)state;
    const char *fen = "8/8/8/2q1p3/3P4/8/8/8 w - -";
    assert_float_equal(share_of(yardstick_beginner(), LG_ANTICHESS, fen, "dxc5"), 0.5, 0.03);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_beginner_usually_takes_the_biggest_man),
        cmocka_unit_test(the_beginner_usually_prefers_mate),
        cmocka_unit_test(in_antichess_the_beginner_has_no_preference),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
