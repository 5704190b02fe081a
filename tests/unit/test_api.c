/* The routes, with no server: a fake host holds the clock, the store and the searches. */
#include "support/api_client.h"

#include "api/api.h"

static const char against_computer[] =
    "{\"odds\": \"rook\", \"giver\": \"black\", \"white\": {\"name\": \"Åse\", \"time\": 60,"
    " \"hints\": true}, \"black\": {\"kind\": \"computer\", \"level\": 2, \"time\": 30}}";
static const char between_people[] = "{\"variant\": \"chess\", \"white\": {\"name\": \"Ada\", "
                                     "\"time\": 60}, \"black\": {\"name\": \"Bo\"}}";

static void a_game_runs_from_the_computers_move_to_a_fallen_flag(void **state)
{
    (void)state;
    client *self = client_create(1);
    begin_game(self, against_computer);
    assert_reply(self, "created", "1700000000");
    assert_int_equal(ask(self, "GET", "/api/games/%s/events", ""), 200);
    assert_true(self->last.is_stream);
    assert_int_equal(move(self, LG_WHITE, "e4"), 200);
    assert_int_equal(move(self, LG_WHITE, "d4"), 409);
    assert_reply(self, "code", "not-your-turn");
    finish_search(self, begin_search(self));
    assert_told(self, "plies", "2");

    fake_host_wait(self->host, 10000);
    assert_int_equal(move(self, LG_WHITE, "Ke3"), 400);
    assert_reply(self, "reason", "unreachable");
    assert_int_equal(move(self, LG_WHITE, "a3"), 200);
    fake_host_wait(self->host, 4000); /* in the queue, on the computer's clock */
    search work = begin_search(self);
    assert_int_equal(work.limits.time_ms, 26000);
    assert_int_equal(work.options.level, 2);
    finish_search(self, work);

    assert_int_equal(act(self, LG_WHITE, "hints", ""), 200);
    finish_search(self, begin_search(self));
    assert_string_not_equal(json_at(last_event(self), "hint"), "null");
    assert_told(self, "plies", "4");

    fake_host_wait(self->host, 49999);
    assert_told(self, "result", "*");
    fake_host_wait(self->host, 1);
    assert_told(self, "result", "0-1");
    assert_told(self, "reason", "time");
    assert_int_equal(self->host->games.tick_at, INT64_MAX);

    self->query = json_pack("{ss ss}", "a", "ÅSE ", "b", "Largesse level 2");
    assert_int_equal(ask(self, "GET", "/api/pair", ""), 200);
    assert_reply(self, "wins", "[0,1]");
    assert_reply(self, "next", "{\"odds\":\"two-knights\",\"giver\":1}");

    /* The computer agrees to a rematch at once, and then has White. */
    assert_int_equal(act(self, LG_WHITE, "offers", "\"offer\": \"rematch\""), 200);
    snprintf(self->id, ID_SIZE, "%.12s", json_at(self->last.json, "rematch.id"));
    assert_int_equal(ask(self, "GET", "/api/games/%s", ""), 200);
    assert_reply(self, "giver", "white");
    finish_search(self, begin_search(self));
    assert_int_equal(act(self, LG_WHITE, "resignation", ""), 200);
    assert_reply(self, "result", "1-0");
    client_destroy(self);
}

static void a_search_that_a_takeback_overtook_is_dropped(void **state)
{
    (void)state;
    client *self = client_create(1);
    begin_game(self, against_computer);
    move(self, LG_WHITE, "e4");
    search stale = begin_search(self);
    assert_int_equal(act(self, LG_WHITE, "offers", "\"offer\": \"takeback\""), 200);
    assert_int_equal(move(self, LG_WHITE, "d4"), 200);
    finish_search(self, stale);
    assert_told(self, "history", "[\"d2d4\"]");
    finish_search(self, begin_search(self));
    assert_told(self, "plies", "2");
    client_destroy(self);
}

static void a_change_that_cannot_be_stored_has_not_happened(void **state)
{
    (void)state;
    client *self = client_create(1);
    fake_host *host = self->host;
    begin_game(self, against_computer);
    host->disk_is_full = true;
    assert_int_equal(move(self, LG_WHITE, "e4"), 424);
    assert_reply(self, "code", "disk-full");
    assert_int_equal(json_array_size(host->events) + json_array_size(host->searches), 0);

    /* The computer tries again by itself, after a full queue and after a failed write. */
    host->disk_is_full = false;
    host->is_busy = true;
    assert_int_equal(move(self, LG_WHITE, "d4"), 200);
    fake_host_wait(host, 10000);
    host->is_busy = false;
    fake_host_wait(host, 10000);
    host->disk_is_full = true;
    finish_search(self, begin_search(self));
    assert_told(self, "history", "[\"d2d4\"]");
    assert_told(self, "clock.running", "null");
    host->disk_is_full = false;
    fake_host_wait(host, 10000);
    finish_search(self, begin_search(self));
    assert_told(self, "plies", "2");
    client_destroy(self);
}

static void closing_stops_the_clock_until_its_player_is_back(void **state)
{
    (void)state;
    client *self = client_create(1);
    begin_game(self, between_people);
    move(self, LG_WHITE, "e4");
    move(self, LG_BLACK, "e5");
    fake_host_wait(self->host, 15000);
    games_close(&self->host->games, self->host->now);
    fake_host_wait(self->host, 500000);
    assert_int_equal(act(self, LG_WHITE, "presence", ""), 200);
    assert_reply(self, "clock.white", "45000");
    assert_reply(self, "clock.running", "white");
    fake_host_wait(self->host, AWAY_AFTER_MS);
    assert_told(self, "away", "[\"white\"]");
    client_destroy(self);
}

static void the_last_game_to_end_sets_the_odds_though_the_date_went_back(void **state)
{
    (void)state;
    client *self = client_create(1);
    for (lg_color loser = LG_WHITE; loser <= LG_BLACK; loser++) {
        begin_game(self, between_people);
        assert_int_equal(act(self, loser, "resignation", ""), 200);
        self->host->date_ms -= 3600000;
    }
    self->query = json_pack("{ss ss}", "a", "bo", "b", "ada");
    ask(self, "GET", "/api/pair", "");
    assert_reply(self, "next", "{\"odds\":\"pawn\",\"giver\":1}");
    client_destroy(self);
}

static void an_export_is_imported_whole_and_only_once(void **state)
{
    (void)state;
    client *from = client_create(1), *to = client_create(2);
    begin_game(from, between_people);
    act(from, LG_BLACK, "resignation", "");
    begin_game(from, between_people);
    move(from, LG_WHITE, "e4");
    assert_int_equal(ask(from, "POST", "/api/import", "[White \"Cy\"]\n\n1. e3 {sound} b5 *"), 200);
    assert_int_equal(ask(from, "GET", "/api/export", ""), 200);
    assert_string_equal(from->last.file_name, "largesse.pgn");
    const char *file = lg_buffer_text(&from->last.file);
    assert_null(strstr(file, from->secrets[LG_WHITE]));

    to->host->disk_is_full = true;
    assert_int_equal(ask(to, "POST", "/api/import", file), 424);
    to->host->disk_is_full = false;
    assert_int_equal(ask(to, "POST", "/api/import", file), 200);
    assert_reply(to, "imported", "3");
    ask(to, "POST", "/api/import", file);
    assert_reply(to, "known", "3");
    const char *const lists[] = {"/api/games", "/api/ladder"};
    for (int i = 0; i < 2; i++) {
        assert_int_equal(ask(from, "GET", lists[i], "") + ask(to, "GET", lists[i], ""), 400);
        assert_true(json_equal(from->last.json, to->last.json));
    }
    assert_reply(to, "players.0.name", "Ada");
    to->query = json_pack("{ss ss}", "player", "AD", "status", "playing");
    ask(to, "GET", "/api/games", "");
    assert_reply(to, "games.0.id", from->id);
    assert_reply(to, "games.1", "");

    /* Whoever watches the game sees it go further, and then go. */
    memcpy(to->id, from->id, ID_SIZE);
    ask(to, "GET", "/api/games/%s/events", "");
    move(from, LG_BLACK, "c5");
    ask(from, "GET", "/api/export", "");
    ask(to, "POST", "/api/import", lg_buffer_text(&from->last.file));
    assert_reply(to, "updated", "1");
    assert_told(to, "history", "[\"e2e4\",\"c7c5\"]");
    assert_int_equal(ask(to, "DELETE", "/api/games/%s", ""), 200);
    assert_told(to, "deleted", "true");
    assert_int_equal(ask(to, "GET", "/api/games/%s", ""), 404);
    client_destroy(from);
    client_destroy(to);
}

static bool always(void *context)
{
    (void)context;
    return true;
}

static void the_coach_answers_in_its_own_lane_until_nobody_waits(void **state)
{
    (void)state;
    client *self = client_create(1);
    const char *won = "{\"fen\": \"8/8/8/8/8/8/1p6/7R w - -\", \"time_ms\": 30000}";
    assert_int_equal(ask(self, "POST", "/api/verdict", won), 200);
    assert_int_equal(self->last.route->lane, LANE_COACH);
    assert_reply(self, "value", "win");

    api_request gone = {.abandoned.requested = always};
    fake_host_ask(self->host, &gone, "POST", "/api/verdict",
                  "{\"moves\": \"g3 g6\", \"time_ms\": 30000}");
    assert_string_equal(json_at(gone.json, "code"), "too-slow");
    api_request_destroy(&gone);
    client_destroy(self);
}

static void refusals_have_a_status_and_a_code(void **state)
{
    (void)state;
    client *self = client_create(1);
    assert_int_equal(ask(self, "GET", "/api/nothing", ""), 404);
    assert_int_equal(ask(self, "PUT", "/api/games", ""), 405);
    assert_int_equal(ask(self, "POST", "/api/games", "{\n]"), 400);
    assert_contains(json_at(self->last.json, "error"), "line 2");
    assert_int_equal(ask(self, "GET", "/api/backup", ""), 404);
    assert_contains(json_at(self->last.json, "error"), "only a server");

    static char large[(1 << 16) + 2];
    memset(large, ' ', sizeof large - 1);
    assert_int_equal(ask(self, "POST", "/api/games", large), 413);
    self->is_guest = true;
    assert_int_equal(ask(self, "GET", "/api/export", ""), 403);
    assert_reply(self, "code", "host-only");
    assert_int_equal(ask(self, "GET", "/api/table", ""), 200);
    assert_reply(self, "host", "false");
    assert_reply(self, "lan", "null");
    client_destroy(self);
}

static void a_player_may_lower_their_own_clock_and_no_more(void **state)
{
    (void)state;
    client *self = client_create(1);
    begin_game(self,
               "{\"moves\": \"a3 a6\", \"white\": {\"time\": 60}, \"black\": {\"time\": 60}}");
    assert_int_equal(act(self, LG_WHITE, "clock", "\"left\": 40000"), 200);
    fake_host_wait(self->host, 1000);
    assert_int_equal(act(self, LG_WHITE, "clock", "\"left\": 50000"), 200);
    assert_int_equal(act(self, LG_BLACK, "clock", "\"left\": 0"), 200);
    assert_reply(self, "clock.white", "39000");
    assert_reply(self, "clock.black", "60000");
    assert_reply(self, "clock.running", "white");
    client_destroy(self);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_player_may_lower_their_own_clock_and_no_more),
        cmocka_unit_test(a_game_runs_from_the_computers_move_to_a_fallen_flag),
        cmocka_unit_test(a_search_that_a_takeback_overtook_is_dropped),
        cmocka_unit_test(a_change_that_cannot_be_stored_has_not_happened),
        cmocka_unit_test(closing_stops_the_clock_until_its_player_is_back),
        cmocka_unit_test(the_last_game_to_end_sets_the_odds_though_the_date_went_back),
        cmocka_unit_test(an_export_is_imported_whole_and_only_once),
        cmocka_unit_test(the_coach_answers_in_its_own_lane_until_nobody_waits),
        cmocka_unit_test(refusals_have_a_status_and_a_code),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
