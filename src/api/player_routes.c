/* Players are names. All that is known of them is worked out from the games played here. */
#include "api/routes.h"
#include "session/club/ratings.h"
#include "session/counted.h"
#include "session/ladder.h"

#include <largesse/engine.h>
#include <largesse/odds.h>

#include <stdlib.h>
#include <string.h>

enum { REFINING_GAMES = 20 };

typedef struct player {
    char name[NAME_SIZE]; /* as it was last spelled */
    int wins, draws, losses;
    standing place;
    lg_odds needs;
} player;

/* The rung that White should give next. */
static int next_rung_of(const counted_game *game, lg_variant variant)
{
    return ladder_next_rung(variant, ladder_rung_given_by(LG_WHITE, game->odds, game->giver),
                            game->score);
}

bool read_ladder_variant(api_request *self, lg_variant *variant)
{
    const char *name = "chess";
    return field_text(self->fields, "variant", &name, &self->why) &&
           (lg_variant_from_name(name, variant, &self->why.error) || refuse_input(&self->why));
}

/* From the side of the pair's first player. */
typedef struct pair_score {
    lg_variant variant;
    int64_t before; /* only the games that ended before this Unix second count */
    char *first_key;
    player first;
    int next_rung; /* if `count` is not 0 */
    int count;
    lg_odds_game latest[REFINING_GAMES]; /* on the ladder */
} pair_score;

static void count_score(player *who, int score)
{
    who->wins += score > 0;
    who->draws += score == 0;
    who->losses += score < 0;
}

static bool count_for_pair(void *context, const store_row *row)
{
    pair_score *pair = context;
    counted_game game;
    if (row->ended / 1000 >= pair->before ||
        !counted_read(row, pair->variant, pair->first_key, &game))
        return true;
    int side = game.first == LG_WHITE ? 1 : -1;
    count_score(&pair->first, side * game.score);
    if (game.on_ladder && pair->count == 0)
        pair->next_rung = side * next_rung_of(&game, pair->variant);
    if (game.on_ladder && pair->count < REFINING_GAMES)
        pair->latest[pair->count++] = (lg_odds_game){
            .odds = game.odds,
            .giver = game.giver,
            .giving_player = game.giver != game.first,
            .giver_score = (1 + (game.giver == LG_WHITE ? game.score : -game.score)) / 2.0,
        };
    return true;
}

static bool score_pair(api_request *self, const char *a, const char *b, pair_score *pair)
{
    const json_t *before = field_find(self->fields, "before");
    if (before && !json_is_integer(before))
        return refuse(&self->why, REFUSED_INPUT, "bad-input", "\"before\" must be a whole number");
    *pair = (pair_score){.before = before ? json_integer_value(before) : INT64_MAX,
                         .first_key = name_key(a)};
    bool ok = read_ladder_variant(self, &pair->variant) &&
              store_scan_pair(self->api->archive, (store_query){.index = STORE_BY_END}, a, b,
                              count_for_pair, pair, &self->why);
    free(pair->first_key);
    return ok;
}

/* `next` is one rung harder for the last winner. */
static bool get_pair(api_request *self)
{
    const char *a, *b;
    pair_score pair;
    if (!field_needed(self->fields, "a", &a, &self->why) ||
        !field_needed(self->fields, "b", &b, &self->why) || !score_pair(self, a, b, &pair))
        return false;
    int rung = pair.next_rung;
    json_t *next = !pair.count ? json_null()
                               : json_pack("{ss so}", "odds",
                                           lg_odds_name(lg_odds_at(pair.variant, abs(rung))),
                                           "giver", rung ? json_integer(rung < 0) : json_null());
    return reply_json(self, json_pack("{s[oo] s[ii] si so}", "players", text_to_json(a),
                                      text_to_json(b), "wins", pair.first.wins, pair.first.losses,
                                      "draws", pair.first.draws, "next", next));
}

static bool read_rated(api_request *self, size_t index, seat *place, int *rating)
{
    const json_t *given = json_array_get(json_object_get(self->fields, "players"), index);
    if (!terms_read_seat(given, place, &self->why))
        return false;
    *rating = place->level ? lg_level_rating(place->level) : place->rating;
    return place->level || place->rating ||
           refuse(&self->why, REFUSED_INPUT, "bad-input",
                  "\"players\" must be two, each with a rating or a level");
}

/* The rung that suits two ratings, once the pair's latest games have refined them. */
static bool find_fair_odds(api_request *self)
{
    static const char *const colors[] = {"white", "black", NULL};
    seat players[2] = {0};
    int refined[2], color = -1;
    pair_score pair;
    if (!read_rated(self, 0, &players[0], &refined[0]) ||
        !read_rated(self, 1, &players[1], &refined[1]) ||
        !field_word(self->fields, "color", colors, &color, &self->why) ||
        !score_pair(self, players[0].name, players[1].name, &pair))
        return false;
    lg_odds_refine(refined, pair.latest, pair.count);
    lg_fair_odds fair = lg_odds_fair_in(pair.variant, refined, NULL);
    if (color >= 0)
        fair = lg_odds_fair_in(pair.variant, refined,
                               &(lg_color){fair.giving_player ? !color : color});
    return reply_json(
        self, json_pack("{ss so sf si s[ii]}", "odds", lg_odds_name(fair.odds), "giver",
                        fair.odds ? json_integer(fair.giving_player) : json_null(), "expected",
                        fair.expected, "games", pair.count, "ratings", refined[0], refined[1]));
}

typedef struct ranking {
    player players[LADDER_MAX_PLAYERS];
    json_t *places; /* in `players`, by the key of the name */
    ladder ladder;
} ranking;

/* -1 once the ladder is full; the latest game comes first, so it holds whoever played last. */
static int enrol(ranking *self, const store_row *row, lg_color color)
{
    const json_t *known = json_object_get(self->places, row->keys[color]);
    if (known)
        return (int)json_integer_value(known);
    if (self->ladder.count == LADDER_MAX_PLAYERS)
        return -1;
    json_object_set_new(self->places, row->keys[color], json_integer(self->ladder.count));
    name_copy(self->players[self->ladder.count].name, row->names[color]);
    return self->ladder.count++;
}

static bool count_for_ladder(void *context, const store_row *row)
{
    ranking *self = context;
    counted_game game;
    if (!counted_read(row, self->ladder.variant, NULL, &game))
        return true;
    int white = enrol(self, row, LG_WHITE), black = enrol(self, row, LG_BLACK);
    if (white >= 0)
        count_score(&self->players[white], game.score);
    if (black >= 0)
        count_score(&self->players[black], -game.score);
    if (white >= 0 && black >= 0 && game.on_ladder)
        ladder_add_older_game(&self->ladder, white, black,
                              next_rung_of(&game, self->ladder.variant));
    return true;
}

static int stronger_first(const void *left, const void *right)
{
    const player *a = left, *b = right;
    if (a->place.group != b->place.group)
        return (unsigned)a->place.group < (unsigned)b->place.group ? -1 : 1; /* -1 goes last */
    if (a->place.points_behind != b->place.points_behind)
        return a->place.points_behind < b->place.points_behind ? -1 : 1;
    return a->wins != b->wins ? b->wins - a->wins : strcmp(a->name, b->name);
}

static json_t *player_to_json(const player *who)
{
    bool ranked = who->place.group >= 0;
    return json_pack("{so si si si si so ss?}", "name", text_to_json(who->name), "games",
                     who->wins + who->draws + who->losses, "wins", who->wins, "draws", who->draws,
                     "losses", who->losses, "group",
                     ranked ? json_integer(who->place.group) : json_null(), "needs",
                     ranked ? lg_odds_name(who->needs) : NULL);
}

static void rank(ranking *self)
{
    standing places[LADDER_MAX_PLAYERS];
    ladder_rank(&self->ladder, places);
    for (int i = 0; i < self->ladder.count; i++) {
        self->players[i].place = places[i];
        self->players[i].needs = lg_odds_nearest(self->ladder.variant, places[i].points_behind);
    }
    qsort(self->players, (size_t)self->ladder.count, sizeof(player), stronger_first);
}

/* A club's ladder goes by the ratings that its pairings use, and is without those who retired. */
static bool rank_club(api_request *self, ranking *everyone, const roster *club)
{
    ratings rated;
    if (!ratings_read(&rated, self->api->archive, everyone->ladder.variant, club, &self->why))
        return false;
    player *players = everyone->players;
    int count = 0;
    for (int i = 0; i < everyone->ladder.count; i++) {
        const member *enrolled = roster_find(club, players[i].name);
        players[i].place.points_behind = -ratings_of(&rated, players[i].name).rating;
        if (!enrolled || !enrolled->retired)
            players[count++] = players[i];
    }
    everyone->ladder.count = count;
    qsort(players, (size_t)count, sizeof(player), stronger_first);
    for (int i = 0, top = 0; i < count; i++) {
        top = players[i].place.group == players[top].place.group ? top : i;
        players[i].needs = ratings_fair(rated.variant, -players[top].place.points_behind,
                                        -players[i].place.points_behind, NULL)
                               .odds;
    }
    ratings_destroy(&rated);
    return true;
}

/* A damaged roster keeps nobody from seeing the ladder, or from setting a game up. */
static bool reply_ladder(api_request *self, ranking *everyone)
{
    roster club;
    rank(everyone);
    bool is_club = roster_load(&club, self->api->archive, &(refusal){0}) && club.members.count > 0;
    bool ok = !is_club || rank_club(self, everyone, &club);
    json_t *rows = json_array();
    for (int i = 0; i < everyone->ladder.count; i++)
        json_array_append_new(rows, player_to_json(&everyone->players[i]));
    json_t *reply =
        json_pack("{so so*}", "players", rows, "roster", is_club ? roster_names(&club) : NULL);
    roster_destroy(&club);
    return reply_json(self, reply) && ok;
}

/* A group is those whom games on the ladder connect; `needs` is the odds to take from its
 * strongest. */
static bool get_ladder(api_request *self)
{
    store *games = self->api->archive;
    ranking *everyone = calloc(1, sizeof *everyone);
    if (!everyone)
        return refuse_memory(&self->why);
    everyone->places = json_object();
    bool ok = read_ladder_variant(self, &everyone->ladder.variant) &&
              games->scan(games, &(store_query){.index = STORE_BY_END}, count_for_ladder, everyone,
                          &self->why) &&
              reply_ladder(self, everyone);
    json_decref(everyone->places);
    free(everyone);
    return ok;
}

const route player_routes[] = {
    {"GET", "/api/pair", get_pair, .lane = LANE_ARCHIVE},
    {"POST", "/api/odds", find_fair_odds, .lane = LANE_ARCHIVE},
    {"GET", "/api/ladder", get_ladder, .lane = LANE_ARCHIVE},
    {0},
};
