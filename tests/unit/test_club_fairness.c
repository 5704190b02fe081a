/*
 * Clubs of twenty from 400 to 1800, of whom the table is told nothing, over three evenings of four
 * rounds. It prints what the stronger side of a pairing scored on each.
 */
#include "support/club_client.h"

#include "api/api.h"

#include <largesse/odds.h>

#include <math.h>

enum { PLAYERS = 20, EVENINGS = 3, ROUNDS = 4, WEAKEST = 400, STRONGEST = 1800 };
enum { ROUND_MS = 20 * 60 * 1000, WEEK_MS = 7 * 24 * 3600 * 1000 };

typedef struct world {
    const char *variant, *system; /* with no system, it asks for pairings and enters results */
    double odds_worth;            /* as a share of what the model says */
} world;

typedef struct club {
    world world;
    client *host;
    lg_random dice;
    int ratings[PLAYERS];
} club;

typedef struct tally {
    double expected;
    int games;
} tally;

static double white_expects(const club *self, const json_t *pairing, const int ratings[2])
{
    lg_odds odds = LG_ODDS_NONE;
    lg_color giver = LG_WHITE;
    if (text_in(pairing, "odds")) {
        assert_true(lg_odds_find(text_in(pairing, "odds"), &odds, NULL));
        assert_true(lg_color_from_name(text_in(pairing, "giver"), &giver, NULL));
    }
    int giving = ratings[giver], taking = ratings[lg_opponent(giver)];
    double even = lg_odds_expected(LG_ODDS_NONE, giver, giving, taking),
           fair = lg_odds_expected(odds, giver, giving, taking);
    double plain = log(even / (1 - even)), gain = log(fair / (1 - fair)) - plain;
    double receiver = 1 / (1 + exp(-plain - self->world.odds_worth * gain));
    return giver == LG_WHITE ? 1 - receiver : receiver;
}

/* The tally takes the expected score, so that it shows the pairings' fairness and not the dice. */
static void play(club *self, const json_t *pairing, tally *stronger)
{
    const char *white = text_in(pairing, "white"), *black = text_in(pairing, "black");
    int ratings[] = {self->ratings[number_of(white)], self->ratings[number_of(black)]};
    double expected = white_expects(self, pairing, ratings);
    stronger->expected += ratings[LG_WHITE] > ratings[LG_BLACK] ? expected : 1 - expected;
    stronger->games++;
    const char *result = lg_random_unit(&self->dice) < expected ? "1-0" : "0-1";
    const char *odds = text_in(pairing, "odds"), *giver = text_in(pairing, "giver");
    if (self->world.system)
        set_result(self->host, text_in(pairing, "game"), result);
    else
        post_ok(self->host, "/api/results",
                "{'white': '%s', 'black': '%s', 'result': '%s', 'variant': '%s', 'odds': '%s', "
                "'giver': '%s'}",
                white, black, result, self->world.variant, odds ? odds : "none",
                giver ? giver : "white");
}

static void play_evening(club *self, tally *stronger)
{
    client *host = self->host;
    if (self->world.system)
        begin_tournament(host, self->world.system, self->world.variant, numbered_players(PLAYERS));
    for (int round = 0; round < ROUNDS; round++) {
        if (self->world.system)
            post_ok(host, "/api/tournaments/%s/rounds", "{}");
        else
            post_ok(host, "/api/pairings", "{'players': %s, 'variant': '%s'}",
                    numbered_players(PLAYERS), self->world.variant);
        json_t *pairings = self->world.system
                               ? games_in_play(host)
                               : json_incref(json_object_get(host->last.json, "pairings"));
        assert_int_equal(json_array_size(pairings), PLAYERS / 2);
        for (size_t i = 0; i < PLAYERS / 2; i++)
            play(self, json_array_get(pairings, i), stronger);
        json_decref(pairings);
        host->host->date_ms += ROUND_MS;
    }
    host->host->date_ms += WEEK_MS;
}

/* CLUBS=200 gives the figures of docs/club.md. */
static void check_world(world chosen)
{
    int clubs = getenv("CLUBS") ? (int)strtol(getenv("CLUBS"), NULL, 10) : 4, within = 0;
    double means[EVENINGS] = {0};
    for (int seed = 1; seed <= clubs; seed++) {
        club self = {chosen, client_create((uint64_t)seed), .dice = {(uint64_t)seed}};
        for (int i = 0; i < PLAYERS; i++) {
            int other = lg_random_below(&self.dice, i + 1);
            self.ratings[i] = self.ratings[other];
            self.ratings[other] = WEAKEST + i * (STRONGEST - WEAKEST) / (PLAYERS - 1);
        }
        for (int evening = 0; evening < EVENINGS; evening++) {
            tally stronger = {0};
            play_evening(&self, &stronger);
            double scored = stronger.expected / stronger.games;
            means[evening] += scored / clubs;
            within += evening == EVENINGS - 1 && scored >= 0.45 && scored <= 0.60;
        }
        client_destroy(self.host);
    }
    print_message("%s, %s, odds worth %.2f: %.1f%%, %.1f%%, %.1f%%; %d of %d clubs within bounds\n",
                  chosen.variant, chosen.system ? chosen.system : "pairings", chosen.odds_worth,
                  100 * means[0], 100 * means[1], 100 * means[2], within, clubs);
    assert_true(means[0] > 0.60);
    assert_true(means[2] >= 0.45 && means[2] <= 0.60);
}

static void pairings_become_fair(void **state)
{
    (void)state;
    check_world((world){"chess", NULL, 1});
    check_world((world){"antichess", NULL, 1});
}

static void tournaments_become_fair(void **state)
{
    (void)state;
    check_world((world){"chess", "open", 1});
    check_world((world){"chess", "swiss", 1});
}

static void they_do_even_if_the_model_is_wrong(void **state)
{
    (void)state;
    check_world((world){"chess", NULL, 0.8});
    check_world((world){"chess", NULL, 1.25});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pairings_become_fair),
        cmocka_unit_test(tournaments_become_fair),
        cmocka_unit_test(they_do_even_if_the_model_is_wrong),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
