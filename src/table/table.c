#include "table/table.h"

#include "arena/shelf.h"
#include "base/clock.h"
#include "base/threads.h"
#include "table/computer.h"
#include "table/fields.h"
#include "table/store.h"
#include "table/terms.h"
#include "table/views.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_OPEN_GAMES = 1024, /* in memory; the one that has rested longest makes way */
    MAX_WAITING_SEARCHES = 64,
    RETRY_MS = 3000,
    LONGEST_SLEEP_MS = 60000,
};

typedef struct entry {
    sitting game;
    int64_t used_at;
    int64_t retry_at; /* when a search that found no room or was not stored starts again, or 0 */
    bool searching;
} entry;

struct table {
    table_options options;
    pthread_mutex_t lock; /* of all that follows */
    pthread_cond_t wake;
    pthread_t timekeeper;
    bool has_timekeeper, closing;
    int64_t wakes_at;
    store *store;
    pool *searches;
    int count;
    entry *entries[MAX_OPEN_GAMES];
};

typedef struct search {
    table *table;
    char id[ID_SIZE];
} search;

static entry *find_open(table *self, const char *id)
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

static void wake_by(table *self, int64_t time)
{
    if (time < self->wakes_at) {
        self->wakes_at = time;
        pthread_cond_signal(&self->wake);
    }
}

static void retry_later(table *self, entry *open, int64_t now)
{
    open->retry_at = now + RETRY_MS;
    wake_by(self, open->retry_at);
}

static void run_search(void *argument, worker *hand);

static bool start_search(table *self, entry *open)
{
    if (open->searching)
        return true;
    search *job = malloc(sizeof *job);
    if (!job)
        return false;
    job->table = self;
    memcpy(job->id, open->game.id, ID_SIZE);
    open->searching = pool_submit(self->searches, run_search, job);
    if (!open->searching)
        free(job);
    return open->searching;
}

static bool computer_to_act(const sitting *game)
{
    return game->seats[sitting_actor(game)].level && sitting_result(game) == LG_ONGOING;
}

/* Sets off whatever happens next with no person's help. */
static void follow_up(table *self, entry *open, int64_t now)
{
    wake_by(self, sitting_flag_time(&open->game));
    if (!self->closing && !open->retry_at && computer_to_act(&open->game) &&
        !start_search(self, open))
        retry_later(self, open, now);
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
    retry_later(self, open, now);
    if (was_timed)
        announce(self, stored.id, state_view(&stored, now), NULL);
}

/* Stores a change, with the rematch that it began if any. After a failure `open` may be gone. */
static bool commit(table *self, entry *open, const sitting *rematch, int64_t now, json_t **state,
                   refusal *why)
{
    store *games = self->store;
    open->game.version++;
    bool stored = !rematch ? store_update(games, &open->game, why)
                           : store_end(games,
                                       store_begin(games, why) &&
                                           store_add(games, rematch, NULL, NULL, why) &&
                                           store_update(games, &open->game, why),
                                       why);
    if (!stored) {
        undo_change(self, open, now);
        return false;
    }
    announce(self, open->game.id, state_view(&open->game, now), state);
    open->game.declined = OFFER_NONE;
    open->used_at = now;
    follow_up(self, open, now);
    return true;
}

/* The game as it stands at `now`, a fallen flag included. */
static entry *find(table *self, const char *id, int64_t now, refusal *why)
{
    entry *open = find_open(self, id);
    if (open)
        return !sitting_check_flag(&open->game, now) || commit(self, open, NULL, now, NULL, why)
                   ? open
                   : NULL;
    sitting game;
    if (store_load(self->store, id, &game, why) && (open = admit(self, &game, now, why)))
        follow_up(self, open, now);
    return open;
}

/* The question is put when a worker is free, so that it sees the time that is really left. */
static bool put_question(table *self, const char *id, question *asked)
{
    pthread_mutex_lock(&self->lock);
    entry *open = find_open(self, id);
    lg_engine_options options = lg_engine_defaults();
    options.threads = 1;
    options.hash_mb = self->options.hash_mb;
    const sitting *game = open ? &open->game : NULL;
    bool wanted = game && !self->closing && sitting_result(game) == LG_ONGOING &&
                  (computer_to_act(game) || game->seats[sitting_actor(game)].hints) &&
                  question_init(asked, game, &options, lg_now_ms());
    if (open && !wanted)
        open->searching = false;
    pthread_mutex_unlock(&self->lock);
    return wanted;
}

static void take_answer(table *self, entry *open, const question *asked, const answer *found)
{
    refusal ignored;
    sitting *game = &open->game;
    int64_t now = lg_now_ms();
    if (!question_still_open(asked, game)) {
        follow_up(self, open, now);
    } else if (sitting_check_flag(game, now)) {
        commit(self, open, NULL, now, NULL, &ignored);
    } else if (found && !computer_to_act(game)) {
        game->hint = found->move;
        commit(self, open, NULL, now, NULL, &ignored);
    } else if (found && sitting_choose(game, found->move, now, &ignored)) {
        game->computer_centipawns = found->centipawns;
        commit(self, open, NULL, now, NULL, &ignored);
    } else {
        retry_later(self, open, now);
    }
}

static void run_search(void *argument, worker *hand)
{
    search *job = argument;
    table *self = job->table;
    question asked;
    if (put_question(self, job->id, &asked)) {
        answer found = {0};
        asked.options.tables = table_shelf_ready(self->options.shelf, asked.game.positions->rules);
        bool answered = computer_think(&asked, hand, &found);
        pthread_mutex_lock(&self->lock);
        entry *open = find_open(self, job->id);
        if (open) {
            open->searching = false;
            take_answer(self, open, &asked, answered ? &found : NULL);
        }
        pthread_mutex_unlock(&self->lock);
        question_destroy(&asked);
    }
    free(job);
}

static void attend(table *self, entry *open, int64_t now)
{
    refusal ignored;
    if (open->retry_at && open->retry_at <= now)
        open->retry_at = 0;
    if (open->retry_at)
        wake_by(self, open->retry_at);
    if (sitting_check_flag(&open->game, now))
        commit(self, open, NULL, now, NULL, &ignored);
    else
        follow_up(self, open, now);
}

/* Drops flags on time, when nobody is asking. */
static void *keep_time(void *argument)
{
    table *self = argument;
    pthread_mutex_lock(&self->lock);
    while (!self->closing) {
        int64_t now = lg_now_ms();
        if (now >= self->wakes_at) {
            self->wakes_at = now + LONGEST_SLEEP_MS;
            for (int i = self->count - 1; i >= 0; i--)
                attend(self, self->entries[i], now);
        }
        struct timespec until;
        clock_gettime(CLOCK_REALTIME, &until);
        int64_t nanoseconds = until.tv_nsec + (self->wakes_at - now) * 1000000;
        until.tv_sec += nanoseconds / 1000000000;
        until.tv_nsec = nanoseconds % 1000000000;
        pthread_cond_timedwait(&self->wake, &self->lock, &until);
    }
    pthread_mutex_unlock(&self->lock);
    return NULL;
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
        self->has_timekeeper = lg_thread_start(&self->timekeeper, keep_time, self);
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
    if (store_add(self->store, &game, NULL, NULL, why)) {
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
    if (!done->wants_hint)
        commit(self, open, done->has_rematch ? &done->rematch : NULL, done->now, &state, why);
    else if (open->game.hint != LG_NO_MOVE || start_search(self, open))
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

bool table_delete(table *self, const char *id, refusal *why)
{
    pthread_mutex_lock(&self->lock);
    bool deleted = store_delete(self->store, id, why);
    entry *open = find_open(self, id);
    if (deleted && open)
        forget(self, open);
    if (deleted)
        announce(self, id, json_pack("{ss sb}", "id", id, "deleted", true), NULL);
    pthread_mutex_unlock(&self->lock);
    return deleted;
}

bool table_import(table *self, const sitting *games, char *const records[], int count, int *added,
                  refusal *why)
{
    pthread_mutex_lock(&self->lock);
    int fresh = 0;
    bool ok = store_begin(self->store, why);
    for (int i = 0; ok && i < count; i++) {
        bool is_new = false;
        ok = store_add(self->store, &games[i], records[i], &is_new, why);
        fresh += is_new;
    }
    ok = store_end(self->store, ok, why);
    pthread_mutex_unlock(&self->lock);
    *added += ok ? fresh : 0;
    return ok;
}
