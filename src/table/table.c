#include "table/table.h"

#include "base/clock.h"
#include "base/threads.h"
#include "table/fields.h"
#include "table/inside.h"
#include "table/records.h"
#include "table/terms.h"
#include "table/views.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_WAITING_SEARCHES = 64 };

entry *table_find_open(table *self, const char *id)
{
    for (int i = 0; i < self->count; i++)
        if (strcmp(self->entries[i]->game.id, id) == 0)
            return self->entries[i];
    return NULL;
}

static void forget(table *self, entry *open)
{
    int place = 0;
    while (self->entries[place] != open)
        place++;
    self->entries[place] = self->entries[--self->count];
    sitting_destroy(&open->game);
    free(open);
}

static void announce(table *self, const char *id, json_t *state, json_t **copy)
{
    self->options.on_change(self->options.context, id, state);
    if (copy)
        *copy = state;
    else
        json_decref(state);
}

/* If this write fails, the player to move gets the time of this turn back. */
static void put_away(table *self, entry *open, int64_t now)
{
    refusal ignored;
    if (open->game.running_since) {
        sitting_stop_clock(&open->game, now);
        open->game.version++;
        store_update(self->store, &open->game, &ignored);
    }
    forget(self, open);
}

/* Takes over the sitting. */
static entry *admit(table *self, sitting *game, int64_t now, refusal *why)
{
    entry *open = calloc(1, sizeof *open);
    if (!open) {
        sitting_destroy(game);
        refuse_memory(why);
        return NULL;
    }
    if (self->count == MAX_OPEN_GAMES) {
        entry *oldest = self->entries[0];
        for (int i = 1; i < self->count; i++)
            if (self->entries[i]->used_at < oldest->used_at)
                oldest = self->entries[i];
        put_away(self, oldest, now);
    }
    *open = (entry){.game = *game, .used_at = now};
    return self->entries[self->count++] = open;
}

/* Goes back to what the store holds. The clock then stands, so a full disk costs nobody time. */
static void undo_change(table *self, entry *open, int64_t now)
{
    sitting stored;
    refusal ignored;
    if (!store_load(self->store, open->game.id, &stored, &ignored)) {
        forget(self, open);
        return;
    }
    bool was_timed = open->game.running_since || open->game.ending == ENDING_TIME;
    sitting_destroy(&open->game);
    open->game = stored;
    upkeep_retry_later(self, open, now);
    if (was_timed)
        announce(self, stored.id, state_view(&stored, now), NULL);
}

bool table_commit(table *self, entry *open, const sitting *rematch, int64_t now, json_t **state,
                  refusal *why)
{
    store *games = self->store;
    open->game.version++;
    bool stored = !rematch ? store_update(games, &open->game, why)
                           : store_end(games,
                                       store_begin(games, why) && store_add(games, rematch, why) &&
                                           store_update(games, &open->game, why),
                                       why);
    if (!stored) {
        undo_change(self, open, now);
        return false;
    }
    announce(self, open->game.id, state_view(&open->game, now), state);
    open->game.declined = OFFER_NONE;
    open->used_at = now;
    upkeep_follow_up(self, open, now);
    return true;
}

/* The game as it stands at `now`, a fallen flag included. */
static entry *find(table *self, const char *id, int64_t now, refusal *why)
{
    entry *open = table_find_open(self, id);
    if (open)
        return !sitting_catch_up(&open->game, now) || table_commit(self, open, NULL, now, NULL, why)
                   ? open
                   : NULL;
    sitting game;
    if (store_load(self->store, id, &game, why) && (open = admit(self, &game, now, why)))
        upkeep_follow_up(self, open, now);
    return open;
}

table *table_open(const table_options *options, lg_error *error)
{
    table *self = calloc(1, sizeof *self);
    if (!self) {
        lg_error_set(error, LG_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    self->options = *options;
    pthread_mutex_init(&self->lock, NULL);
    pthread_cond_init(&self->wake, NULL);
    if ((self->store = store_open(options->path, error)) &&
        (self->searches = pool_create(options->searchers, MAX_WAITING_SEARCHES, error))) {
        self->has_timekeeper = lg_thread_start(&self->timekeeper, upkeep_keep_time, self);
        if (self->has_timekeeper)
            return self;
        lg_error_set(error, LG_ERROR_MEMORY, "the system refused a thread");
    }
    table_close(self);
    return NULL;
}

void table_close(table *self)
{
    if (!self)
        return;
    pthread_mutex_lock(&self->lock);
    self->closing = true;
    for (int64_t now = lg_now_ms(); self->count > 0;)
        put_away(self, self->entries[0], now);
    pthread_cond_signal(&self->wake);
    pthread_mutex_unlock(&self->lock);
    if (self->has_timekeeper)
        pthread_join(self->timekeeper, NULL);
    pool_destroy(self->searches);
    store_close(self->store);
    pthread_cond_destroy(&self->wake);
    pthread_mutex_destroy(&self->lock);
    free(self);
}

json_t *secrets_to_json(const sitting *game)
{
    const char *white = game->seats[LG_WHITE].secret, *black = game->seats[LG_BLACK].secret;
    return json_pack("{ss* ss*}", "white", *white ? white : NULL, "black", *black ? black : NULL);
}

json_t *table_create(table *self, const json_t *request, origin source, refusal *why)
{
    sitting game;
    if (!sitting_from_request(request, source, &game, why))
        return NULL;
    json_t *state = NULL;
    pthread_mutex_lock(&self->lock);
    int64_t now = lg_now_ms();
    if (store_add(self->store, &game, why)) {
        state = state_view(&game, now);
        json_object_set_new(state, "seats", secrets_to_json(&game));
        find(self, game.id, now, why); /* so that the computer begins */
    }
    pthread_mutex_unlock(&self->lock);
    sitting_destroy(&game);
    return state;
}

static json_t *carry_out(table *self, entry *open, const deed *done, refusal *why)
{
    json_t *state = NULL;
    if (done->changed_nothing) {
        open->used_at = done->now;
        upkeep_follow_up(self, open, done->now);
        return state_view(&open->game, done->now);
    }
    if (!done->wants_hint)
        table_commit(self, open, done->has_rematch ? &done->rematch : NULL, done->now, &state, why);
    else if (open->game.hint != LG_NO_MOVE || upkeep_start_search(self, open))
        state = state_view(&open->game, done->now);
    else
        refuse(why, REFUSED_BUSY, "busy", "the computer is busy; try again in a moment");
    return state;
}

json_t *table_act(table *self, const char *id, action *act, const json_t *request, refusal *why)
{
    json_t *state = NULL;
    const char *secret = "";
    pthread_mutex_lock(&self->lock);
    deed doing = {.request = request, .now = lg_now_ms()};
    entry *open = find(self, id, doing.now, why);
    if (open && field_text(request, "seat", &secret, why) &&
        sitting_seat_of(&open->game, secret, &doing.by, why)) {
        doing.game = &open->game;
        if (act(&doing, why))
            state = carry_out(self, open, &doing, why);
    }
    pthread_mutex_unlock(&self->lock);
    sitting_destroy(&doing.rematch);
    return state;
}

bool table_visit(table *self, const char *id, table_visitor *visit, void *context, refusal *why)
{
    pthread_mutex_lock(&self->lock);
    int64_t now = lg_now_ms();
    entry *open = find(self, id, now, why);
    bool ok = open && visit(context, &open->game, now, why);
    pthread_mutex_unlock(&self->lock);
    return ok;
}

static void announce_deleted(table *self, const char *id)
{
    entry *open = table_find_open(self, id);
    if (open)
        forget(self, open);
    announce(self, id, json_pack("{ss sb}", "id", id, "deleted", true), NULL);
}

bool table_delete(table *self, const char *id, refusal *why)
{
    pthread_mutex_lock(&self->lock);
    bool deleted = store_delete(self->store, id, why);
    if (deleted)
        announce_deleted(self, id);
    pthread_mutex_unlock(&self->lock);
    return deleted;
}

/* The seats stay with those who hold them. */
static bool goes_further(sitting *game, const sitting *here)
{
    if (game->version <= here->version || !game_leads_to(here, game) || game_leads_to(game, here))
        return false;
    for (int side = 0; side < 2; side++)
        memcpy(game->seats[side].secret, here->seats[side].secret, SECRET_SIZE);
    return true;
}

static bool mends_record(table *self, const incoming *each)
{
    refusal ignored;
    lg_pgn *pgn = NULL;
    char *text = each->kept.record ? store_record(self->store, each->kept.game.id) : NULL;
    bool is_damaged = text && record_fingerprint(text) != each->fingerprint &&
                      !(pgn = record_from_text(text, &ignored));
    lg_pgn_destroy(pgn);
    free(text);
    return is_damaged;
}

static bool import_one(table *self, incoming *each, import_counts *counts, refusal *why)
{
    sitting *game = &each->kept.game, here;
    refusal ignored;
    bool is_new = !store_has(self->store, game->id);
    each->is_stored = true;
    if (!is_new && store_load(self->store, game->id, &here, &ignored)) {
        each->is_stored = goes_further(game, &here) || mends_record(self, each);
        sitting_destroy(&here);
    }
    if (!each->is_stored) {
        counts->known++;
        return true;
    }
    bool replaces = each->replaces[0] && store_delete(self->store, each->replaces, &ignored);
    *(is_new && !replaces ? &counts->added : &counts->updated) += 1;
    return store_put(self->store, &each->kept, why);
}

/* Whoever has the game open sees what it has become. */
static void announce_import(table *self, const incoming *each)
{
    const sitting *game = &each->kept.game;
    if (each->replaces[0])
        announce_deleted(self, each->replaces);
    entry *open = table_find_open(self, game->id);
    if (!open)
        return;
    refusal ignored;
    int64_t now = lg_now_ms();
    forget(self, open);
    if ((open = find(self, game->id, now, &ignored)))
        announce(self, game->id, state_view(&open->game, now), NULL);
}

bool table_import(table *self, incoming games[], int count, import_counts *counts, refusal *why)
{
    pthread_mutex_lock(&self->lock);
    import_counts after = *counts;
    bool ok = store_begin(self->store, why);
    for (int i = 0; ok && i < count; i++)
        ok = import_one(self, &games[i], &after, why);
    if ((ok = store_end(self->store, ok, why)))
        *counts = after;
    for (int i = 0; ok && i < count; i++)
        if (games[i].is_stored)
            announce_import(self, &games[i]);
    pthread_mutex_unlock(&self->lock);
    return ok;
}
