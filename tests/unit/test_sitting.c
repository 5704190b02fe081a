#include "support/support.h"

#include "table/sitting.h"

enum { START = 1000 };

static sitting timed_game(lg_variant variant, const char *fen)
{
    lg_game game = game_of(variant, fen, "");
    const seat seats[2] = {{.time_ms = 60000, .increment_ms = 2000}, {.time_ms = 5000}};
    sitting made;
    refusal why;
    assert_succeeds(sitting_init(&made, &game, seats, ORIGIN_HOST, &why), why.error);
    return made;
}

static void choose(sitting *game, const char *text, int64_t now)
{
    lg_move move;
    refusal why;
    assert_succeeds(sitting_read_move(game, text, LG_ENGLISH, &move, &why) &&
                        sitting_choose(game, move, now, &why),
                    why.error);
}

static void assert_times(const sitting *game, int64_t now, int white, int black)
{
    assert_int_equal(sitting_time_left(game, LG_WHITE, now), white);
    assert_int_equal(sitting_time_left(game, LG_BLACK, now), black);
}

static void each_player_has_their_own_clock(void **state)
{
    (void)state;
    sitting game = timed_game(LG_CHESS, NULL);
    choose(&game, "e4", START);
    choose(&game, "e5", START + 90000);
    assert_times(&game, START + 90000, 60000, 5000);
    choose(&game, "Nf3", START + 93000);
    assert_times(&game, START + 94000, 59000, 4000);
    assert_false(sitting_check_flag(&game, START + 97999));
    assert_true(sitting_check_flag(&game, START + 98000));
    assert_int_equal(sitting_result(&game), LG_WHITE_WINS);
    assert_times(&game, START + 200000, 59000, 0);
    sitting_destroy(&game);
}

static void a_flag_draws_against_a_bare_king(void **state)
{
    (void)state;
    sitting game = timed_game(LG_CHESS, "7k/8/8/8/8/8/8/KQ6 w - - 0 1");
    choose(&game, "Qb2", START);
    choose(&game, "Kg8", START);
    assert_true(sitting_check_flag(&game, START + 60000));
    assert_int_equal(sitting_result(&game), LG_DRAWN);
    assert_string_equal(sitting_reason(&game), "time");
    sitting_destroy(&game);
}

static void a_takeback_gives_the_time_back(void **state)
{
    (void)state;
    sitting game = timed_game(LG_CHESS, NULL);
    const char *const moves[] = {"e4", "e5", "Nf3", "Nc6", "Bb5", "a6"};
    for (int ply = 0; ply < 6; ply++)
        choose(&game, moves[ply], START + 1000 * ply);
    sitting_take_back(&game, LG_WHITE, START + 20000);
    assert_int_equal(game.game.plies, 4);
    assert_times(&game, START + 20500, 60500, 4000);
    sitting_destroy(&game);
}

static void the_owner_chooses_on_their_own_time(void **state)
{
    (void)state;
    sitting game = timed_game(LG_TAKEME, "7k/3p4/8/8/4P3/8/8/1N6 w - - 0 1");
    choose(&game, "Nc3", START);
    choose(&game, "d5", START);
    choose(&game, "exd5", START + 1000);
    assert_int_equal(sitting_actor(&game), LG_BLACK);
    choose(&game, "Nxd5", START + 4000);
    assert_times(&game, START + 4000, 61000, 2000);
    sitting_destroy(&game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_player_has_their_own_clock),
        cmocka_unit_test(a_flag_draws_against_a_bare_king),
        cmocka_unit_test(a_takeback_gives_the_time_back),
        cmocka_unit_test(the_owner_chooses_on_their_own_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
