#include "session/games.h"

#include "session/views.h"

#include <stdlib.h>
#include <string.h>

enum { RETRY_MS = 3000, LONGEST_SLEEP_MS = 60000 };

static open_game *find_open(open_games *self, const char *id)
{
    for (int i = 0; i < self->count; i++)
        if (strcmp(self->open[i]->game.id, id) == 0)
            return self->open[i];
    return NULL;
}

static void forget(open_games *self, open_game *open)
{
    int place = 0;
    while (self->open[place] != open)
        place++;
    self->open[place] = self->open[--self->count];
    session_destroy(&open->game);
    free(open);
}

/* Takes the reference. */
static void announce(open_games *self, const char *id, json_t *state)
{
    self->host->on_change(self->host->context, id, state);
    json_decref(state);
}

/* Takes the reference. */
static void announce_game(open_games *self, const session *game, json_t *state, int64_t now)
{
    announce(self, game->id, state);
    if (game->tournament[0])
        announce(self, game->tournament, json_pack("{so}", "board", view_board(game, now)));
}

static bool store_change(open_games *self, session *game, refusal *why)
{
    game->version++;
    self->rewrites += game->ended != 0;
    if (!game->agreed_rematch.kind)
        return store_save(self->store, game, STORE_UPDATE, self->host, why);
    session next;
    if (!session_begin_rematch(game, &next, self->host, why))
        return false;
    bool ok = self->store->begin(self->store, why) &&
              store_save(self->store, &next, STORE_PUT, self->host, why) &&
              store_save(self->store, game, STORE_UPDATE, self->host, why);
    session_destroy(&next);
    return self->store->end(self->store, ok, why);
}

/* If this write fails, the player to move gets the time of this turn back. */
static void put_away(open_games *self, open_game *open, int64_t now)
{
    refusal ignored;
    if (open->game.running_since) {
        session_stop_clock(&open->game, now);
        store_change(self, &open->game, &ignored);
    }
    forget(self, open);
}

void games_close(open_games *self, int64_t now)
{
    while (self->count > 0)
        put_away(self, self->open[0], now);
}

static void tick_by(open_games *self, int64_t time)
{
    if (time < self->tick_at)
        self->tick_at = time;
}

static void retry_later(open_games *self, open_game *open, int64_t now)
{
    open->retry_at = now + RETRY_MS;
    tick_by(self, open->retry_at);
}

bool games_queue_search(open_games *self, open_game *open)
{
    if (!open->searching)
        open->searching = self->host->queue_search(self->host->context, open->game.id);
    return open->searching;
}

/* Sets off whatever happens next with no person's help. */
static void follow_up(open_games *self, open_game *open, int64_t now)
{
    tick_by(self, session_deadline(&open->game));
    if (open->retry_at)
        tick_by(self, open->retry_at);
    else if (session_computer_acts(&open->game) && !open->game.held.due &&
             !games_queue_search(self, open))
        retry_later(self, open, now);
}

void games_touch(open_games *self, open_game *open, int64_t now)
{
    open->used_at = now;
    follow_up(self, open, now);
}

static open_game *load(open_games *self, const char *id, int64_t now, refusal *why)
{
    open_game *open = calloc(1, sizeof *open);
    if (!(open ? store_load(self->store, id, &open->game, why) : refuse_memory(why))) {
        free(open);
        return NULL;
    }
    if (self->count == MAX_OPEN_GAMES) {
        open_game *oldest = self->open[0];
        for (int i = 1; i < self->count; i++)
            if (self->open[i]->used_at < oldest->used_at)
                oldest = self->open[i];
        put_away(self, oldest, now);
    }
    games_touch(self, open, now);
    return self->open[self->count++] = open;
}

/* Goes back to what the store holds. The clock then stands, so a full disk costs nobody time. */
static void undo_change(open_games *self, open_game *open, int64_t now)
{
    session stored;
    refusal ignored;
    if (!store_load(self->store, open->game.id, &stored, &ignored)) {
        forget(self, open);
        return;
    }
    bool was_timed = open->game.running_since || open->game.ending == ENDING_TIME;
    session_destroy(&open->game);
    open->game = stored;
    retry_later(self, open, now);
    if (was_timed)
        announce_game(self, &stored, view_state(&stored, now), now);
}

bool games_commit(open_games *self, open_game *open, int64_t now, json_t **told, refusal *why)
{
    session *game = &open->game;
    if (!store_change(self, game, why)) {
        undo_change(self, open, now);
        return false;
    }
    json_t *state = view_state(game, now);
    if (told)
        *told = json_incref(state);
    announce_game(self, game, state, now);
    game->declined = OFFER_NONE;
    games_touch(self, open, now);
    return true;
}

open_game *games_find(open_games *self, const char *id, int64_t now, refusal *why)
{
    open_game *open = find_open(self, id);
    if (!open)
        return load(self, id, now, why);
    return !session_catch_up(&open->game, now) || games_commit(self, open, now, NULL, why) ? open
                                                                                           : NULL;
}

void games_reload(open_games *self, const char *id, int64_t now)
{
    refusal why;
    open_game *open = find_open(self, id);
    self->rewrites++;
    if (open)
        forget(self, open);
    if (!store_load(self->store, id, NULL, &why) && why.kind == REFUSED_MISSING)
        announce(self, id, json_pack("{ss sb}", "id", id, "deleted", true));
    else if (open && (open = load(self, id, now, &why)))
        announce_game(self, &open->game, view_state(&open->game, now), now);
}

bool games_copy(open_games *self, const char *id, session *copy, int64_t now, refusal *why)
{
    const open_game *open = find_open(self, id);
    if (!store_load(self->store, id, copy, why))
        return false;
    for (lg_color color = LG_WHITE; open && color <= LG_BLACK; color++)
        copy->seats[color].left_ms = session_time_left(&open->game, color, now);
    copy->version++;
    return true;
}

void games_tick(open_games *self, int64_t now)
{
    refusal ignored;
    self->tick_at = INT64_MAX;
    for (int i = self->count - 1; i >= 0; i--) {
        open_game *open = self->open[i];
        if (open->retry_at <= now)
            open->retry_at = 0;
        if (session_catch_up(&open->game, now))
            games_commit(self, open, now, NULL, &ignored);
        else
            follow_up(self, open, now);
    }
}

int games_ms_to_tick(const open_games *self, int64_t now)
{
    int64_t wait = self->tick_at - now;
    return wait < LONGEST_SLEEP_MS ? (int)(wait > 0 ? wait + 1 : 0) : LONGEST_SLEEP_MS;
}

bool games_begin_search(open_games *self, const char *id, const lg_engine_options *base,
                        search *begun, int64_t now)
{
    open_game *open = find_open(self, id);
    if (!open)
        return false;
    const seat *actor = &open->game.seats[session_actor(&open->game)];
    open->searching = session_result(&open->game) == LG_ONGOING && (actor->level || actor->hints) &&
                      search_init(begun, &open->game, base, now);
    if (!open->searching && actor->level)
        retry_later(self, open, now);
    return open->searching;
}

static void take_result(open_games *self, open_game *open, const search *done, int64_t now)
{
    refusal ignored;
    open->searching = false;
    if (!search_is_current(done, &open->game))
        follow_up(self, open, now);
    else if (!session_check_flag(&open->game, now) &&
             (done->best.length == 0 || !search_apply(done, &open->game, now, &ignored)))
        retry_later(self, open, now);
    else if (open->game.held.due)
        games_touch(self, open, now);
    else
        games_commit(self, open, now, NULL, &ignored);
}

void games_finish_search(open_games *self, search *done, int64_t now)
{
    open_game *open = find_open(self, done->id);
    if (open)
        take_result(self, open, done, now);
    search_destroy(done);
}
