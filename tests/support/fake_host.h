/* A host for tests: a clock that is set by hand, a store in memory, and searches run on demand. */
#pragma once

#include "api/api.h"
#include "base/random.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FAKE_FIRST_DATE_MS INT64_C(1700000000000)

typedef struct fake_host {
    store store;                /* first, so that its operations can find the rest */
    json_t *rows, *rows_before; /* by number; and as they were at begin() */
    json_t *documents, *documents_before;
    int64_t last_number;
    bool disk_is_full;

    session_host hooks;
    int64_t now, date_ms;
    lg_random random;
    json_t *searches; /* the ids that wait for one */
    bool is_busy;
    json_t *events;
    bool told_unstored; /* whether any event ran ahead of the store */
    int locks;

    lg_tb_set tablebases;
    open_games games;
    api api;
} fake_host;

/* A row is kept as a JSON array of its members. */
static inline const char *fake_text(const json_t *kept, size_t index)
{
    return json_string_value(json_array_get(kept, index));
}

static inline int64_t fake_number(const json_t *kept, size_t index)
{
    return json_integer_value(json_array_get(kept, index));
}

static inline store_row fake_row(const json_t *kept)
{
    return (store_row){fake_text(kept, 0),
                       fake_number(kept, 1),
                       fake_number(kept, 2),
                       fake_number(kept, 3),
                       fake_number(kept, 4),
                       fake_text(kept, 5),
                       fake_text(kept, 6),
                       fake_text(kept, 7),
                       fake_number(kept, 8),
                       fake_text(kept, 9),
                       fake_text(kept, 10),
                       fake_text(kept, 11),
                       fake_text(kept, 12),
                       {fake_text(kept, 13), fake_text(kept, 14)},
                       {fake_text(kept, 15), fake_text(kept, 16)}};
}

static inline bool fake_seats(const store_row *row, const char *white, const char *black)
{
    return strcmp(row->keys[LG_WHITE], white) == 0 && strcmp(row->keys[LG_BLACK], black) == 0;
}

static inline bool fake_matches(const store_row *row, const store_query *query)
{
    const char *a = query->keys[0], *b = query->keys[1];
    switch (query->index) {
    case STORE_BY_ID: return strcmp(row->id, a) == 0;
    case STORE_BY_END: return row->ended && (!a || fake_seats(row, a, b) || fake_seats(row, b, a));
    case STORE_BY_PAIR:
        return fake_seats(row, a, b) && row->created >= query->least && row->created <= query->most;
    case STORE_BY_RECORD: return row->record && row->fingerprint == query->least;
    default: return row->number <= query->most;
    }
}

static inline int fake_latest_first(const void *a, const void *b)
{
    return ((const store_row *)a)->ended > ((const store_row *)b)->ended ? -1 : 1;
}

static inline bool fake_scan(store *opened, const store_query *query, store_visitor *visit,
                             void *context, refusal *why)
{
    const json_t *rows = ((fake_host *)opened)->rows;
    store_row *found = calloc(json_array_size(rows) + 1, sizeof *found);
    if (!found)
        return refuse_memory(why);
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(rows); i++) {
        found[count] = fake_row(json_array_get(rows, i));
        count += fake_matches(&found[count], query);
    }
    if (query->index == STORE_BY_END)
        qsort(found, count, sizeof *found, fake_latest_first);
    for (size_t i = 0; i < count && visit(context, &found[query->backwards ? count - 1 - i : i]);
         i++)
        continue;
    free(found);
    return true;
}

/* The number of rows if there is no such id. */
static inline size_t fake_place_of(const fake_host *self, const char *id)
{
    size_t place = 0;
    while (place < json_array_size(self->rows) &&
           strcmp(fake_text(json_array_get(self->rows, place), 0), id) != 0)
        place++;
    return place;
}

static inline bool fake_write(store *opened, const store_row *row, store_mode mode, refusal *why)
{
    fake_host *self = (fake_host *)opened;
    size_t place = fake_place_of(self, row->id);
    const json_t *old = json_array_get(self->rows, place);
    if (self->disk_is_full)
        return refuse(why, REFUSED_STORAGE, "disk-full", "the disk is full");
    if (mode == STORE_UPDATE && (!old || fake_row(old).version != row->version - 1))
        return refuse(why, REFUSED_NOT_NOW, "changed", "another program has changed this game");
    json_t *kept = json_pack("[s I I I I s s s? I s s s? s? s s s s]", row->id,
                             (json_int_t)(old ? fake_row(old).number : ++self->last_number),
                             (json_int_t)row->created, (json_int_t)row->ended,
                             (json_int_t)row->version, row->terms, row->progress, row->record,
                             (json_int_t)row->fingerprint, row->variant, row->result, row->odds,
                             row->giver, row->names[0], row->names[1], row->keys[0], row->keys[1]);
    json_array_remove(self->rows, place);
    return json_array_insert_new(self->rows, place, kept) == 0 || refuse_memory(why);
}

static inline bool fake_remove(store *opened, const char *id, refusal *why)
{
    (void)why;
    fake_host *self = (fake_host *)opened;
    json_array_remove(self->rows, fake_place_of(self, id));
    return true;
}

static inline bool fake_scan_documents(store *opened, const char *id, document_visitor *visit,
                                       void *context, refusal *why)
{
    (void)why;
    json_t *documents = ((fake_host *)opened)->documents;
    for (void *at = json_object_iter(documents); at; at = json_object_iter_next(documents, at)) {
        const char *key = json_object_iter_key(at);
        if ((!id || strcmp(id, key) == 0) &&
            !visit(context, key, json_string_value(json_object_iter_value(at))))
            break;
    }
    return true;
}

static inline bool fake_write_document(store *opened, const char *id, const char *body,
                                       refusal *why)
{
    fake_host *self = (fake_host *)opened;
    if (self->disk_is_full)
        return refuse(why, REFUSED_STORAGE, "disk-full", "the disk is full");
    json_object_del(self->documents, id);
    return !body || json_object_set_new(self->documents, id, json_string(body)) == 0 ||
           refuse_memory(why);
}

static inline bool fake_begin(store *opened, refusal *why)
{
    fake_host *self = (fake_host *)opened;
    self->documents_before = json_copy(self->documents);
    return (self->rows_before = json_copy(self->rows)) || refuse_memory(why);
}

static inline bool fake_end(store *opened, bool keep, refusal *why)
{
    (void)why;
    fake_host *self = (fake_host *)opened;
    json_decref(keep ? self->rows_before : self->rows);
    json_decref(keep ? self->documents_before : self->documents);
    if (!keep) {
        self->rows = self->rows_before;
        self->documents = self->documents_before;
    }
    return keep;
}

static inline int64_t fake_now(void *self) { return ((fake_host *)self)->now; }
static inline int64_t fake_date(void *self) { return ((fake_host *)self)->date_ms; }
static inline void fake_lock(void *self) { ((fake_host *)self)->locks++; }
static inline void fake_unlock(void *self) { ((fake_host *)self)->locks--; }

static inline bool fake_fill_random(void *self, void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        ((unsigned char *)bytes)[i] = (unsigned char)lg_random_next(&((fake_host *)self)->random);
    return true;
}

static inline bool fake_queue_search(void *context, const char *id)
{
    fake_host *self = context;
    return !self->is_busy && json_array_append_new(self->searches, json_string(id)) == 0;
}

static inline void fake_on_change(void *context, const char *id, const json_t *state)
{
    fake_host *self = context;
    const json_t *kept = json_array_get(self->rows, fake_place_of(self, id));
    const json_t *version = json_object_get(state, "version");
    self->told_unstored |=
        kept ? fake_row(kept).version != json_integer_value(version) : version != NULL;
    json_array_append_new(self->events, json_deep_copy(state));
}

static inline bool fake_may_begin_game(api_request *request)
{
    (void)request;
    return true;
}

static inline fake_host *fake_host_create(uint64_t seed)
{
    fake_host *self = malloc(sizeof *self);
    if (!self)
        abort();
    *self = (fake_host){
        .store = {fake_scan, fake_write, fake_remove, fake_begin, .end = fake_end,
                  .scan_documents = fake_scan_documents, .write_document = fake_write_document},
        .documents = json_object(),
        .rows = json_array(),
        .hooks = {self, fake_now, fake_date, fake_fill_random, fake_queue_search, fake_on_change,
                  fake_lock, fake_unlock},
        .now = 1,
        .date_ms = FAKE_FIRST_DATE_MS,
        .random = {seed},
        .searches = json_array(),
        .events = json_array(),
        .games = {.host = &self->hooks, .store = &self->store},
        .api = {&self->games, &self->store, &self->tablebases,
                .may_begin_game = fake_may_begin_game},
    };
    return self;
}

static inline void fake_host_destroy(fake_host *self)
{
    games_close(&self->games, self->now);
    api_close(&self->api);
    json_decref(json_pack("[oooo]", self->rows, self->documents, self->searches, self->events));
    free(self);
}

/* Lets time pass as a host does: it ticks when, and only when, that is due. */
static inline void fake_host_wait(fake_host *self, int64_t time_ms)
{
    int64_t end = self->now + time_ms;
    while (self->games.tick_at <= end) {
        self->now = self->games.tick_at > self->now ? self->games.tick_at : self->now;
        games_tick(&self->games, self->now);
    }
    self->now = end;
    self->date_ms += time_ms;
}

/* Answers a request whose `is_guest` and `fields` are set. The caller destroys it. */
static inline void fake_host_ask(fake_host *self, api_request *request, const char *method,
                                 const char *path, const char *body)
{
    request->api = &self->api;
    lg_buffer_add(&request->body, body, strlen(body));
    if (api_route(request, method, path))
        api_answer(request);
}
