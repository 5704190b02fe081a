#include "api/explorer_routes.h"

#include "api/game_index.h"
#include "api/routes.h"
#include "json/explorer.h"

#include <largesse/fen.h>

enum { PLAYERS_LISTED = 50, GAMES_LISTED = 2000, DEPARTURES_LISTED = 100 };

typedef struct inquiry {
    api_request *request;
    const lg_explorer *explorer;
    lg_game game;
    lg_game_filter filter;
} inquiry;

/* Reads a start, `player` and `color`, and adds `indexing` to what `find` gives. */
static bool inquire(api_request *request, json_t *(*find)(const inquiry *self))
{
    static const char *const colors[] = {"white", "black", NULL};
    inquiry self = {request, .filter.color = LG_EITHER_COLOR};
    const char *player = "";
    bool is_whole;
    if (!field_text(request->fields, "player", &player, &request->why) ||
        !field_word(request->fields, "color", colors, &self.filter.color, &request->why) ||
        !(self.explorer = game_index_update(request, &is_whole)) ||
        !terms_read_game(request->fields, &self.game, &request->why))
        return false;
    char *key = *player ? name_key(player) : NULL;
    self.filter.player = key;
    json_t *found = key || !*player ? find(&self) : NULL;
    free(key);
    lg_game_destroy(&self.game);
    return found &&
           reply_json(request, json_joined(found, json_pack("{sb}", "indexing", !is_whole)));
}

static json_t *find_moves(const inquiry *self)
{
    lg_exploration *found = calloc(1, sizeof *found);
    if (!found)
        return NULL;
    lg_explore(self->explorer, lg_game_position(&self->game), self->filter, found);
    json_t *moves = exploration_to_json(lg_game_position(&self->game), found, LG_ENGLISH);
    free(found);
    return moves;
}

typedef LG_ARRAY(lg_game_heading) heading_list;

/* Those of the start's variant that pass the filter. The caller frees them. */
static bool list_headings(const inquiry *self, heading_list *headings)
{
    const lg_explorer *explorer = self->explorer;
    for (size_t i = 0; i < explorer->games.count; i++) {
        const lg_explored_game *game = &explorer->games.items[i];
        if (game->variant == self->game.positions->rules.variant &&
            lg_explorer_passes(explorer, game, self->filter) &&
            !LG_ARRAY_PUSH(headings, lg_explorer_heading(explorer, game), NULL))
            return false;
    }
    return true;
}

typedef struct player_count {
    const char *name;
    json_int_t games;
} player_count;

static int most_games_first(const void *first, const void *second)
{
    const player_count *a = first, *b = second;
    return a->games != b->games ? (a->games < b->games ? 1 : -1) : strcmp(a->name, b->name);
}

static json_t *find_players(const inquiry *self)
{
    heading_list headings = {0};
    lg_keymap places = {0};
    LG_ARRAY(player_count) players = {0};
    bool ok = list_headings(self, &headings);
    for (size_t i = 0; ok && i < 2 * headings.count; i++) {
        const lg_game_heading *game = &headings.items[i / 2];
        uint64_t key = lg_checksum(game->keys[i % 2], strlen(game->keys[i % 2]));
        int64_t place = lg_keymap_get(&places, key);
        if (place != LG_KEYMAP_ABSENT)
            players.items[place].games++;
        else if (*game->keys[i % 2])
            ok = lg_keymap_set(&places, key, (int64_t)players.count, NULL) &&
                 LG_ARRAY_PUSH(&players, ((player_count){game->names[i % 2], 1}), NULL);
    }
    json_t *list = ok ? json_array() : NULL;
    if (players.count)
        qsort(players.items, players.count, sizeof(player_count), most_games_first);
    for (size_t i = 0; i < players.count && i < PLAYERS_LISTED; i++)
        json_array_append_new(list,
                              json_pack("{so sI}", "name", text_to_json(players.items[i].name),
                                        "games", players.items[i].games));
    json_t *found = json_pack("{so sI}", "players", list, "games", (json_int_t)headings.count);
    free(headings.items);
    lg_keymap_clear(&places);
    free(players.items);
    return found;
}

static int latest_first(const void *first, const void *second)
{
    const lg_game_heading *a = first, *b = second;
    return a->date != b->date ? (a->date < b->date ? 1 : -1) : strcmp(a->link, b->link);
}

static json_t *find_games(const inquiry *self)
{
    heading_list headings = {0};
    json_t *list = list_headings(self, &headings) ? json_array() : NULL;
    if (headings.count)
        qsort(headings.items, headings.count, sizeof(lg_game_heading), latest_first);
    for (size_t i = 0; i < headings.count && i < GAMES_LISTED; i++) {
        const lg_game_heading *game = &headings.items[i];
        bool is_black =
            self->filter.player && strcmp(game->keys[LG_WHITE], self->filter.player) != 0;
        json_array_append_new(list,
                              json_joined(heading_to_json(game),
                                          json_pack("{ss}", "color", lg_color_name(is_black))));
    }
    json_t *found = json_pack("{so sI}", "games", list, "all", (json_int_t)headings.count);
    free(headings.items);
    return found;
}

static bool read_repertoire(const inquiry *self, lg_repertoire *repertoire)
{
    refusal *why = &self->request->why;
    const json_t *list = json_object_get(self->request->fields, "repertoire");
    if (!json_is_array(list) || self->filter.color == LG_EITHER_COLOR)
        return refuse(why, REFUSED_INPUT, "bad-input",
                      "give a \"color\", and a list of {fen, uci} as \"repertoire\"");
    repertoire->color = (lg_color)self->filter.color;
    for (size_t i = 0; i < json_array_size(list); i++) {
        const char *fen, *uci;
        lg_position position;
        lg_move move;
        if (!field_needed(json_array_get(list, i), "fen", &fen, why) ||
            !field_needed(json_array_get(list, i), "uci", &uci, why) ||
            !lg_position_from_fen(&position, self->game.positions->rules, fen, &why->error) ||
            !lg_move_from_uci(&position, uci, &move, &why->error) ||
            !lg_repertoire_add(repertoire, &position, move, &why->error))
            return lg_fail_within(&why->error, "the repertoire's move %zu", i + 1) ||
                   refuse_input(why);
    }
    return true;
}

static json_t *find_departures(const inquiry *self)
{
    lg_repertoire repertoire = {0};
    lg_departures gaps = {0}, exits = {0};
    json_t *found = NULL;
    if (read_repertoire(self, &repertoire) &&
        lg_repertoire_gaps(&repertoire, self->explorer, &gaps, NULL) &&
        lg_repertoire_exits(&repertoire, self->explorer, self->filter.player, &exits, NULL))
        found = json_pack("{so so}", "gaps", departures_to_json(&gaps, DEPARTURES_LISTED), "exits",
                          departures_to_json(&exits, DEPARTURES_LISTED));
    lg_repertoire_destroy(&repertoire);
    free(gaps.items);
    free(exits.items);
    return found;
}

bool explore_position(api_request *self) { return inquire(self, find_moves); }
bool explore_players(api_request *self) { return inquire(self, find_players); }
bool explore_games(api_request *self) { return inquire(self, find_games); }

bool explore_repertoire(api_request *self)
{
    json_error_t fault;
    json_decref(self->fields);
    self->fields = json_loadb(lg_buffer_text(&self->body), self->body.length, 0, &fault);
    return self->fields ? inquire(self, find_departures)
                        : refuse(&self->why, REFUSED_INPUT, "bad-input", "the body is not JSON: %s",
                                 fault.text);
}
