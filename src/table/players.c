#include "table/players.h"

#include "base/compiler.h"
#include "table/ladder.h"
#include "table/names.h"
#include "json/values.h"

#include <largesse/engine.h>
#include <largesse/odds.h>

#include <stdlib.h>
#include <string.h>

enum { REFINING_GAMES = 20 };

typedef struct player {
    char name[NAME_SIZE]; /* as it was last spelled */
    int wins, draws, losses;
    standing place;
} player;

/* The rung that White should give next. */
static int next_rung_of(const counted_game *game)
{
    int given = game->giver == LG_WHITE ? (int)game->odds : -(int)game->odds;
    return ladder_next_rung(given, game->score);
}

/* From the side of the pair's first player. */
typedef struct pair_score {
    player first;
    bool on_ladder;
    int next_rung;
} pair_score;

static void count_score(player *who, int score)
{
    who->wins += score > 0;
    who->draws += score == 0;
    who->losses += score < 0;
}

static bool count_for_pair(void *context, const counted_game *game)
{
    pair_score *pair = context;
    int side = game->first == LG_WHITE ? 1 : -1;
    count_score(&pair->first, side * game->score);
    if (game->on_ladder && !pair->on_ladder) {
        pair->on_ladder = true;
        pair->next_rung = side * next_rung_of(game);
    }
    return true;
}

json_t *players_pair(store *games, const char *a, const char *b, refusal *why)
{
    pair_score pair = {0};
    if (!store_each_counted(games, (const char *const[]){a, b}, count_for_pair, &pair, why))
        return NULL;
    int rung = pair.next_rung;
    json_t *next = !pair.on_ladder ? json_null()
                                   : json_pack("{ss so}", "odds", lg_odds_name(abs(rung)), "giver",
                                               rung ? json_integer(rung < 0) : json_null());
    return json_pack("{s[oo] s[ii] si so}", "players", text_to_json(a), text_to_json(b), "wins",
                     pair.first.wins, pair.first.losses, "draws", pair.first.draws, "next", next);
}

typedef struct latest_games {
    lg_odds_game games[REFINING_GAMES];
    int count;
} latest_games;

static bool note_odds_game(void *context, const counted_game *game)
{
    latest_games *latest = context;
    if (game->on_ladder)
        latest->games[latest->count++] = (lg_odds_game){
            .odds = game->odds,
            .giver = game->giver,
            .giving_player = game->giver != game->first,
            .giver_score = (1 + (game->giver == LG_WHITE ? game->score : -game->score)) / 2.0,
        };
    return latest->count < REFINING_GAMES;
}

json_t *players_fair_odds(store *games, const seat players[2], const lg_color *color, refusal *why)
{
    const char *const names[] = {players[0].name, players[1].name};
    latest_games latest = {0};
    if (!store_each_counted(games, names, note_odds_game, &latest, why))
        return NULL;

    int ratings[2];
    for (int i = 0; i < 2; i++)
        ratings[i] = players[i].level ? lg_level_rating(players[i].level) : players[i].rating;
    lg_odds_refine(ratings, latest.games, latest.count);
    lg_fair_odds fair = lg_odds_fair(ratings, NULL);
    if (color)
        fair =
            lg_odds_fair(ratings, &(lg_color){fair.giving_player ? lg_opponent(*color) : *color});
    return json_pack("{ss so sf si}", "odds", lg_odds_name(fair.odds), "giver",
                     fair.odds ? json_integer(fair.giving_player) : json_null(), "expected",
                     fair.expected, "games", latest.count);
}

typedef struct club {
    player players[LADDER_MAX_PLAYERS];
    json_t *places; /* in `players`, by the key of the name */
    ladder ladder;
} club;

/* -1 once the club is full; the latest game comes first, so it holds whoever played last. */
static int enrol(club *self, const counted_game *game, lg_color color)
{
    const json_t *known = json_object_get(self->places, game->keys[color]);
    if (known)
        return (int)json_integer_value(known);
    if (self->ladder.count == LADDER_MAX_PLAYERS)
        return -1;
    json_object_set_new(self->places, game->keys[color], json_integer(self->ladder.count));
    copy_name(self->players[self->ladder.count].name, game->names[color]);
    return self->ladder.count++;
}

static bool count_for_club(void *context, const counted_game *game)
{
    club *self = context;
    int white = enrol(self, game, LG_WHITE), black = enrol(self, game, LG_BLACK);
    if (white >= 0)
        count_score(&self->players[white], game->score);
    if (black >= 0)
        count_score(&self->players[black], -game->score);
    if (white >= 0 && black >= 0 && game->on_ladder)
        ladder_add_older_game(&self->ladder, white, black, next_rung_of(game));
    return true;
}

static int stronger_first(const void *left, const void *right)
{
    const player *a = left, *b = right;
    if (a->place.group != b->place.group)
        return (unsigned)a->place.group < (unsigned)b->place.group ? -1 : 1; /* -1 goes last */
    if (a->place.pawns_behind != b->place.pawns_behind)
        return a->place.pawns_behind < b->place.pawns_behind ? -1 : 1;
    return a->wins != b->wins ? b->wins - a->wins : strcmp(a->name, b->name);
}

static json_t *player_to_json(const player *who)
{
    bool ranked = who->place.group >= 0;
    return json_pack("{so si si si si so ss?}", "name", text_to_json(who->name), "games",
                     who->wins + who->draws + who->losses, "wins", who->wins, "draws", who->draws,
                     "losses", who->losses, "group",
                     ranked ? json_integer(who->place.group) : json_null(), "needs",
                     ranked ? lg_odds_name(ladder_nearest_odds(who->place.pawns_behind)) : NULL);
}

static json_t *rank(club *self)
{
    standing places[LADDER_MAX_PLAYERS];
    ladder_rank(&self->ladder, places);
    for (int i = 0; i < self->ladder.count; i++)
        self->players[i].place = places[i];
    qsort(self->players, (size_t)self->ladder.count, sizeof(player), stronger_first);
    json_t *rows = json_array();
    for (int i = 0; i < self->ladder.count; i++)
        json_array_append_new(rows, player_to_json(&self->players[i]));
    return json_pack("{so}", "players", rows);
}

json_t *players_ladder(store *games, refusal *why)
{
    club *everyone = calloc(1, sizeof *everyone);
    if (!everyone) {
        refuse_memory(why);
        return NULL;
    }
    everyone->places = json_object();
    json_t *ranking =
        store_each_counted(games, NULL, count_for_club, everyone, why) ? rank(everyone) : NULL;
    json_decref(everyone->places);
    free(everyone);
    return ranking;
}
