#include "support/support.h"

#include "session/ladder.h"
#include "session/session.h"

#include <largesse/odds.h>

enum { START = 1000 };

static session timed_game(lg_variant variant, const char *fen)
{
    lg_game game = game_of(variant, fen, "");
    const seat seats[2] = {{.time_ms = 60000, .increment_ms = 2000}, {.time_ms = 5000}};
    session made;
    refusal why;
    assert_succeeds(session_init(&made, &game, seats, ORIGIN_HOST, NULL, &why), why.error);
    return made;
}

static void choose(session *game, const char *text, int64_t now)
{
    lg_move move;
    refusal why;
    assert_succeeds(session_read_move(game, text, LG_ENGLISH, &move, &why) &&
                        session_choose(game, move, now, &why),
                    why.error);
}

static void assert_times(const session *game, int64_t now, int white, int black)
{
    assert_int_equal(session_time_left(game, LG_WHITE, now), white);
    assert_int_equal(session_time_left(game, LG_BLACK, now), black);
}

static void each_player_has_their_own_clock(void **state)
{
    (void)state;
    session game = timed_game(LG_CHESS, NULL);
    choose(&game, "e4", START);
    choose(&game, "e5", START + 90000);
    assert_times(&game, START + 90000, 60000, 5000);
    choose(&game, "Nf3", START + 93000);
    assert_times(&game, START + 94000, 59000, 4000);
    assert_false(session_check_flag(&game, START + 97999));
    assert_true(session_check_flag(&game, START + 98000));
    assert_int_equal(session_result(&game), LG_WHITE_WINS);
    assert_times(&game, START + 200000, 59000, 0);
    session_destroy(&game);
}

static void a_flag_draws_against_a_bare_king(void **state)
{
    (void)state;
    session game = timed_game(LG_CHESS, "7k/8/8/8/8/8/8/KQ6 w - - 0 1");
    choose(&game, "Qb2", START);
    choose(&game, "Kg8", START);
    assert_true(session_check_flag(&game, START + 60000));
    assert_int_equal(session_result(&game), LG_DRAWN);
    assert_string_equal(session_reason(&game), "time");
    session_destroy(&game);
}

static void a_takeback_gives_the_time_back(void **state)
{
    (void)state;
    session game = timed_game(LG_CHESS, NULL);
    const char *const moves[] = {"e4", "e5", "Nf3", "Nc6", "Bb5", "a6"};
    for (int ply = 0; ply < 6; ply++)
        choose(&game, moves[ply], START + 1000 * ply);
    session_take_back(&game, LG_WHITE, START + 20000);
    assert_int_equal(game.game.plies, 4);
    assert_times(&game, START + 20500, 60500, 4000);
    session_destroy(&game);
}

static void the_owner_chooses_on_their_own_time(void **state)
{
    (void)state;
    session game = timed_game(LG_TAKEME, "7k/3p4/8/8/4P3/8/8/1N6 w - - 0 1");
    choose(&game, "Nc3", START);
    choose(&game, "d5", START);
    choose(&game, "exd5", START + 1000);
    assert_int_equal(session_actor(&game), LG_BLACK);
    choose(&game, "Nxd5", START + 4000);
    assert_times(&game, START + 4000, 61000, 2000);
    session_destroy(&game);
}

/* White's clock has run since START. */
static session running_game(int black_level)
{
    session game = timed_game(LG_CHESS, NULL);
    game.seats[LG_BLACK].level = black_level;
    choose(&game, "e4", START);
    choose(&game, "e5", START);
    return game;
}

/* Returns the code of the refusal, or "done". */
static const char *propose(session *game, lg_color by, offer_kind kind, int64_t now)
{
    refusal why;
    return session_offer(game, &(offer){.kind = kind, .by = by}, now, &why) ? "done" : why.code;
}

#define assert_proposes(...) assert_string_equal(propose(__VA_ARGS__), "done")

static void answer(session *game, lg_color by, bool accepted, int64_t now)
{
    refusal why;
    assert_succeeds(session_answer(game, by, accepted, now, &why), why.error);
}

static void against_the_computer_the_clock_waits_for_a_silent_page(void **state)
{
    (void)state;
    session game = running_game(1);
    assert_false(session_note_presence(&game, LG_WHITE, true, START));
    assert_int_equal(session_deadline(&game), START + AWAY_AFTER_MS);
    assert_false(session_catch_up(&game, START + AWAY_AFTER_MS - 1));
    /* However late this is noticed, the clock stopped before its flag could fall. */
    assert_true(session_catch_up(&game, START + 500000));
    assert_int_equal(session_result(&game), LG_ONGOING);
    assert_times(&game, START + 500000, 60000 - AWAY_AFTER_MS, 5000);
    assert_true(session_note_presence(&game, LG_WHITE, true, START + 500000));
    assert_times(&game, START + 501000, 59000 - AWAY_AFTER_MS, 5000);
    session_destroy(&game);
}

static void the_computers_reply_does_not_start_a_closed_pages_clock(void **state)
{
    (void)state;
    session game = running_game(1);
    choose(&game, "Nf3", START);
    assert_true(session_note_presence(&game, LG_WHITE, false, START));
    choose(&game, "Nc6", START + 1000);
    assert_int_equal(session_deadline(&game), INT64_MAX);
    assert_times(&game, START + 500000, 62000, 4000);

    /* A script that takes the seat over is timed like any other. */
    choose(&game, "Bb5", START + 500000);
    session_resume(&game, LG_WHITE, true, START + 500000);
    choose(&game, "a6", START + 500000);
    assert_int_equal(session_deadline(&game), START + 564000);
    session_destroy(&game);
}

static void between_two_screens_an_absent_players_flag_falls(void **state)
{
    (void)state;
    session game = running_game(0);
    assert_true(session_note_presence(&game, LG_WHITE, false, START));
    assert_true(session_catch_up(&game, START + 60000));
    assert_string_equal(session_reason(&game), "time");
    session_destroy(&game);
}

static void a_pause_needs_consent_unless_it_spares_an_absent_player(void **state)
{
    (void)state;
    session game = running_game(0);
    session_note_presence(&game, LG_BLACK, false, START);
    assert_proposes(&game, LG_WHITE, OFFER_PAUSE, START);
    answer(&game, LG_BLACK, true, START + 1000);
    assert_string_equal(propose(&game, LG_WHITE, OFFER_PAUSE, START + 1000), "no-pause");
    session_note_presence(&game, LG_WHITE, true, START + 2000);
    assert_times(&game, START + 500000, 59000, 5000);

    choose(&game, "Nf3", START + 500000);
    session_resume(&game, LG_WHITE, true, START + 500000);
    assert_proposes(&game, LG_WHITE, OFFER_PAUSE, START + 501000);
    assert_times(&game, START + 900000, 61000, 4000);
    session_resume(&game, LG_BLACK, true, START + 900000);
    assert_times(&game, START + 901000, 61000, 3000);
    session_destroy(&game);
}

static void a_move_declines_a_draw_and_two_offers_agree_one(void **state)
{
    (void)state;
    session game = running_game(0);
    assert_proposes(&game, LG_BLACK, OFFER_DRAW, START);
    choose(&game, "Nf3", START);
    assert_int_equal(game.offer.kind, OFFER_NONE);
    assert_proposes(&game, LG_WHITE, OFFER_DRAW, START);
    assert_int_equal(session_result(&game), LG_ONGOING);
    assert_proposes(&game, LG_BLACK, OFFER_DRAW, START + 1000);
    assert_string_equal(session_reason(&game), "agreement");
    assert_times(&game, START + 500000, 62000, 4000);
    assert_string_equal(propose(&game, LG_WHITE, OFFER_TAKEBACK, START + 1000), "no-takeback");
    session_destroy(&game);
}

static void the_computer_declines_an_early_draw_and_grants_a_takeback(void **state)
{
    (void)state;
    session game = running_game(1);
    assert_proposes(&game, LG_WHITE, OFFER_DRAW, START);
    assert_int_equal(game.declined, OFFER_DRAW);
    assert_proposes(&game, LG_WHITE, OFFER_TAKEBACK, START);
    assert_int_equal(game.game.plies, 0);
    session_destroy(&game);
}

static void naming_a_victim_leaves_open_just_what_can_differ(void **state)
{
    (void)state;
    const struct {
        const char *fen;
        int plies, choices;
        lg_color actor;
    } cases[] = {
        {"r7/7p/8/8/8/8/8/N6N b - - 0 1", 1, 2, LG_WHITE}, /* one rook: White's knight moves next */
        {"8/7p/8/8/8/8/1p6/N6N b - - 0 1", 0, 5, LG_BLACK},  /* one pawn, and its five promotions */
        {"r7/7p/8/8/8/8/1p6/N6N b - - 0 1", 0, 6, LG_WHITE}, /* both */
    };
    for (int i = 0; i < 3; i++) {
        session game = timed_game(LG_TAKEME, cases[i].fen);
        refusal why;
        assert_succeeds(session_name_victim(&game, lg_square_at(0, 0), START, &why), why.error);
        lg_move_list choices;
        session_choices(&game, &choices);
        assert_int_equal(game.game.plies, cases[i].plies);
        assert_int_equal(choices.count, cases[i].choices);
        assert_int_equal(session_actor(&game), cases[i].actor);
        session_destroy(&game);
    }
}

static void the_ladder_adds_up_what_the_model_says_that_odds_are_worth(void **state)
{
    (void)state;
    const lg_variant variants[] = {LG_CHESS, LG_ANTICHESS};
    for (int i = 0; i < 2; i++) {
        static ladder club;
        standing places[3];
        club = (ladder){.variant = variants[i], .count = 3};
        ladder_add_older_game(&club, 0, 1, 4);
        ladder_add_older_game(&club, 2, 1, -2);
        ladder_rank(&club, places);
        double first = lg_odds_points(lg_odds_at(variants[i], 4));
        double second = lg_odds_points(lg_odds_at(variants[i], 2));
        assert_float_equal(places[1].points_behind, first, 0.5);
        assert_float_equal(places[2].points_behind, (first + second), 0.5);
    }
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
        cmocka_unit_test(a_move_declines_a_draw_and_two_offers_agree_one),
        cmocka_unit_test(the_computer_declines_an_early_draw_and_grants_a_takeback),
        cmocka_unit_test(naming_a_victim_leaves_open_just_what_can_differ),
        cmocka_unit_test(the_ladder_adds_up_what_the_model_says_that_odds_are_worth),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
