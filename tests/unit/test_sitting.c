#include "support/support.h"

#include "table/actions.h"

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

/* White's clock has run since START. */
static sitting running_game(int black_level)
{
    sitting game = timed_game(LG_CHESS, NULL);
    game.seats[LG_BLACK].level = black_level;
    choose(&game, "e4", START);
    choose(&game, "e5", START);
    return game;
}

/* Returns the code of the refusal, or "done". */
static const char *act(sitting *game, lg_color by, action *what, const char *body, int64_t now)
{
    json_t *request = json_loads(body, 0, NULL);
    assert_non_null(request);
    deed doing = {.game = game, .by = by, .request = request, .now = now};
    refusal why;
    bool done = what(&doing, &why);
    json_decref(request);
    return done ? "done" : why.code;
}

#define assert_done(...) assert_string_equal(act(__VA_ARGS__), "done")

static void against_the_computer_the_clock_waits_for_a_silent_page(void **state)
{
    (void)state;
    sitting game = running_game(1);
    assert_false(sitting_note_presence(&game, LG_WHITE, true, START));
    assert_int_equal(sitting_deadline(&game), START + AWAY_AFTER_MS);
    assert_false(sitting_catch_up(&game, START + AWAY_AFTER_MS - 1));
    /* However late this is noticed, the clock stopped before its flag could fall. */
    assert_true(sitting_catch_up(&game, START + 500000));
    assert_int_equal(sitting_result(&game), LG_ONGOING);
    assert_times(&game, START + 500000, 60000 - AWAY_AFTER_MS, 5000);
    assert_true(sitting_note_presence(&game, LG_WHITE, true, START + 500000));
    assert_times(&game, START + 501000, 59000 - AWAY_AFTER_MS, 5000);
    sitting_destroy(&game);
}

static void the_computers_reply_does_not_start_a_closed_pages_clock(void **state)
{
    (void)state;
    sitting game = running_game(1);
    choose(&game, "Nf3", START);
    assert_true(sitting_note_presence(&game, LG_WHITE, false, START));
    choose(&game, "Nc6", START + 1000);
    assert_int_equal(sitting_deadline(&game), INT64_MAX);
    assert_times(&game, START + 500000, 62000, 4000);

    /* A script that takes the seat over is timed like any other. */
    assert_done(&game, LG_WHITE, action_move, "{\"move\": \"Bb5\"}", START + 500000);
    choose(&game, "a6", START + 500000);
    assert_int_equal(sitting_deadline(&game), START + 564000);
    sitting_destroy(&game);
}

static void between_two_screens_an_absent_players_flag_falls(void **state)
{
    (void)state;
    sitting game = running_game(0);
    assert_true(sitting_note_presence(&game, LG_WHITE, false, START));
    assert_true(sitting_catch_up(&game, START + 60000));
    assert_string_equal(sitting_reason(&game), "time");
    sitting_destroy(&game);
}

static void a_pause_needs_consent_unless_it_spares_an_absent_player(void **state)
{
    (void)state;
    const char *pause = "{\"offer\": \"pause\"}";
    sitting game = running_game(0);
    sitting_note_presence(&game, LG_BLACK, false, START);
    assert_done(&game, LG_WHITE, action_offer, pause, START);
    assert_done(&game, LG_BLACK, action_answer, "{\"accept\": true}", START + 1000);
    assert_string_equal(act(&game, LG_WHITE, action_offer, pause, START + 1000), "no-pause");
    sitting_note_presence(&game, LG_WHITE, true, START + 2000);
    assert_times(&game, START + 500000, 59000, 5000);

    assert_done(&game, LG_WHITE, action_move, "{\"move\": \"Nf3\"}", START + 500000);
    assert_done(&game, LG_WHITE, action_offer, pause, START + 501000);
    assert_times(&game, START + 900000, 61000, 4000);
    assert_done(&game, LG_BLACK, action_start_clock, "{}", START + 900000);
    assert_times(&game, START + 901000, 61000, 3000);
    sitting_destroy(&game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_player_has_their_own_clock),
        cmocka_unit_test(a_flag_draws_against_a_bare_king),
        cmocka_unit_test(a_takeback_gives_the_time_back),
        cmocka_unit_test(the_owner_chooses_on_their_own_time),
        cmocka_unit_test(against_the_computer_the_clock_waits_for_a_silent_page),
        cmocka_unit_test(the_computers_reply_does_not_start_a_closed_pages_clock),
        cmocka_unit_test(between_two_screens_an_absent_players_flag_falls),
        cmocka_unit_test(a_pause_needs_consent_unless_it_spares_an_absent_player),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
