/* Setting games up, playing and watching them: all that is quick. */
#include "api/qr.h"
#include "api/routes.h"

#include <limits.h>

static bool may_begin_game(api_request *self)
{
    return !self->is_guest || self->api->may_begin_game(self);
}

/* A position of the player's own may be won or lost already, so its result will move nothing. */
static bool settle_difficulty(api_request *self, session *game)
{
    adaptive_choice choice;
    if (!is_adaptive(game))
        return true;
    if (!choose_difficulty(self, game, &choice))
        return false;
    adaptive_apply(game, choice);
    if (field_find(self->fields, "fen") || game->game.plies > 0)
        game->adapts = (adaptation){0};
    return true;
}

static bool create_game(api_request *self)
{
    open_games *games = self->api->games;
    origin source = self->is_guest ? ORIGIN_GUEST : ORIGIN_HOST;
    session game;
    if (!may_begin_game(self) ||
        !terms_read_session(self->fields, source, games->host, &game, &self->why))
        return false;
    json_t *state = NULL;
    if (settle_difficulty(self, &game) &&
        store_save(games->store, &game, STORE_PUT, games->host, &self->why)) {
        state = view_state(&game, self->now);
        json_object_set_new(state, "seats", view_secrets(&game));
        games_find(games, game.id, self->now, &self->why); /* so that the computer begins */
    }
    session_destroy(&game);
    return reply_json(self, state);
}

static bool delete_game(api_request *self)
{
    store *games = self->api->games->store;
    if (!store_load(games, self->id, NULL, &self->why) ||
        !games->remove(games, self->id, &self->why))
        return false;
    games_reload(self->api->games, self->id, self->now);
    return reply_json(self, json_pack("{ss sb}", "id", self->id, "deleted", true));
}

static open_game *find_game(api_request *self)
{
    return games_find(self->api->games, self->id, self->now, &self->why);
}

static bool reply_state(api_request *self, const open_game *open)
{
    return open && reply_json(self, view_state(&open->game, self->now));
}

static bool get_game(api_request *self) { return reply_state(self, find_game(self)); }
static bool get_events(api_request *self) { return self->is_stream = get_game(self); }

static bool get_line(api_request *self)
{
    const open_game *open = find_game(self);
    return open && reply_json(self, json_pack("{so}", "line", view_line(&open->game.game)));
}

/*
 * Lets another browser on this machine go on with a game that was set up for this one screen.
 * With `recover` it gives any game's seats, for the host to hand back to players who lost them.
 */
static bool give_seats(api_request *self)
{
    const open_game *open = find_game(self);
    bool recover = false;
    if (!open || !field_flag(self->fields, "recover", &recover, &self->why))
        return false;
    if (!recover && (open->game.origin != ORIGIN_HOST || open->game.seating == SEATING_APART))
        return refuse(&self->why, REFUSED_FORBIDDEN, "not-your-seat",
                      "only the players hold these seats");
    return reply_json(self, json_pack("{so}", "seats", view_secrets(&open->game)));
}

/* The game, if the request holds one of its seats. */
static open_game *take_seat(api_request *self, lg_color *by)
{
    const char *secret = "";
    open_game *open = find_game(self);
    bool ok = open && field_text(self->fields, "seat", &secret, &self->why) &&
              session_seat_of(&open->game, secret, by, &self->why);
    return ok ? open : NULL;
}

/* A `version` makes a request safe to send again: of its copies, however late, only one counts. */
static open_game *begin_change(api_request *self, lg_color *by)
{
    open_game *open = take_seat(self, by);
    int version = open ? open->game.version : 0;
    if (!open || !field_number(self->fields, "version", 0, INT_MAX, &version, &self->why))
        return NULL;
    if (version == open->game.version)
        return open;
    refuse(&self->why, REFUSED_NOT_NOW, "changed", "the game is at version %d, not %d",
           open->game.version, version);
    return NULL;
}

static bool commit(api_request *self, open_game *open)
{
    return games_commit(self->api->games, open, self->now, &self->json, &self->why);
}

/* Pages name a version, and scripts need not. */
static bool resume_and_commit(api_request *self, open_game *open, lg_color by)
{
    session_resume(&open->game, by, !json_object_get(self->fields, "version"), self->now);
    return commit(self, open);
}

static bool make_move(api_request *self)
{
    static const char *const paces[] = {"instant", "human", NULL};
    const char *text;
    int is_human = false;
    lg_color by;
    lg_language language;
    lg_move move;
    refusal *why = &self->why;
    open_game *open = begin_change(self, &by);
    if (!open || !field_needed(self->fields, "move", &text, why) ||
        !field_word(self->fields, "pace", paces, &is_human, why) ||
        !terms_read_language(self->fields, &language, why) ||
        !session_expect_turn(&open->game, by, why) ||
        !session_read_move(&open->game, text, language, &move, why) ||
        !session_choose(&open->game, move, self->now, why))
        return false;
    open->game.has_human_pace = is_human;
    return resume_and_commit(self, open, by);
}

static bool start_clock(api_request *self)
{
    lg_color by;
    open_game *open = begin_change(self, &by);
    int left_ms = INT_MAX;
    if (!open || !session_expect_ongoing(&open->game, &self->why) ||
        !field_number(self->fields, "left", 0, INT_MAX, &left_ms, &self->why))
        return false;
    session_lower_clock(&open->game, by, left_ms, self->now);
    return resume_and_commit(self, open, by);
}

static bool resign(api_request *self)
{
    lg_color by;
    open_game *open = begin_change(self, &by);
    return open && session_resign(&open->game, by, self->now, &self->why) && commit(self, open);
}

/* Unless told otherwise, the colours change and the same player gives the same odds. */
static bool read_rematch(api_request *self, const session *game, offer *made)
{
    made->swap = true;
    if (!may_begin_game(self) || !field_flag(self->fields, "swap", &made->swap, &self->why))
        return false;
    made->start = session_rematch_start(game, made->swap);
    made->names_start = terms_name_start(self->fields);
    return !made->names_start || terms_read_start(self->fields, &made->start, &self->why);
}

static bool make_offer(api_request *self)
{
    offer made = {0};
    int after_none = -1;
    open_game *open = begin_change(self, &made.by);
    if (!open || !field_word(self->fields, "offer", offer_names + 1, &after_none, &self->why))
        return false;
    made.kind = after_none + 1;
    if (made.kind == OFFER_NONE)
        return refuse(&self->why, REFUSED_INPUT, "bad-input", "\"offer\" must be given");
    return (made.kind != OFFER_REMATCH || read_rematch(self, &open->game, &made)) &&
           session_offer(&open->game, &made, self->now, &self->why) && commit(self, open);
}

static bool answer_offer(api_request *self)
{
    lg_color by;
    bool accepted = false;
    open_game *open = begin_change(self, &by);
    return open && field_flag(self->fields, "accept", &accepted, &self->why) &&
           session_answer(&open->game, by, accepted, self->now, &self->why) && commit(self, open);
}

static bool ask_hint(api_request *self)
{
    lg_color by;
    open_game *open = take_seat(self, &by);
    if (open && !open->game.seats[by].hints)
        return refuse(&self->why, REFUSED_FORBIDDEN, "no-hints", "hints have not been agreed");
    if (!open || !session_expect_turn(&open->game, by, &self->why))
        return false;
    if (open->game.hint == LG_NO_MOVE && !games_queue_search(self->api->games, open))
        return refuse(&self->why, REFUSED_BUSY, "busy",
                      "the computer is busy; try again in a moment");
    return reply_state(self, open);
}

static bool note_presence(api_request *self)
{
    lg_color by;
    bool here = true;
    open_game *open = take_seat(self, &by);
    if (!open || !field_flag(self->fields, "here", &here, &self->why))
        return false;
    if (session_note_presence(&open->game, by, here, self->now))
        return commit(self, open);
    games_touch(self->api->games, open, self->now);
    return reply_state(self, open);
}

static bool describe_position(api_request *self)
{
    lg_game game;
    if (!terms_read_game(self->fields, &game, &self->why))
        return false;
    json_t *view = json_joined(view_position(&game), view_start(game.positions));
    json_object_set_new(view, "line", view_line(&game));
    lg_game_destroy(&game);
    return reply_json(self, view);
}

static bool describe_table(api_request *self)
{
    json_t *url = self->api->guest_url ? self->api->guest_url(self) : NULL;
    json_t *ladders = json_pack("{so so}", "chess", view_odds_ladder(LG_CHESS), "antichess",
                                view_odds_ladder(LG_ANTICHESS));
    return reply_json(self, json_pack("{ss sb so? so so}", "version", lg_version(), "host",
                                      !self->is_guest, "lan", url, "ladder",
                                      view_odds_ladder(LG_CHESS), "ladders", ladders));
}

static bool draw_qr_code(api_request *self)
{
    const char *text;
    return field_needed(self->fields, "text", &text, &self->why) &&
           reply_json(self, qr_to_json(text, &self->why));
}

const route game_routes[] = {
    {"POST", "/api/games/*/moves", make_move, .lane = LANE_GAMES},
    {"POST", "/api/games/*/resignation", resign, .lane = LANE_GAMES},
    {"POST", "/api/games/*/offers", make_offer, .lane = LANE_GAMES},
    {"POST", "/api/games/*/answers", answer_offer, .lane = LANE_GAMES},
    {"POST", "/api/games/*/hints", ask_hint, .lane = LANE_GAMES},
    {"POST", "/api/games/*/clock", start_clock, .lane = LANE_GAMES},
    {"POST", "/api/games/*/presence", note_presence, .lane = LANE_GAMES},
    {"POST", "/api/games/*/seats", give_seats, LANE_GAMES, .host_only = true},
    {"POST", "/api/games", create_game, .lane = LANE_GAMES},
    {"GET", "/api/games/*", get_game, .lane = LANE_GAMES},
    {"GET", "/api/games/*/line", get_line, .lane = LANE_GAMES},
    {"GET", "/api/games/*/events", get_events, .lane = LANE_GAMES},
    {"DELETE", "/api/games/*", delete_game, LANE_GAMES, .host_only = true},
    {"GET", "/api/table", describe_table, .lane = LANE_GAMES},
    {"POST", "/api/position", describe_position, .lane = LANE_GAMES},
    {"POST", "/api/qr", draw_qr_code, .lane = LANE_GAMES},
    {0},
};
