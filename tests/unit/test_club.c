/* Matching, the pairing systems, and what a failed write leaves. */
#include "support/club_client.h"

#include "base/compiler.h"
#include "session/club/matching.h"

#include <math.h>

static double cheapest_by_trying_all(const matching *graph, unsigned taken)
{
    int a = __builtin_ctz(~taken);
    double best = a == graph->count ? 0 : INFINITY;
    for (int b = a + 1; b < graph->count; b++)
        if (!(taken >> b & 1))
            best = fmin(best, graph->costs[a][b] +
                                  cheapest_by_trying_all(graph, taken | 1u << a | 1u << b));
    return best;
}

static void a_matching_avoids_as_many_pairs_as_can_be(void **state)
{
    (void)state;
    static matching graph;
    lg_random dice = {1};
    for (int trial = 0; trial < 1500; trial++) {
        graph.count = 2 + 2 * (trial % 6);
        int avoided = trial % 9 + 1;
        for (int a = 0; a < graph.count; a++)
            for (int b = 0; b < a; b++)
                graph.costs[a][b] = graph.costs[b][a] =
                    lg_random_below(&dice, 1000) +
                    MATCHING_AVOID * (lg_random_below(&dice, 10) < avoided);
        matching_find(&graph);
        double cost = 0, best = cheapest_by_trying_all(&graph, 0);
        for (int a = 0; a < graph.count; a++) {
            assert_int_not_equal(graph.mates[a], a);
            assert_int_equal(graph.mates[graph.mates[a]], a);
            cost += graph.costs[a][graph.mates[a]] / 2;
        }
        assert_int_equal((int)(cost / MATCHING_AVOID), (int)(best / MATCHING_AVOID));
        assert_true(graph.count > 6 || cost == best);
    }
}

static void names_are_the_same_just_when_their_keys_are(void **state)
{
    (void)state;
    static const char *const names[] = {"Åse",          "åse ",   "A\u030ase", "Ase",      "Ada B",
                                        "ada  b",       "Ada C",  "Straße",    "STRASSE",  "Strase",
                                        "P1",           "P12",    "P1 ",       "P1\u00b2", "",
                                        "\xe2\x80\x8b", "O'Hara", "O’Hara"};
    for (int a = 0; a < LG_COUNT_OF(names); a++)
        for (int b = 0; b < LG_COUNT_OF(names); b++) {
            char *keys[] = {name_key(names[a]), name_key(names[b])};
            assert_int_equal(name_same(names[a], names[b]), strcmp(keys[0], keys[1]) == 0);
            free(keys[0]);
            free(keys[1]);
        }
}

enum { MOST = 12 };

typedef struct meetings {
    int counts[MOST][MOST];
} meetings;

static int next_round(client *self, const char *members)
{
    return send_json(self, "POST", "/api/tournaments/%s/rounds", "{%s}", members);
}

/* Of the last reply. The lower number wins. Returns how many there were. */
static int finish_games(client *self, meetings *met)
{
    json_t *games = games_in_play(self);
    int count = (int)json_array_size(games), busy[MOST] = {0};
    for (int i = 0; i < count; i++) {
        const json_t *game = json_array_get(games, (size_t)i);
        int white = number_of(text_in(game, "white")), black = number_of(text_in(game, "black"));
        assert_int_equal(busy[white]++ + busy[black]++, 0);
        met->counts[black][white] = ++met->counts[white][black];
        set_result(self, text_in(game, "game"), white < black ? "1-0" : "0-1");
    }
    json_decref(games);
    assert_int_equal(ask(self, "GET", "/api/tournaments/%s", ""), 200);
    return count;
}

static void all_play_all_in_the_fewest_rounds(void **state)
{
    (void)state;
    for (int count = 2; count <= 10; count++) {
        client *self = client_create(1);
        meetings met = {0};
        begin_tournament(self, "round-robin", "antichess", numbered_players(count));
        for (int round = 0; round < count - 1 + count % 2; round++) {
            assert_reply(self, "complete", "false");
            assert_int_equal(next_round(self, ""), 200);
            assert_int_equal(finish_games(self, &met), count / 2);
        }
        for (int a = 0; a < count; a++)
            for (int b = 0; b < a; b++)
                assert_int_equal(met.counts[a][b], 1);
        assert_reply(self, "complete", "true");
        assert_reply(self, "players.0.name", "P0");
        assert_int_equal(strtod(json_at(self->last.json, "players.0.points"), NULL), count - 1);
        assert_int_equal(strtod(json_at(self->last.json, "players.0.tiebreak"), NULL),
                         (count - 1) * (count - 2) / 2);
        assert_int_equal(next_round(self, ""), 409);
        assert_reply(self, "code", "nobody-to-pair");
        client_destroy(self);
    }
}

static void all_play_all_with_a_latecomer_and_a_leaver(void **state)
{
    (void)state;
    for (int count = 4; count <= 9; count++) {
        client *self = client_create(2);
        meetings met = {0};
        begin_tournament(self, "round-robin", "chess", numbered_players(count));
        for (int round = 1; next_round(self, "") == 200; round++) {
            assert_in_range(round, 1, count + 4);
            finish_games(self, &met);
            if (round == 2)
                post_ok(self, "/api/tournaments/%s/players",
                        "{'players': ['P%d', {'name': 'p0', 'away': true}]}", count);
        }
        int leavers_games = 0;
        for (int a = 1; a <= count; a++) {
            leavers_games += met.counts[0][a];
            for (int b = 1; b < a; b++)
                assert_int_equal(met.counts[a][b], 1);
        }
        assert_in_range(leavers_games, 1, 2);
        client_destroy(self);
    }
}

static void a_swiss_repeats_no_game_and_no_bye(void **state)
{
    (void)state;
    client *self = client_create(3);
    meetings met = {0};
    begin_tournament(self, "swiss", "chess", numbered_players(11));
    for (int round = 1; round <= 6; round++) {
        assert_int_equal(next_round(self, ""), 200);
        assert_int_equal(finish_games(self, &met), 5);
    }
    double points = 0;
    for (int a = 0; a < 11; a++) {
        const json_t *player =
            json_array_get(json_object_get(self->last.json, "players"), (size_t)a);
        points += json_real_value(json_object_get(player, "points"));
        assert_in_range(json_integer_value(json_object_get(player, "byes")), 0, 1);
        for (int b = 0; b < a; b++)
            assert_in_range(met.counts[a][b], 0, 1);
    }
    assert_int_equal(points, 6 * 5 + 6);
    assert_reply(self, "players.0.name", "P0");
    assert_reply(self, "players.0.byes", "0");
    client_destroy(self);
}

static void a_swiss_pairs_winners_with_winners(void **state)
{
    (void)state;
    client *self = client_create(4);
    meetings met = {0};
    begin_tournament(self, "swiss", "chess", numbered_players(8));
    for (int round = 1; round <= 3; round++) {
        assert_int_equal(next_round(self, ""), 200);
        finish_games(self, &met);
    }
    static const int points[] = {3, 2, 2, 2, 1, 1, 1, 0};
    for (size_t i = 0; i < 8; i++)
        assert_int_equal(
            json_real_value(json_object_get(
                json_array_get(json_object_get(self->last.json, "players"), i), "points")),
            points[i]);
    client_destroy(self);
}

static void a_latecomer_meets_the_bye_and_the_round_can_be_undone(void **state)
{
    (void)state;
    client *self = client_create(5);
    begin_tournament(self, "swiss", "chess", numbered_players(3));
    assert_int_equal(next_round(self, "'version': 1"), 200);
    assert_reply(self, "pairings.1.black", "null");
    assert_reply(self, "players.0.points", "1.0");
    assert_int_equal(next_round(self, "'version': 1"), 409);
    assert_reply(self, "code", "changed");
    assert_int_equal(next_round(self, ""), 409);
    assert_reply(self, "code", "round-unfinished");
    post_ok(self, "/api/tournaments/%s/players", "{'players': ['P3']}");
    assert_int_equal(next_round(self, "'late': true"), 200);
    assert_reply(self, "round", "1");
    assert_reply(self, "pairings.1.board", "2");
    assert_reply(self, "pairings.2", "");
    assert_reply(self, "players.0.points", "0.0");
    set_result(self, json_at(self->last.json, "pairings.0.game"), "1-0");
    unsigned rewrites = self->host->games.rewrites;
    assert_int_equal(ask(self, "DELETE", "/api/tournaments/%s/rounds", ""), 200);
    assert_reply(self, "pairings", "[]");
    assert_int_equal(json_array_size(self->host->rows), 0);
    assert_true(self->host->games.rewrites > rewrites);
    client_destroy(self);
}

static void an_open_evening_pairs_whoever_is_free(void **state)
{
    (void)state;
    client *self = client_create(6);
    begin_tournament(self, "open", "chess", numbered_players(5));
    assert_int_equal(next_round(self, ""), 200);
    json_t *first = games_in_play(self);
    assert_reply(self, "pairings.2", "");
    assert_int_equal(next_round(self, ""), 409);
    set_result(self, text_in(json_array_get(first, 0), "game"), "1-0");
    assert_int_equal(next_round(self, "'patient': true"), 200);
    assert_reply(self, "pairings.2.board", "1");
    int newcomer = 0 + 1 + 2 + 3 + 4;
    for (size_t i = 0; i < 2; i++)
        newcomer -= number_of(text_in(json_array_get(first, i), "white")) +
                    number_of(text_in(json_array_get(first, i), "black"));
    int white = number_of(json_at(self->last.json, "pairings.2.white"));
    assert_true(white == newcomer ||
                number_of(json_at(self->last.json, "pairings.2.black")) == newcomer);
    json_decref(first);

    begin_tournament(self, "open", "chess", numbered_players(4));
    assert_int_equal(next_round(self, ""), 200);
    set_result(self, json_at(self->last.json, "pairings.0.game"), "1/2-1/2");
    assert_int_equal(next_round(self, "'patient': true"), 409);
    assert_int_equal(next_round(self, ""), 200);
    client_destroy(self);
}

static void a_display_has_its_own_odds_on_each_board(void **state)
{
    (void)state;
    client *self = client_create(7);
    post_ok(self, "/api/players",
            "{'players': [{'name': 'P0', 'rating': 1800}, {'name': 'P1', 'rating': 1800}, {'name': "
            "'P2', 'rating': 1100}, {'name': 'P3', 'rating': 2100}]}");
    begin_tournament(self, "simul", "chess", numbered_players(4));
    assert_int_equal(next_round(self, ""), 200);
    for (size_t i = 0; i < 3; i++)
        assert_string_equal(
            text_in(json_array_get(json_object_get(self->last.json, "pairings"), i), "white"),
            "P0");
    assert_reply(self, "pairings.0.odds", "null");
    assert_reply(self, "pairings.1.odds", "queen-and-rook");
    assert_reply(self, "pairings.1.giver", "white");
    assert_reply(self, "pairings.2.giver", "black");
    client_destroy(self);
}

static void the_bye_goes_round_outside_a_tournament(void **state)
{
    (void)state;
    client *self = client_create(8);
    meetings met = {0};
    int byes[5] = {0};
    for (int round = 0; round < 5; round++) {
        post_ok(self, "/api/pairings", "{'players': %s}", numbered_players(5));
        assert_int_equal(byes[number_of(json_at(self->last.json, "bye"))]++, 0);
        json_t *pairs = json_incref(json_object_get(self->last.json, "pairings"));
        for (size_t i = 0; i < 2; i++) {
            const char *white = text_in(json_array_get(pairs, i), "white"),
                       *black = text_in(json_array_get(pairs, i), "black");
            int *count = &met.counts[lg_min(number_of(white), number_of(black))]
                                    [lg_max(number_of(white), number_of(black))];
            assert_true(++*count == 1 || round > 2);
            post_ok(self, "/api/results",
                    "{'white': '%s', 'black': '%s', 'result': '1/2-1/2', 'variant': 'chess'}",
                    white, black);
        }
        json_decref(pairs);
    }
    client_destroy(self);
}

static void a_full_disk_changes_nothing(void **state)
{
    (void)state;
    client *self = client_create(9);
    begin_tournament(self, "open", "chess", numbered_players(4));
    assert_int_equal(next_round(self, ""), 200);
    json_t *before = json_incref(self->last.json);
    size_t told = json_array_size(self->host->events);
    self->host->disk_is_full = true;
    assert_int_equal(ask(self, "DELETE", "/api/tournaments/%s/rounds", ""), 424);
    assert_int_equal(send_json(self, "POST", "/api/renamings", "{'from': 'P1', 'to': 'Ada'}"), 424);
    assert_int_equal(send_json(self, "POST", "/api/phones", "{'name': 'P1'}"), 424);
    assert_int_equal(ask(self, "GET", "/api/tournaments/%s", ""), 200);
    assert_true(json_equal(before, self->last.json));
    assert_int_equal(json_array_size(self->host->events), told);
    json_decref(before);
    client_destroy(self);
}

static void a_renaming_keeps_the_time_that_was_spent(void **state)
{
    (void)state;
    client *self = client_create(10);
    begin_game(self, "{\"variant\": \"chess\", \"white\": {\"name\": \"Ada\", \"time\": 60}}");
    assert_int_equal(move(self, LG_WHITE, "e4") + move(self, LG_BLACK, "e5"), 400);
    fake_host_wait(self->host, 5000);
    unsigned rewrites = self->host->games.rewrites;
    post_ok(self, "/api/renamings", "{'from': 'ada', 'to': 'Ada B'}");
    assert_told(self, "white.name", "Ada B");
    assert_told(self, "clock.white", "55000");
    assert_true(self->host->games.rewrites > rewrites);
    assert_int_equal(move(self, LG_WHITE, "d4"), 200);
    client_destroy(self);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_matching_avoids_as_many_pairs_as_can_be),
        cmocka_unit_test(names_are_the_same_just_when_their_keys_are),
        cmocka_unit_test(all_play_all_in_the_fewest_rounds),
        cmocka_unit_test(all_play_all_with_a_latecomer_and_a_leaver),
        cmocka_unit_test(a_swiss_repeats_no_game_and_no_bye),
        cmocka_unit_test(a_swiss_pairs_winners_with_winners),
        cmocka_unit_test(a_latecomer_meets_the_bye_and_the_round_can_be_undone),
        cmocka_unit_test(an_open_evening_pairs_whoever_is_free),
        cmocka_unit_test(a_display_has_its_own_odds_on_each_board),
        cmocka_unit_test(the_bye_goes_round_outside_a_tournament),
        cmocka_unit_test(a_full_disk_changes_nothing),
        cmocka_unit_test(a_renaming_keeps_the_time_that_was_spent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
