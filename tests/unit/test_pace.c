/* The computer's human moment, by the fake host's clock. */
#include "support/api_client.h"

#include "session/pace.h"
#include "session/terms.h"

static const char quiet_middlegame[] =
    "{\"variant\": \"chess\", \"moves\": \"a3 a6 b3 b6 c3 c6 d3 d6 g3 g6\","
    " \"white\": {\"time\": 600}, \"black\": {\"kind\": \"computer\", \"level\": 2, \"time\": "
    "600}}";

/* Leaves the computer with its answer found, and not yet made. */
static client *after_a_patient_move(void)
{
    client *self = client_create(1);
    begin_game(self, quiet_middlegame);
    assert_int_equal(act(self, LG_WHITE, "moves", "\"move\": \"h3\", \"pace\": \"human\""), 200);
    finish_search(self, begin_search(self));
    assert_told(self, "plies", "11");
    return self;
}

static int waiting_searches(const client *self)
{
    return (int)json_array_size(self->host->searches);
}

static void the_move_waits_on_the_computers_clock_and_holds_no_worker(void **state)
{
    (void)state;
    client *self = after_a_patient_move();
    fake_host_wait(self->host, 0);
    int64_t pause = self->host->games.tick_at - self->host->now;
    assert_in_range(pause, 800, 5000);
    fake_host_wait(self->host, pause - 1);
    assert_int_equal(act(self, LG_WHITE, "presence", ""), 200); /* as after a reload */
    assert_reply(self, "plies", "11");
    assert_int_equal(waiting_searches(self), 0);
    fake_host_wait(self->host, 1);
    assert_told(self, "plies", "12");
    assert_int_equal(strtol(json_at(last_event(self), "clock.black"), NULL, 10), 600000 - pause);

    assert_int_equal(act(self, LG_WHITE, "moves", "\"move\": \"Ra2\", \"pace\": \"slow\""), 400);
    assert_int_equal(move(self, LG_WHITE, "Ra2"), 200);
    finish_search(self, begin_search(self));
    assert_told(self, "plies", "14");
    client_destroy(self);
}

static void a_takeback_or_a_resignation_drops_the_held_move(void **state)
{
    (void)state;
    const char *const actions[][3] = {{"offers", "\"offer\": \"takeback\"", "10"},
                                      {"resignation", "", "11"}};
    for (int i = 0; i < 2; i++) {
        client *self = after_a_patient_move();
        assert_int_equal(act(self, LG_WHITE, actions[i][0], actions[i][1]), 200);
        fake_host_wait(self->host, 10000);
        assert_told(self, "plies", actions[i][2]);
        assert_int_equal(waiting_searches(self), 0);
        client_destroy(self);
    }
}

static void the_computer_moves_after_a_restart_or_a_full_disk(void **state)
{
    (void)state;
    for (int restarts = 0; restarts < 2; restarts++) {
        client *self = after_a_patient_move();
        if (restarts)
            games_close(&self->host->games, self->host->now);
        self->host->disk_is_full = true;
        fake_host_wait(self->host, 5000);
        self->host->disk_is_full = false;
        fake_host_wait(self->host, 5000);
        assert_int_equal(ask(self, "GET", "/api/games/%s", ""), 200);
        assert_reply(self, "plies", "11");
        finish_search(self, begin_search(self));
        assert_told(self, "plies", "12");
        client_destroy(self);
    }
}

static void a_host_that_slept_through_the_pause_drops_no_flag(void **state)
{
    (void)state;
    client *self = after_a_patient_move();
    self->host->now += 3600000;
    games_tick(&self->host->games, self->host->now);
    assert_told(self, "plies", "12");
    assert_told(self, "result", "*");
    assert_told(self, "clock.white", "600000");
    client_destroy(self);
}

static lg_move open_at(session *game, const char *variant, const char *moves, const char *next)
{
    refusal why;
    lg_move chosen;
    json_t *terms = json_pack("{ss ss}", "variant", variant, "moves", moves);
    assert_true(terms_read_session(terms, ORIGIN_HOST, NULL, game, &why));
    json_decref(terms);
    assert_true(session_read_move(game, next, LG_ENGLISH, &chosen, &why));
    return chosen;
}

#define QUIET "a3 a6 b3 b6 c3 c6 d3 d6 h3 h6 "
#define NO_CONTACT "a3 a6 Ra2 Ra7 h3 h6 Rh2 Rh7 c3 c6 "

static void obvious_moves_are_quick_and_all_vary(void **state)
{
    (void)state;
    static const struct {
        const char *variant, *moves, *next;
        int least, most;
    } cases[] = {
        {"chess", "e4", "e5", 400, 1100},
        {"chess", QUIET "e4 d5 exd5", "cxd5", 400, 1100},
        {"chess", QUIET "e4 d5 exd5", "Nf6", 800, 5000},
        {"chess", QUIET "e4 f6 Qh5+", "g6", 800, 5000},
        {"antichess", NO_CONTACT "b4 a5", "bxa5", 400, 1100},
        {"antichess", NO_CONTACT "g3", "g6", 800, 5000},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        session game;
        lg_move next = open_at(&game, cases[i].variant, cases[i].moves, cases[i].next);
        int least = INT32_MAX, most = 0;
        for (uint64_t seed = 0; seed < 100; seed++) {
            int time = pace_thinking_ms(&game, next, seed);
            assert_in_range(time, cases[i].least, cases[i].most);
            least = time < least ? time : least;
            most = time > most ? time : most;
        }
        assert_true(most > 2 * least);
        session_destroy(&game);
    }
}

static void no_number_of_pauses_runs_the_clock_down(void **state)
{
    (void)state;
    session game;
    lg_move next = open_at(&game, "chess", QUIET "g3", "g6");
    seat *computer = &game.seats[LG_BLACK];
    computer->time_ms = computer->left_ms = 60000;
    for (uint64_t seed = 0; seed < 500; seed++)
        computer->left_ms -= pace_thinking_ms(&game, next, seed);
    assert_in_range(computer->left_ms, PACE_RESERVE_MS, 2 * PACE_RESERVE_MS);
    computer->left_ms = PACE_RESERVE_MS / 2;
    assert_int_equal(pace_thinking_ms(&game, next, 1), 0);
    session_destroy(&game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_move_waits_on_the_computers_clock_and_holds_no_worker),
        cmocka_unit_test(a_takeback_or_a_resignation_drops_the_held_move),
        cmocka_unit_test(the_computer_moves_after_a_restart_or_a_full_disk),
        cmocka_unit_test(a_host_that_slept_through_the_pause_drops_no_flag),
        cmocka_unit_test(obvious_moves_are_quick_and_all_vary),
        cmocka_unit_test(no_number_of_pauses_runs_the_clock_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
