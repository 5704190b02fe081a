/* Games on wooden boards: pairing them, entering their results, and correcting any game's. */
#include "api/club.h"

enum { EVENING_SECONDS = 12 * 3600, UNSAID = -1 };

bool expect_players(api_request *self, size_t least, size_t most)
{
    const json_t *players = json_object_get(self->fields, "players");
    if (json_array_size(players) > most)
        return refuse(&self->why, REFUSED_TOO_LARGE, "too-large",
                      "\"players\" may hold %zu at most", most);
    return (json_is_array(players) && json_array_size(players) >= least) ||
           refuse(&self->why, REFUSED_INPUT, "bad-input",
                  "\"players\" must be a list of %zu to %zu names", least, most);
}

bool read_listed_name(api_request *self, size_t index, char name[NAME_SIZE])
{
    json_t *given = json_array_get(json_object_get(self->fields, "players"), index);
    json_t *player = json_is_object(given) ? json_incref(given) : json_pack("{sO}", "name", given);
    bool ok = field_name(player, "name", name, &self->why);
    json_decref(player);
    return ok || lg_fail_within(&self->why.error, "player %zu", index + 1);
}

static bool read_free_players(api_request *self, entrant players[], size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (!read_listed_name(self, i, players[i].name))
            return false;
        for (size_t other = 0; other < i; other++)
            if (name_same(players[i].name, players[other].name))
                return refuse(&self->why, REFUSED_INPUT, "same-player", "\"%s\" is listed twice",
                              players[i].name);
    }
    return true;
}

static json_t *pairs_to_json(const pairings *made, const entrant players[])
{
    json_t *list = json_array();
    const char *bye = NULL;
    for (size_t i = 0; i < made->count; i++) {
        const pairing *each = &made->items[i];
        const char *white = players[each->players[LG_WHITE]].name;
        if (pairing_is_bye(each))
            bye = white;
        else
            json_array_append_new(list,
                                  json_joined(json_pack("{ss ss}", "white", white, "black",
                                                        players[each->players[LG_BLACK]].name),
                                              odds_to_json(each->odds, each->giver)));
    }
    return json_pack("{so ss?}", "pairings", list, "bye", bye);
}

/* It stores nothing: what it knows of the evening comes from the results so far. */
static bool suggest_pairings(api_request *self)
{
    size_t count = json_array_size(json_object_get(self->fields, "players"));
    entrant players[MAX_ENTRANTS] = {0};
    lg_variant variant;
    roster club = {0};
    ratings rated = {0};
    pairings made = {0};
    int64_t today = 1000 * (date_of(self) - EVENING_SECONDS);
    bool ok = expect_players(self, 0, MAX_ENTRANTS) && read_free_players(self, players, count) &&
              read_ladder_variant(self, &variant) &&
              roster_load(&club, self->api->archive, &self->why) &&
              ratings_read(&rated, self->api->archive, variant, &club, &self->why) &&
              pair_players(&rated, players, (int)count, today, &made, &self->why) &&
              reply_json(self, pairs_to_json(&made, players));
    free(made.items);
    ratings_destroy(&rated);
    roster_destroy(&club);
    return ok;
}

/* UNSAID, or an lg_result. */
static bool read_result(api_request *self, int *result)
{
    const char *const words[] = {lg_result_name(LG_ONGOING), lg_result_name(LG_WHITE_WINS),
                                 lg_result_name(LG_BLACK_WINS), lg_result_name(LG_DRAWN), NULL};
    *result = UNSAID;
    return field_word(self->fields, "result", words, result, &self->why);
}

static bool enter_result(api_request *self)
{
    open_games *games = self->api->games;
    seat seats[2] = {0};
    int result;
    lg_game line;
    session game;
    if (!field_name(self->fields, "white", seats[LG_WHITE].name, &self->why) ||
        !field_name(self->fields, "black", seats[LG_BLACK].name, &self->why) ||
        !read_result(self, &result))
        return false;
    if (result == UNSAID || result == LG_ONGOING)
        return refuse(&self->why, REFUSED_INPUT, "bad-input",
                      "\"result\" must be 1-0, 0-1 or 1/2-1/2");
    if (name_same(seats[LG_WHITE].name, seats[LG_BLACK].name))
        return refuse(&self->why, REFUSED_INPUT, "same-player",
                      "a result needs two different players");
    if (!terms_read_game(self->fields, &line, &self->why) ||
        !session_init(&game, &line, seats, ORIGIN_HOST, games->host, &self->why))
        return false;
    session_end(&game, ENDING_RECORDED, result, self->now);
    bool ok = store_save(games->store, &game, STORE_PUT, games->host, &self->why) &&
              reply_json(self, view_summary(&game));
    session_destroy(&game);
    return ok;
}

/* "*" takes back what the host entered, and leaves the game as its moves have it. */
static bool amend_result(api_request *self, session *game)
{
    int result;
    if (!read_result(self, &result))
        return false;
    if (result == UNSAID || result == (int)session_result(game))
        return true;
    if (game->record)
        return refuse(&self->why, REFUSED_NOT_NOW, "bad-input",
                      "an imported game keeps its result");
    if (result == LG_ONGOING && game->ending != ENDING_RECORDED)
        return refuse(&self->why, REFUSED_NOT_NOW, "game-over", "the players ended this game");
    session_end(game, result == LG_ONGOING ? ENDING_NONE : ENDING_RECORDED, result, self->now);
    return true;
}

static bool amend_odds(api_request *self, session *game)
{
    const char *odds_name = NULL, *giver_name = "white";
    if (!field_text(self->fields, "odds", &odds_name, &self->why) ||
        !field_text(self->fields, "giver", &giver_name, &self->why))
        return false;
    if (!odds_name)
        return true;
    if (game->game.plies > 0 || game->record)
        return refuse(&self->why, REFUSED_NOT_NOW, "has-moves",
                      "the odds cannot change after a move");
    lg_odds odds;
    lg_color giver;
    lg_position start;
    lg_game line;
    lg_error *error = &self->why.error;
    if (!lg_odds_find(odds_name, &odds, error) || !lg_color_from_name(giver_name, &giver, error) ||
        !lg_odds_start_in(&start, game->game.positions->rules, odds, giver, error))
        return refuse_input(&self->why);
    if (!lg_game_init(&line, &start, NULL))
        return refuse_memory(&self->why);
    lg_game_destroy(&game->game);
    game->game = line;
    game->pending = (pending){LG_NO_SQUARE, LG_NO_SQUARE};
    return true;
}

static bool amend_counted(api_request *self, session *game)
{
    return field_flag(self->fields, "counted", &game->counted, &self->why) &&
           (game->record || !field_find(self->fields, "counted") ||
            refuse(&self->why, REFUSED_INPUT, "bad-input", "\"counted\" is for an imported game"));
}

static bool amend(api_request *self, club_change *change)
{
    session copy;
    if (!games_copy(change->games, self->id, &copy, change->now, &self->why))
        return false;
    if (amend_odds(self, &copy) && amend_result(self, &copy) && amend_counted(self, &copy) &&
        reply_json(self, view_summary(&copy)))
        return change_rewrite_game(change, &copy);
    session_destroy(&copy);
    return false;
}

static bool amend_game(api_request *self)
{
    club_change change;
    return change_end(&change, begin_writing(self, &change) && amend(self, &change));
}

const route result_routes[] = {
    {"POST", "/api/results", enter_result, LANE_GAMES, .host_only = true},
    {"POST", "/api/pairings", suggest_pairings, LANE_ARCHIVE, .host_only = true},
    {"PATCH", "/api/games/*", amend_game, LANE_ARCHIVE, .host_only = true},
    {0},
};
