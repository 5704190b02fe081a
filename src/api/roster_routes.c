/* The club's players: the roster, and each one's page. */
#include "api/club.h"
#include "base/compiler.h"
#include "session/club/rename.h"
#include "session/computer.h"

enum { MOST_POINTS = 20 };

/* By the key of each name that a person has played under: {name, games}. */
static bool count_games(void *names, const store_row *row)
{
    for (int side = 0; side < 2 && (row->ended || !row->record); side++) {
        if (!row->keys[side][0] || computer_level_named(row->names[side]))
            continue;
        if (!json_object_get(names, row->keys[side]))
            json_object_set_new(
                names, row->keys[side],
                json_pack("{so si}", "name", text_to_json(row->names[side]), "games", 0));
        json_t *games = json_object_get(json_object_get(names, row->keys[side]), "games");
        json_integer_set(games, json_integer_value(games) + (row->ended != 0));
    }
    return true;
}

static json_t *read_names(api_request *self)
{
    json_t *names = json_object();
    store_query all = {STORE_BY_NUMBER, .most = INT64_MAX, .backwards = true};
    if (self->api->archive->scan(self->api->archive, &all, count_games, names, &self->why))
        return names;
    json_decref(names);
    return NULL;
}

/* `others` are the names in games that are not on the roster, such as a slip of the finger. */
static json_t *members_to_json(api_request *self, const roster *club)
{
    json_t *names = read_names(self);
    if (!names)
        return NULL;
    json_t *players = json_array(), *others = json_array();
    for (size_t i = 0; i < club->members.count; i++) {
        const member *each = &club->members.items[i];
        char *key = name_key(each->name);
        json_int_t games =
            json_integer_value(json_object_get(json_object_get(names, key), "games"));
        json_array_append_new(players, json_pack("{ss so? sb sI}", "name", each->name, "rating",
                                                 each->rating ? json_integer(each->rating) : NULL,
                                                 "retired", each->retired, "games", games));
        json_object_del(names, key);
        free(key);
    }
    for (void *at = json_object_iter(names); at && json_array_size(others) < MAX_MEMBERS;
         at = json_object_iter_next(names, at))
        json_array_append(others, json_object_iter_value(at));
    json_decref(names);
    return json_pack("{so so}", "players", players, "others", others);
}

static bool reply_roster(api_request *self, roster *club)
{
    return reply_json(self, members_to_json(self, club));
}

static bool with_roster(api_request *self, bool (*use)(api_request *self, roster *club))
{
    roster club;
    bool ok = roster_load(&club, self->api->archive, &self->why) && use(self, &club);
    roster_destroy(&club);
    return ok;
}

static bool save(api_request *self, const roster *club)
{
    club_change change;
    return change_end(&change,
                      begin_writing(self, &change) && roster_save(club, change.store, &self->why));
}

/* Guests see only the names, from which a pupil picks their own. */
static bool reply_club(api_request *self, roster *club)
{
    tournaments all;
    json_t *list = json_array();
    bool ok = tournaments_load(&all, self->api->archive, &self->why);
    for (size_t i = 0; i < all.count; i++)
        json_array_append_new(
            list, json_joined(tournament_terms(&all.items[i]),
                              json_pack("{si si}", "round", tournament_round(&all.items[i]),
                                        "entrants", (int)all.items[i].entrants.count)));
    tournaments_destroy(&all);
    return reply_json(self,
                      json_pack("{so so}", "names", roster_names(club), "tournaments", list)) &&
           ok;
}

/* One who is there already takes any rating that is given, and comes out of retirement. */
static bool add_member(api_request *self, roster *club, size_t index, json_t *known)
{
    const json_t *given = json_array_get(json_object_get(self->fields, "players"), index);
    char name[NAME_SIZE];
    size_t before = club->members.count;
    member *each = read_listed_name(self, index, name)
                       ? roster_enrol(club, name, date_of(self), &self->why)
                       : NULL;
    if (!each)
        return false;
    if (club->members.count == before)
        json_array_append_new(known, json_string(name));
    each->retired = false;
    return field_number(given, "rating", 1, LG_MAX_RATING, &each->rating, &self->why) ||
           lg_fail_within(&self->why.error, "player %zu", index + 1);
}

static bool add_members(api_request *self, roster *club)
{
    size_t count = json_array_size(json_object_get(self->fields, "players"));
    json_t *known = json_array();
    bool ok = expect_players(self, 1, MAX_MEMBERS);
    for (size_t i = 0; ok && i < count; i++)
        ok = add_member(self, club, i, known);
    return reply_json(self, json_pack("{si so}", "added", (int)(count - json_array_size(known)),
                                      "known", known)) &&
           ok && save(self, club);
}

static member *named_member(api_request *self, const roster *club)
{
    char name[NAME_SIZE];
    if (!field_name(self->fields, "name", name, &self->why))
        return NULL;
    member *found = roster_find(club, name);
    if (!found)
        refuse(&self->why, REFUSED_MISSING, "no-such-player", "\"%s\" is not on the roster", name);
    return found;
}

/* One who retires is paired no more. */
static bool leave_tournaments(const member *leaver, club_change *change)
{
    tournaments all;
    bool ok = tournaments_load(&all, change->store, change->why);
    for (size_t i = 0; ok && i < all.count; i++) {
        tournament *event = &all.items[i];
        int place = event->finished ? NOBODY : tournament_find(event, leaver->name);
        if (place != NOBODY && !event->entrants.items[place].away) {
            event->entrants.items[place].away = true;
            ok = tournament_save(event, change);
        }
    }
    tournaments_destroy(&all);
    return ok;
}

static bool change_member(api_request *self, roster *club)
{
    member *found = named_member(self, club);
    club_change change;
    return found &&
           field_number(self->fields, "rating", 0, LG_MAX_RATING, &found->rating, &self->why) &&
           field_flag(self->fields, "retired", &found->retired, &self->why) &&
           change_end(&change, begin_writing(self, &change) &&
                                   (!found->retired || leave_tournaments(found, &change)) &&
                                   roster_save(club, change.store, &self->why)) &&
           reply_roster(self, club);
}

static bool remove_member(api_request *self, roster *club)
{
    member *found = named_member(self, club);
    if (!found)
        return false;
    member leaver = *found;
    club_change change;
    roster_remove(club, found);
    return change_end(&change, begin_writing(self, &change) &&
                                   leave_tournaments(&leaver, &change) &&
                                   roster_save(club, change.store, &self->why)) &&
           reply_roster(self, club);
}

/* Two players become one only when that is asked for, since it cannot be undone. */
static bool check_renaming(api_request *self, const roster *club, renaming *order)
{
    bool merges = false;
    json_t *names =
        field_flag(self->fields, "merge", &merges, &self->why) ? read_names(self) : NULL;
    if (!names)
        return false;
    char *keys[] = {name_key(order->from), name_key(order->to)};
    const member *heir = roster_find(club, order->to);
    bool is_known = roster_find(club, order->from) || json_object_get(names, keys[0]);
    bool is_taken = (heir || json_object_get(names, keys[1])) && !name_same(order->from, order->to);
    free(keys[0]);
    free(keys[1]);
    json_decref(names);
    if (is_taken && heir)
        memcpy(order->to, heir->name, NAME_SIZE);
    if (computer_level_named(order->to))
        return refuse(&self->why, REFUSED_INPUT, "computer-name", "\"%s\" is the computer's name",
                      order->to);
    if (!is_known)
        return refuse(&self->why, REFUSED_MISSING, "no-such-player", "nobody is called \"%s\"",
                      order->from);
    return !is_taken || merges ||
           refuse(&self->why, REFUSED_NOT_NOW, "name-taken",
                  "\"%s\" is another player; \"merge\" makes the two one", order->to);
}

static bool rename_player(api_request *self, roster *club)
{
    renaming order = {.at = date_of(self)};
    club_change change;
    return field_name(self->fields, "from", order.from, &self->why) &&
           field_name(self->fields, "to", order.to, &self->why) &&
           check_renaming(self, club, &order) &&
           change_end(&change, begin_writing(self, &change) && club_rename(club, &order, &change) &&
                                   roster_save(club, change.store, &self->why)) &&
           reply_json(self, json_pack("{ss}", "name", order.to));
}

/* Of those who have games, or the player. */
static const char *strongest_member(const ratings *rated, const char *name)
{
    const char *best = name;
    for (size_t i = 0; i < rated->club->members.count; i++) {
        const member *each = &rated->club->members.items[i];
        rated_player other = ratings_of(rated, each->name);
        if (!each->retired && other.games > 0 && other.rating > ratings_of(rated, best).rating)
            best = each->name;
    }
    return best;
}

/* The odds that the player needed from today's strongest, after games spread over all of theirs. */
static json_t *history_to_json(ratings *rated, rated_player own, double strongest)
{
    json_t *points = json_array();
    int shown = lg_min(own.games, MOST_POINTS), later = 0;
    for (size_t i = 0; i < rated->games.count && (int)json_array_size(points) < shown; i++) {
        const rated_game *game = &rated->games.items[i];
        if (game->players[LG_WHITE] != own.place && game->players[LG_BLACK] != own.place)
            continue;
        if (later++ != (int)json_array_size(points) * (own.games - 1) / lg_max(1, shown - 1))
            continue;
        if (later > 1)
            ratings_fit(rated, i);
        double rating = rated->players.items[own.place].rating;
        lg_odds needs = rating < strongest
                            ? ratings_fair(rated->variant, strongest, rating, NULL).odds
                            : LG_ODDS_NONE;
        json_array_insert_new(points, 0,
                              json_pack("{sI si ss}", "ended", (json_int_t)(game->ended / 1000),
                                        "games", own.games - later + 1, "needs",
                                        lg_odds_name(needs)));
    }
    return points;
}

static bool reply_player(api_request *self, roster *club)
{
    char name[NAME_SIZE];
    lg_variant variant;
    ratings rated;
    if (!field_name(self->fields, "name", name, &self->why) ||
        !read_ladder_variant(self, &variant) ||
        !ratings_read(&rated, self->api->archive, variant, club, &self->why))
        return false;
    const member *known = roster_find(club, name);
    const char *shown = known ? known->name : name, *best = strongest_member(&rated, shown);
    rated_player own = ratings_of(&rated, name);
    json_t *history = history_to_json(&rated, own, ratings_of(&rated, best).rating);
    ratings_destroy(&rated);
    return reply_json(self, json_pack("{ss si ss so}", "name", shown, "games", own.games,
                                      "strongest", best, "history", history));
}

static bool get_club(api_request *self) { return with_roster(self, reply_club); }
static bool get_players(api_request *self) { return with_roster(self, reply_roster); }
static bool post_players(api_request *self) { return with_roster(self, add_members); }
static bool get_player(api_request *self) { return with_roster(self, reply_player); }
static bool patch_player(api_request *self) { return with_roster(self, change_member); }
static bool delete_player(api_request *self) { return with_roster(self, remove_member); }
static bool post_renaming(api_request *self) { return with_roster(self, rename_player); }

const route roster_routes[] = {
    {"GET", "/api/club", get_club, .lane = LANE_ARCHIVE},
    {"GET", "/api/players", get_players, LANE_ARCHIVE, .host_only = true},
    {"POST", "/api/players", post_players, LANE_ARCHIVE, .host_only = true},
    {"GET", "/api/player", get_player, .lane = LANE_ARCHIVE},
    {"PATCH", "/api/player", patch_player, LANE_ARCHIVE, .host_only = true},
    {"DELETE", "/api/player", delete_player, LANE_ARCHIVE, .host_only = true},
    {"POST", "/api/renamings", post_renaming, LANE_ARCHIVE, .host_only = true},
    {0},
};
