/* Players are names. All that is known of them is worked out from the games played here. */
#include "api/routes.h"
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
} player;

/* A game that counts: played here to its end, between two different names. */
typedef struct counted_game {
    int score;      /* White's: 1, 0 or -1 */
    lg_color first; /* the colour of a pair's first player */
    bool on_ladder;
    lg_odds odds;
    lg_color giver;
} counted_game;

/* An even game of antichess is stored without odds, so only its start tells it from any other. */
static bool read_odds(const store_row *row, counted_game *game)
{
    if (row->odds && row->giver)
        return lg_odds_find(row->odds, &game->odds, NULL) &&
               lg_color_from_name(row->giver, &game->giver, NULL);
    session terms;
    bool on_ladder = store_read_terms(row, &terms) &&
                     lg_odds_identify(terms.game.positions, &game->odds, &game->giver);
    session_destroy(&terms);
    return on_ladder;
}

/* False for a row that does not count. `first` is a name's key, or NULL. */
static bool read_counted(const store_row *row, lg_variant variant, const char *first,
                         counted_game *game)
{
    const char *white = row->keys[LG_WHITE], *black = row->keys[LG_BLACK];
    if (!white[0] || !black[0] || strcmp(white, black) == 0)
        return false;
    game->score = (strcmp(row->result, "1-0") == 0) - (strcmp(row->result, "0-1") == 0);
    game->first = first && strcmp(black, first) == 0 ? LG_BLACK : LG_WHITE;
    game->on_ladder = strcmp(row->variant, lg_variant_name(variant)) == 0 && read_odds(row, game);
    return true;
}

/* The rung that White should give next. */
static int next_rung_of(const counted_game *game, lg_variant variant)
{
    return ladder_next_rung(variant, ladder_rung_given_by(LG_WHITE, game->odds, game->giver),
                            game->score);
}

/* The game whose ladder is meant: chess, unless the request names another. */
static bool read_variant(api_request *self, lg_variant *variant)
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
        !read_counted(row, pair->variant, pair->first_key, &game))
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
    bool ok = read_variant(self, &pair->variant) &&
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
    int ratings[2], color = -1;
    pair_score pair;
    if (!read_rated(self, 0, &players[0], &ratings[0]) ||
        !read_rated(self, 1, &players[1], &ratings[1]) ||
        !field_word(self->fields, "color", colors, &color, &self->why) ||
        !score_pair(self, players[0].name, players[1].name, &pair))
        return false;
    lg_odds_refine(ratings, pair.latest, pair.count);
    lg_fair_odds fair = lg_odds_fair_in(pair.variant, ratings, NULL);
    if (color >= 0)
        fair = lg_odds_fair_in(pair.variant, ratings,
                               &(lg_color){fair.giving_player ? !color : color});
    return reply_json(
        self, json_pack("{ss so sf si s[ii]}", "odds", lg_odds_name(fair.odds), "giver",
                        fair.odds ? json_integer(fair.giving_player) : json_null(), "expected",
                        fair.expected, "games", pair.count, "ratings", ratings[0], ratings[1]));
}

typedef struct club {
    player players[LADDER_MAX_PLAYERS];
    json_t *places; /* in `players`, by the key of the name */
    ladder ladder;
} club;

/* -1 once the club is full; the latest game comes first, so it holds whoever played last. */
static int enrol(club *self, const store_row *row, lg_color color)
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

static bool count_for_club(void *context, const store_row *row)
{
    club *self = context;
    counted_game game;
    if (!read_counted(row, self->ladder.variant, NULL, &game))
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

static json_t *player_to_json(const player *who, lg_variant variant)
{
    bool ranked = who->place.group >= 0;
    return json_pack(
        "{so si si si si so ss?}", "name", text_to_json(who->name), "games",
        who->wins + who->draws + who->losses, "wins", who->wins, "draws", who->draws, "losses",
        who->losses, "group", ranked ? json_integer(who->place.group) : json_null(), "needs",
        ranked ? lg_odds_name(lg_odds_nearest(variant, who->place.points_behind)) : NULL);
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
        json_array_append_new(rows, player_to_json(&self->players[i], self->ladder.variant));
    return json_pack("{so}", "players", rows);
}

/* A group is those whom games on the ladder connect; `needs` is the odds to take from its
 * strongest. */
static bool get_ladder(api_request *self)
{
    store *games = self->api->archive;
    club *everyone = calloc(1, sizeof *everyone);
    if (!everyone)
        return refuse_memory(&self->why);
    everyone->places = json_object();
    bool ok = read_variant(self, &everyone->ladder.variant) &&
              games->scan(games, &(store_query){.index = STORE_BY_END}, count_for_club, everyone,
                          &self->why) &&
              reply_json(self, rank(everyone));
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
