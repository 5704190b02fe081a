#include "http/routes.h"

#include "http/qr.h"
#include "table/archive.h"
#include "table/fields.h"
#include "table/import.h"
#include "table/players.h"
#include "table/terms.h"
#include "table/views.h"

#include <string.h>

enum { MAX_IMPORT_BYTES = 32 << 20 };

static bool create_game(request *self)
{
    origin source = self->visitor->is_host ? ORIGIN_HOST : ORIGIN_GUEST;
    return guests_may_begin_game(self->services->guests, self->visitor, &self->why) &&
           reply_json(self, table_create(self->services->table, self->fields, source, &self->why));
}

static bool act(request *self)
{
    return reply_json(self, table_act(self->services->table, self->id, self->route->act,
                                      self->fields, &self->why));
}

static bool make_offer(request *self)
{
    const char *kind = json_string_value(json_object_get(self->fields, "offer"));
    bool begins_game = kind && strcmp(kind, offer_names[OFFER_REMATCH]) == 0;
    return (!begins_game ||
            guests_may_begin_game(self->services->guests, self->visitor, &self->why)) &&
           act(self);
}

static bool visit(request *self, table_visitor *look)
{
    return table_visit(self->services->table, self->id, look, self, &self->why);
}

static bool send_state(void *self, const sitting *game, int64_t now, refusal *why)
{
    (void)why;
    return reply_json(self, state_view(game, now));
}

static bool send_line(void *self, const sitting *game, int64_t now, refusal *why)
{
    (void)now, (void)why;
    return reply_json(self, json_pack("{so}", "line", line_view(&game->game)));
}

static bool send_events(void *context, const sitting *game, int64_t now, refusal *why)
{
    request *self = context;
    json_t *state = state_view(game, now);
    struct MHD_Response *response =
        events_subscribe(self->services->events, self->connection, game->id, state, why);
    json_decref(state);
    return response && reply_with(self, response, "text/event-stream");
}

/*
 * Lets another browser on this machine go on with a game that was set up for this one screen.
 * With `recover` it gives any game's seats, for the host to hand back to players who lost them.
 */
static bool send_seats(void *context, const sitting *game, int64_t now, refusal *why)
{
    (void)now;
    request *self = context;
    bool recover = false;
    if (!field_flag(self->fields, "recover", &recover, why))
        return false;
    if (!recover && (game->origin != ORIGIN_HOST || game->seating == SEATING_APART))
        return refuse(why, REFUSED_FORBIDDEN, "not-your-seat", "only the players hold these seats");
    return reply_json(self, json_pack("{so}", "seats", secrets_to_json(game)));
}

static bool get_game(request *self) { return visit(self, send_state); }
static bool get_line(request *self) { return visit(self, send_line); }
static bool get_events(request *self) { return visit(self, send_events); }
static bool take_seats(request *self) { return visit(self, send_seats); }

static bool delete_game(request *self)
{
    return table_delete(self->services->table, self->id, &self->why) &&
           reply_json(self, json_pack("{ss sb}", "id", self->id, "deleted", true));
}

static bool get_pgn(request *self)
{
    lg_language language;
    return language_from_request(self->fields, &language, &self->why) &&
           reply_pgn(self,
                     archive_game_to_pgn(self->services->archive, self->id, language, &self->why),
                     self->id);
}

static bool read_filter(request *self, game_filter *filter)
{
    static const char *const statuses[] = {"playing", "finished", NULL};
    int status;
    *filter = (game_filter){0};
    return field_word(self->fields, "status", statuses, &status, &self->why) &&
           field_text(self->fields, "player", &filter->player, &self->why) &&
           field_text(self->fields, "variant", &filter->variant, &self->why) &&
           field_text(self->fields, "status", &filter->status, &self->why) &&
           field_text(self->fields, "before", &filter->before, &self->why);
}

static bool list_games(request *self)
{
    game_filter filter;
    return read_filter(self, &filter) &&
           reply_json(self, archive_list(self->services->archive, &filter, &self->why));
}

static bool export_games(request *self)
{
    game_filter filter;
    lg_language language;
    return read_filter(self, &filter) &&
           language_from_request(self->fields, &language, &self->why) &&
           reply_pgn(self, archive_export(self->services->archive, &filter, language, &self->why),
                     "largesse");
}

static bool import_games(request *self)
{
    lg_cancel cancel = worker_cancel(self->worker);
    return reply_json(self,
                      import_file(self->services->table, self->services->archive,
                                  self->size ? self->body : "", self->size, &cancel, &self->why));
}

static bool back_up_games(request *self)
{
    size_t size = 0;
    void *bytes = store_backup(self->services->store_path, &size, &self->why);
    return reply_file(self, bytes, size, "application/vnd.sqlite3", "largesse.sqlite");
}

static bool get_pair(request *self)
{
    const char *a, *b;
    return field_needed(self->fields, "a", &a, &self->why) &&
           field_needed(self->fields, "b", &b, &self->why) &&
           reply_json(self, players_pair(self->services->archive, a, b, &self->why));
}

static bool find_fair_odds(request *self)
{
    static const char *const colors[] = {"white", "black", NULL};
    seat players[2] = {0};
    int color = -1;
    for (size_t i = 0; i < 2; i++) {
        const json_t *player = json_array_get(json_object_get(self->fields, "players"), i);
        if (!seat_from_request(player, &players[i], &self->why))
            return false;
        if (!players[i].rating && !players[i].level)
            return refuse(&self->why, REFUSED_INPUT, "bad-input",
                          "\"players\" must be two, each with a rating or a level");
    }
    return field_word(self->fields, "color", colors, &color, &self->why) &&
           reply_json(self, players_fair_odds(self->services->archive, players,
                                              color < 0 ? NULL : &(lg_color){color}, &self->why));
}

static bool get_ladder(request *self)
{
    return reply_json(self, players_ladder(self->services->archive, &self->why));
}

static bool describe_position(request *self)
{
    lg_game game;
    if (!game_from_request(self->fields, &game, &self->why))
        return false;
    json_t *view = position_view(&game);
    json_object_update_new(view, start_view(game.positions));
    json_object_set_new(view, "line", line_view(&game));
    lg_game_destroy(&game);
    return reply_json(self, view);
}

static bool describe_table(request *self)
{
    char url[URL_SIZE];
    bool has_guests = server_guest_url(self->services->server, url);
    return reply_json(self, json_pack("{ss sb ss? so}", "version", lg_version(), "host",
                                      self->visitor->is_host, "lan", has_guests ? url : NULL,
                                      "ladder", odds_ladder_view()));
}

static bool draw_qr_code(request *self)
{
    const char *text;
    return field_needed(self->fields, "text", &text, &self->why) &&
           reply_json(self, qr_to_json(text, &self->why));
}

static const route table_routes[] = {
    {"POST", "/api/games/*/moves", act, action_move},
    {"POST", "/api/games/*/resignation", act, action_resign},
    {"POST", "/api/games/*/offers", make_offer, action_offer},
    {"POST", "/api/games/*/answers", act, action_answer},
    {"POST", "/api/games/*/hints", act, action_hint},
    {"POST", "/api/games/*/clock", act, action_start_clock},
    {"POST", "/api/games/*/presence", act, action_presence},
    {"POST", "/api/games/*/seats", take_seats, .host_only = true},
    {"POST", "/api/games", create_game},
    {"GET", "/api/games/*", get_game},
    {"GET", "/api/games/*/line", get_line},
    {"GET", "/api/games/*/events", get_events},
    {"GET", "/api/games/*/pgn", get_pgn, .lane = LANE_ERRANDS},
    {"DELETE", "/api/games/*", delete_game, .host_only = true},
    {"GET", "/api/games", list_games, .lane = LANE_ERRANDS},
    {"GET", "/api/export", export_games, .lane = LANE_ERRANDS, .host_only = true},
    {"POST", "/api/import", import_games, .lane = LANE_ERRANDS, .host_only = true,
     .file_limit = MAX_IMPORT_BYTES},
    {"GET", "/api/backup", back_up_games, .lane = LANE_ERRANDS, .host_only = true},
    {"GET", "/api/pair", get_pair, .lane = LANE_ERRANDS},
    {"POST", "/api/odds", find_fair_odds, .lane = LANE_ERRANDS},
    {"GET", "/api/ladder", get_ladder, .lane = LANE_ERRANDS},
    {"GET", "/api/table", describe_table},
    {"POST", "/api/position", describe_position},
    {"POST", "/api/qr", draw_qr_code},
    {0},
};

/* An id that is too long is left empty, and so names no game. */
static bool matches(const char *pattern, const char *path, char id[ID_SIZE])
{
    const char *star = strchr(pattern, '*');
    if (!star)
        return strcmp(pattern, path) == 0;
    size_t before = (size_t)(star - pattern);
    if (strncmp(pattern, path, before) != 0)
        return false;
    size_t length = strcspn(path + before, "/");
    snprintf(id, ID_SIZE, "%.*s", length < ID_SIZE ? (int)length : 0, path + before);
    return strcmp(star + 1, path + before + length) == 0;
}

static void search(const route *routes, request *self, const char *method, const char *path,
                   bool *path_exists)
{
    for (const route *each = routes; each->path && !self->route; each++) {
        if (!matches(each->path, path, self->id))
            continue;
        *path_exists = true;
        if (strcmp(each->method, method) == 0)
            self->route = each;
    }
}

bool route_find(request *self, const char *method, const char *path)
{
    bool path_exists = asset_exists(path);
    search(table_routes, self, method, path, &path_exists);
    search(coach_routes, self, method, path, &path_exists);
    if (self->route)
        return !self->route->host_only || self->visitor->is_host ||
               refuse(&self->why, REFUSED_FORBIDDEN, "host-only", "only the host may do that");
    if (path_exists)
        return refuse(&self->why, REFUSED_METHOD, "bad-input", "this address takes another method");
    return refuse(&self->why, REFUSED_MISSING, "bad-input", "there is no such page");
}
