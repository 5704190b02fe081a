/* The level and the odds, where they are left to the table. */
#include "support/api_client.h"

#include "session/adaptive.h"
#include "session/ladder.h"
#include "session/terms.h"

#include <math.h>

#define AUTO "{\"kind\": \"computer\", \"level\": \"auto\"}"
#define LEVEL_10 "{\"kind\": \"computer\", \"level\": 10}"
#define CHESS(player) "{\"odds\": \"auto\", \"white\": {" player "}, \"black\": " AUTO "}"

static const char ada[] = CHESS("\"name\": \"Ada\"");

static lg_result result_for(const session *game, int score)
{
    lg_color computer = adaptive_computer(game);
    return score ? lg_win_for(score > 0 ? lg_opponent(computer) : computer) : LG_DRAWN;
}

/* Ends the client's game with that score for the person. */
static void finish(client *self, int score)
{
    refusal why;
    open_games *games = &self->host->games;
    open_game *open = games_find(games, self->id, self->host->now, &why);
    assert_non_null(open);
    session_end(&open->game, score ? ENDING_RESIGNATION : ENDING_AGREEMENT,
                result_for(&open->game, score), self->host->now);
    assert_true(games_commit(games, open, self->host->now, NULL, &why));
}

static void play(client *self, const char *terms, int score)
{
    begin_game(self, terms);
    finish(self, score);
}

static const char *preview(client *self, const char *terms, const char *field)
{
    assert_int_equal(ask(self, "POST", "/api/difficulty", terms), 200);
    return json_at(self->last.json, field);
}

static void each_result_moves_the_next_game_and_says_why(void **state)
{
    (void)state;
    static const struct {
        int score;
        const char *level, *streak, *change;
    } games[] = {{1, "2", "1", "1"}, {1, "3", "2", "1"},    {1, "5", "3", "1"},
                 {0, "5", "0", "0"}, {-1, "4", "-1", "-1"}, {1, "5", "1", "1"}};
    client *self = client_create(1);
    assert_string_equal(preview(self, ada, "first"), "true");
    assert_reply(self, "level", "1");
    assert_reply(self, "odds", "none");
    for (size_t i = 0; i < sizeof games / sizeof *games; i++) {
        play(self, ada, games[i].score);
        assert_told(self, "adapts.next.level", games[i].level);
        assert_told(self, "adapts.next.streak", games[i].streak);
        assert_told(self, "adapts.next.change", games[i].change);
        assert_string_equal(preview(self, ada, "level"), games[i].level);
    }
    client_destroy(self);
}

static void below_level_1_the_computer_gives_odds_in_either_colour(void **state)
{
    (void)state;
    client *self = client_create(1);
    play(self, ada, -1);
    assert_told(self, "adapts.next.giver", "computer");
    char odds[40];
    snprintf(odds, sizeof odds, "%.39s", json_at(last_event(self), "adapts.next.odds"));
    assert_int_equal(act(self, LG_WHITE, "offers", "\"offer\": \"rematch\""), 200);
    snprintf(self->id, ID_SIZE, "%.12s", json_at(self->last.json, "rematch.id"));
    assert_int_equal(ask(self, "GET", "/api/games/%s", ""), 200);
    assert_reply(self, "white.level", "1");
    assert_reply(self, "giver", "white");
    assert_reply(self, "odds", odds);

    finish(self, -1);
    assert_told(self, "adapts.next.streak", "-2");
    assert_int_equal(act(self, LG_WHITE, "offers", "\"offer\": \"rematch\", \"odds\": \"pawn\""),
                     200);
    snprintf(self->id, ID_SIZE, "%.12s", json_at(self->last.json, "rematch.id"));
    assert_int_equal(ask(self, "GET", "/api/games/%s", ""), 200);
    assert_reply(self, "odds", "pawn");
    assert_reply(self, "adapts", "null");
    client_destroy(self);
}

static void only_that_players_games_that_were_left_to_the_table_count(void **state)
{
    (void)state;
    static const char *const others[] = {
        CHESS("\"name\": \"Bo\""),
        CHESS(""),
        "{\"odds\": \"none\", \"white\": {\"name\": \"Ada\"}, \"black\": " LEVEL_10 "}",
        "{\"odds\": \"auto\", \"white\": {\"name\": \"Ada\"}, \"black\": " LEVEL_10 "}",
        "{\"variant\": \"antichess\", \"white\": {\"name\": \"Ada\"}, \"black\": " AUTO "}",
        "{\"variant\": \"chess\", \"fen\": \"k7/8/8/8/8/8/8/KQ6 w - -\", \"white\": {\"name\": "
        "\"Ada\"}, \"black\": " AUTO "}",
    };
    client *self = client_create(1);
    play(self, ada, 1);
    play(self, CHESS("\"name\": \"ADA \""), 1);
    for (size_t i = 0; i < sizeof others / sizeof *others; i++) {
        play(self, others[i], 1);
        assert_string_equal(preview(self, ada, "level"), "3");
    }
    assert_string_equal(preview(self, CHESS(""), "level"), "2");
    client_destroy(self);
}

static void a_rating_places_a_newcomer_and_what_was_chosen_stays(void **state)
{
    (void)state;
    client *self = client_create(1);
    char terms[200];
    snprintf(terms, sizeof terms, CHESS("\"rating\": %d"), lg_level_rating(6) + 40);
    assert_string_equal(preview(self, terms, "level"), "6");
    play(self, "{\"odds\": \"queen\", \"giver\": \"black\", \"black\": " AUTO "}", 1);
    assert_told(self, "adapts.next.odds", "queen");
    assert_told(self, "adapts.next.change", "1");
    play(self, "{\"odds\": \"auto\", \"black\": {\"kind\": \"computer\", \"level\": 3}}", 1);
    assert_told(self, "adapts.next.level", "3");
    assert_told(self, "adapts.next.change", "1");
    client_destroy(self);
}

static void the_place_on_the_staircase_survives_export_and_import(void **state)
{
    (void)state;
    client *self = client_create(1), *other = client_create(2);
    for (int i = 0; i < 3; i++)
        play(self, ada, 1);
    assert_int_equal(ask(self, "GET", "/api/export", ""), 200);
    lg_buffer_add(&self->last.file, "", 1);
    assert_int_equal(ask(other, "POST", "/api/import", self->last.file.bytes), 200);
    assert_string_equal(preview(other, ada, "level"), "5");
    assert_reply(other, "streak", "3");
    client_destroy(self);
    client_destroy(other);
}

static void auto_needs_a_person_and_the_computer(void **state)
{
    (void)state;
    static const char *const refused[] = {
        "{\"odds\": \"auto\"}",
        "{\"white\": " AUTO ", \"black\": " AUTO "}",
        "{\"odds\": \"auto\", \"moves\": \"e4\", \"black\": " AUTO "}",
        "{\"black\": {\"kind\": \"computer\", \"level\": \"easy\"}}",
    };
    client *self = client_create(1);
    for (size_t i = 0; i < sizeof refused / sizeof *refused; i++)
        assert_int_equal(ask(self, "POST", "/api/games", refused[i]), 400);
    assert_int_equal(ask(self, "POST", "/api/difficulty", "{\"black\": " LEVEL_10 "}"), 400);
    client_destroy(self);
}

static void the_computer_is_told_the_rating_and_a_hint_is_not(void **state)
{
    (void)state;
    client *self = client_create(1);
    begin_game(self, "{\"odds\": \"queen\", \"white\": " LEVEL_10
                     ", \"black\": {\"rating\": 1234, \"hints\": true}}");
    search work = begin_search(self);
    assert_int_equal(work.options.opponent_elo, 1234);
    finish_search(self, work);
    assert_int_equal(act(self, LG_BLACK, "hints", ""), 200);
    work = begin_search(self);
    assert_false(work.options.opponent_elo || work.options.guesses_opponent);
    finish_search(self, work);
    client_destroy(self);
}

/* Not the model of odds, on purpose: here a level is 300 points, and every rung 120. */
static int simulated_score(const session *game, int strength, lg_random *random)
{
    lg_color computer = adaptive_computer(game), giver;
    lg_odds odds;
    assert_true(lg_odds_identify(game->game.positions, &odds, &giver));
    int against =
        300 * game->seats[computer].level - 120 * ladder_rung_given_by(computer, odds, giver);
    if (lg_random_unit(random) < 0.05)
        return 0;
    return lg_random_unit(random) < 1 / (1 + pow(10, (against - strength) / 400.0)) ? 1 : -1;
}

enum { PLACING_GAMES = 10, COUNTED_GAMES = 200 };

/* A newcomer's score in percent over a run of rematches, once the first few have placed them. */
static int simulate(const char *variant, int strength, lg_random *random)
{
    refusal why;
    session game, next;
    json_t *terms = json_pack("{ss ss s{ss ss}}", "variant", variant, "odds", "auto", "black",
                              "kind", "computer", "level", "auto");
    assert_true(terms_read_session(terms, ORIGIN_HOST, NULL, &game, &why));
    json_decref(terms);
    adaptive_apply(&game, adaptive_choose(&game, NULL));
    int half_points = 0;
    for (int played = 0; played < PLACING_GAMES + COUNTED_GAMES; played++) {
        int score = simulated_score(&game, strength, random);
        half_points += played >= PLACING_GAMES ? score + 1 : 0;
        session_end(&game, ENDING_RECORDED, result_for(&game, score), 0);
        game.agreed_rematch = (offer){.start = session_rematch_start(&game, true), .swap = true};
        assert_true(session_begin_rematch(&game, &next, NULL, &why));
        session_destroy(&game);
        game = next;
    }
    session_destroy(&game);
    return 50 * half_points / COUNTED_GAMES;
}

/* The first is far below level 1, and the last above level 10. */
static void weak_and_strong_players_come_to_score_about_half(void **state)
{
    (void)state;
    lg_random random = {17};
    for (int is_chess = 0; is_chess < 2; is_chess++) {
        lg_variant variant = is_chess ? LG_CHESS : LG_ANTICHESS;
        int reach = 60 * (lg_odds_rungs(variant) - 1);
        const int strengths[] = {300 - reach, 450, 1000, 1700, 2550, 3000 + reach};
        for (size_t i = 0; i < sizeof strengths / sizeof *strengths; i++) {
            int score = simulate(lg_variant_name(variant), strengths[i], &random);
            print_message("%s, strength %d: %d%%\n", lg_variant_name(variant), strengths[i], score);
            assert_in_range(score, 42, 58);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_result_moves_the_next_game_and_says_why),
        cmocka_unit_test(below_level_1_the_computer_gives_odds_in_either_colour),
        cmocka_unit_test(only_that_players_games_that_were_left_to_the_table_count),
        cmocka_unit_test(a_rating_places_a_newcomer_and_what_was_chosen_stays),
        cmocka_unit_test(the_place_on_the_staircase_survives_export_and_import),
        cmocka_unit_test(auto_needs_a_person_and_the_computer),
        cmocka_unit_test(the_computer_is_told_the_rating_and_a_hint_is_not),
        cmocka_unit_test(weak_and_strong_players_come_to_score_about_half),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
