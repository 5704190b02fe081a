/* What is left to the table follows from the player's last such game, so nothing else is stored. */
#include "api/routes.h"

#include <largesse/engine.h>

#include <stdio.h>

typedef struct latest_game {
    const session *coming;
    char id[ID_SIZE]; /* empty until one is found */
    int64_t ended;
} latest_game;

static bool note_if_followed(void *context, const store_row *row)
{
    latest_game *latest = context;
    session earlier;
    if (row->ended <= latest->ended)
        return false;
    if (!store_read_terms(row, &earlier))
        return true;
    bool follows = adaptive_follows(latest->coming, &earlier);
    session_destroy(&earlier);
    if (follows) {
        snprintf(latest->id, ID_SIZE, "%s", row->id);
        latest->ended = row->ended;
    }
    return !follows;
}

/* Each level is a player of its own in the store. Those who gave no name are one player. */
static bool find_latest(api_request *self, latest_game *latest)
{
    const seat *person = &latest->coming->seats[lg_opponent(adaptive_computer(latest->coming))];
    for (int level = LG_MIN_LEVEL; level <= LG_MAX_LEVEL; level++) {
        seat computer;
        computer_take_seat(&computer, level);
        if (!store_scan_pair(self->api->games->store, (store_query){.index = STORE_BY_END},
                             person->name, computer.name, note_if_followed, latest, &self->why))
            return false;
    }
    return true;
}

bool choose_difficulty(api_request *self, const session *game, adaptive_choice *choice)
{
    latest_game latest = {.coming = game};
    session last = {0};
    if (!find_latest(self, &latest))
        return false;
    /* A damaged game keeps nobody from playing another. */
    bool has_last =
        latest.id[0] && store_load(self->api->games->store, latest.id, &last, &(refusal){0});
    *choice = adaptive_choose(game, has_last ? &last : NULL);
    session_destroy(&last);
    return true;
}

static bool preview_difficulty(api_request *self)
{
    session game;
    adaptive_choice choice;
    if (!terms_read_session(self->fields, ORIGIN_HOST, NULL, &game, &self->why))
        return false;
    bool ok = is_adaptive(&game)
                  ? choose_difficulty(self, &game, &choice) &&
                        reply_json(self, view_choice(&game, choice))
                  : refuse(&self->why, REFUSED_INPUT, "bad-input",
                           "the computer's \"level\" or the \"odds\" must be \"auto\"");
    session_destroy(&game);
    return ok;
}

const route adaptive_routes[] = {
    {"POST", "/api/difficulty", preview_difficulty, .lane = LANE_GAMES},
    {0},
};
