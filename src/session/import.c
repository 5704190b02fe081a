/*
 * A game that has its id is known by it. Any other is known by a twin in the store, and each stored
 * game is the twin of one at most, so that two identical games stay two.
 */
#include "session/import.h"

#include "base/array.h"
#include "session/club/transfer.h"
#include "session/copies.h"
#include "session/export_form.h"
#include "session/records.h"
#include "json/values.h"

#include <time.h>

enum { IMPORT_BATCH = 50, MAX_ERRORS_SHOWN = 20, SQLITE_HEADER_SIZE = 100 };

typedef struct import_counts {
    int added, updated, known;
} import_counts;

typedef struct importer {
    open_games *into;
    store *reader;
    const lg_cancel *cancel;
    refusal *why;
    bool stopped; /* by a failure, which `why` describes */
    bool counts_imported;
    club_import club;

    incoming batch[IMPORT_BATCH];
    int count;
    json_t *claimed; /* the ids that games of this file have taken, as keys */
    json_t *copies;  /* by fingerprint, the ids of the imported games that are still unclaimed */
    LG_ARRAY(incoming) doubtful;

    import_counts counts;
    int failed;
    json_t *errors, *warnings;
} importer;

static bool goes_on(const importer *self) { return !self->stopped && !lg_cancelled(self->cancel); }

static void report(importer *self, const lg_error *error)
{
    if (self->failed++ < MAX_ERRORS_SHOWN)
        json_array_append_new(self->errors, text_to_json(error->message));
}

/* Takes the documents over. They come before the games, whose players they may rename. */
static void take_club(importer *self, json_t *documents)
{
    refusal why;
    if (!documents)
        self->stopped = true;
    else if (!club_import_documents(&self->club, self->into, self->reader, documents, &why))
        report(self, &why.error);
    json_decref(documents);
}

static bool mends_record(const incoming *each, const session *here)
{
    refusal ignored;
    lg_pgn *pgn = NULL;
    bool is_damaged = each->game.record && here->record &&
                      record_fingerprint(here->record) != each->fingerprint &&
                      !(pgn = record_from_text(here->record, &ignored));
    lg_pgn_destroy(pgn);
    return is_damaged;
}

/* A game whose id is here is stored only if it has gone further, or if the one here is damaged. */
static bool store_one(open_games *into, incoming *each, import_counts *counts, refusal *why)
{
    session here;
    bool is_whole = store_load(into->store, each->game.id, &here, why);
    bool is_new = !is_whole && why->kind == REFUSED_MISSING;
    each->is_stored = !is_whole || goes_further(&each->game, &here) || mends_record(each, &here);
    if (!each->is_stored && each->game.counted && here.record && !here.counted) {
        session_destroy(&each->game);
        each->game = here;
        each->game.counted = each->is_stored = true;
        each->game.version++;
    } else if (is_whole) {
        session_destroy(&here);
    }
    if (!each->is_stored) {
        counts->known++;
        return true;
    }
    *(is_new && !each->replaces[0] ? &counts->added : &counts->updated) += 1;
    return (!each->replaces[0] || into->store->remove(into->store, each->replaces, why)) &&
           store_save(into->store, &each->game, STORE_PUT, into->host, why);
}

static bool write_batch(importer *self, int64_t now)
{
    store *writer = self->into->store;
    import_counts after = self->counts;
    bool ok = writer->begin(writer, self->why);
    for (int i = 0; ok && i < self->count; i++)
        ok = store_one(self->into, &self->batch[i], &after, self->why);
    if (!writer->end(writer, ok, self->why))
        return false;
    self->counts = after;
    for (const incoming *each = self->batch; each < self->batch + self->count; each++) {
        if (each->is_stored && each->replaces[0])
            games_reload(self->into, each->replaces, now);
        if (each->is_stored)
            games_reload(self->into, each->game.id, now);
    }
    return true;
}

static void store_batch(importer *self)
{
    const session_host *host = self->into->host;
    host->lock(host->context);
    self->stopped = self->stopped || !write_batch(self, host->now_ms(host->context));
    host->unlock(host->context);
    while (self->count > 0)
        session_destroy(&self->batch[--self->count].game);
}

/* Takes the game over. */
static void submit(importer *self, incoming *each)
{
    json_object_set(self->claimed, each->game.id, json_true());
    self->batch[self->count++] = *each;
    each->game = (session){0};
    if (self->count == IMPORT_BATCH)
        store_batch(self);
}

static void submit_as(importer *self, incoming *each, const char twin[ID_SIZE])
{
    memcpy(each->game.id, twin, ID_SIZE);
    submit(self, each);
}

static bool is_taken(importer *self, const char *id)
{
    refusal ignored;
    return json_object_get(self->claimed, id) || store_load(self->reader, id, NULL, &ignored);
}

static bool collect_id(void *ids, const store_row *row)
{
    json_array_append_new(ids, json_string(row->id));
    return true;
}

/* Claims an imported game that has the same record, and gives its id. */
static bool claim_copy(importer *self, const incoming *each, char id[ID_SIZE])
{
    char key[ID_SIZE];
    session_id_from(key, (uint64_t)each->fingerprint);
    json_t *ids = json_object_get(self->copies, key);
    if (!ids) {
        store_query same = {STORE_BY_RECORD, .least = each->fingerprint};
        ids = json_array();
        self->stopped |= !self->reader->scan(self->reader, &same, collect_id, ids, self->why);
        self->stopped |= json_object_set_new(self->copies, key, ids) != 0;
    }
    if (self->stopped || json_array_size(ids) == 0)
        return false;
    size_t last = json_array_size(ids) - 1;
    snprintf(id, ID_SIZE, "%s", json_string_value(json_array_get(ids, last)));
    json_array_remove(ids, last);
    return true;
}

/* Its id follows from its record where that is free, so that links to it outlive an export. */
static void take_imported(importer *self, incoming *each)
{
    char id[ID_SIZE];
    if (claim_copy(self, each, id)) {
        submit_as(self, each, id);
    } else if (each->has_own_id && !json_object_get(self->claimed, each->game.id)) {
        submit(self, each);
    } else {
        uint64_t number = (uint64_t)each->fingerprint, step = json_object_size(self->claimed) + 1;
        for (session_id_from(id, number); is_taken(self, id); session_id_from(id, number))
            number += step;
        submit_as(self, each, id);
    }
}

/* That hour, from 0 to 24, of the local day on which a game began. */
static int64_t hour_of_its_day(const session *game, int hour)
{
    time_t created = (time_t)game->created;
    struct tm day;
    localtime_r(&created, &day);
    day.tm_hour = hour;
    day.tm_min = day.tm_sec = 0;
    day.tm_isdst = -1;
    return mktime(&day);
}

typedef enum likeness { UNLIKE, EARLIER_OR_LATER, SAME } likeness;

/* Only a game that came from a record itself may be the earlier: any other may be in play. */
static likeness compare(const session *game, const session *stored)
{
    bool came_from_record = stored->created == hour_of_its_day(stored, UNKNOWN_HOUR);
    bool precedes = leads_to(game, stored), follows = leads_to(stored, game);
    if (precedes && follows)
        return SAME;
    return precedes || (follows && came_from_record) ? EARLIER_OR_LATER : UNLIKE;
}

typedef struct twin_search {
    const session *sought;
    const json_t *skipped;
    char *twin;
    likeness best;
} twin_search;

static bool compare_row(void *context, const store_row *row)
{
    twin_search *self = context;
    session stored;
    refusal ignored;
    if (row->record || json_object_get(self->skipped, row->id) ||
        !store_read_row(row, &stored, &ignored))
        return true;
    likeness found = compare(self->sought, &stored);
    if (found > self->best) {
        self->best = found;
        memcpy(self->twin, stored.id, ID_SIZE);
    }
    session_destroy(&stored);
    return self->best != SAME;
}

/* A game that has an id can only have come in before by a record that had none. */
static likeness find_twin(importer *self, const incoming *each, const json_t *skipped,
                          char twin[ID_SIZE])
{
    const session *sought = &each->game;
    int64_t noon = hour_of_its_day(sought, UNKNOWN_HOUR);
    store_query day = {STORE_BY_PAIR, .least = each->has_own_id ? noon : hour_of_its_day(sought, 0),
                       .most = each->has_own_id ? noon : hour_of_its_day(sought, 24) - 1};
    twin_search found = {sought, skipped, twin, UNLIKE};
    self->stopped |= !store_scan_pair(self->reader, day, sought->seats[LG_WHITE].name,
                                      sought->seats[LG_BLACK].name, compare_row, &found, self->why);
    return found.best;
}

/*
 * Version 1 of the store kept the web app's own records as imported games. Such a copy makes way
 * for the game, unless it is a second copy of one that is here.
 */
static void submit_as_new(importer *self, incoming *each)
{
    char twin[ID_SIZE];
    if (claim_copy(self, each, each->replaces) && !each->has_own_id &&
        find_twin(self, each, NULL, twin) == SAME)
        self->counts.known++;
    else
        submit(self, each);
}

static void put_off(importer *self, incoming *each)
{
    if (LG_ARRAY_PUSH(&self->doubtful, *each, NULL))
        each->game = (session){0};
    else
        self->stopped = !refuse_memory(self->why);
}

/* A doubtful twin waits for the end of the file, where a later game may have a better claim. */
static void take_played(importer *self, incoming *each)
{
    char twin[ID_SIZE];
    if (each->has_own_id && is_taken(self, each->game.id)) {
        submit(self, each);
        return;
    }
    likeness found = find_twin(self, each, self->claimed, twin);
    if (found == UNLIKE)
        submit_as_new(self, each);
    else if (found == SAME && !each->has_own_id)
        submit_as(self, each, twin);
    else
        put_off(self, each);
}

static void take(importer *self, incoming *each)
{
    for (seat *place = each->game.seats; place < each->game.seats + 2; place++)
        club_import_name(&self->club, place->name, each->game.created);
    each->game.counted |= self->counts_imported && each->game.record;
    if (each->game.record)
        take_imported(self, each);
    else
        take_played(self, each);
    session_destroy(&each->game);
}

static void settle_doubts(importer *self)
{
    char twin[ID_SIZE];
    incoming *games = self->doubtful.items;
    for (size_t i = 0; i < self->doubtful.count && goes_on(self); i++)
        if (find_twin(self, &games[i], self->claimed, twin) == SAME)
            submit_as(self, &games[i], twin);
    for (size_t i = 0; i < self->doubtful.count; i++) {
        bool is_open = goes_on(self) && games[i].game.id[0];
        if (is_open && find_twin(self, &games[i], self->claimed, twin) != UNLIKE)
            submit_as(self, &games[i], twin);
        else if (is_open)
            submit_as_new(self, &games[i]);
        session_destroy(&games[i].game);
    }
    free(games);
}

static void read_record(importer *self, lg_pgn_reader *reader)
{
    refusal why;
    incoming each;
    lg_pgn *pgn = lg_pgn_read(reader, &why.error);
    if (pgn && export_read(&each, pgn, self->into->host, &why)) {
        const char *warning = lg_pgn_reader_warning(reader);
        if (warning && json_array_size(self->warnings) < MAX_ERRORS_SHOWN)
            json_array_append_new(self->warnings, text_to_json(warning));
        take(self, &each);
    } else {
        if (pgn)
            lg_error_prefix(&why.error, "PGN, line %ld", pgn->line);
        report(self, &why.error);
    }
    lg_pgn_destroy(pgn);
}

static bool read_pgn(importer *self, const char *text, size_t size)
{
    lg_pgn_reader *reader = lg_pgn_reader_from_memory(text, size, "PGN", NULL, &self->why->error);
    if (!reader)
        return refuse_input(self->why);
    take_club(self, club_documents_in_text(text, size, self->why));
    while (goes_on(self) && lg_pgn_reader_has_more(reader))
        read_record(self, reader);
    lg_pgn_reader_destroy(reader);
    return true;
}

static bool read_row(void *context, const store_row *row)
{
    importer *self = context;
    refusal why;
    incoming each = {.has_own_id = true};
    if (store_read_row(row, &each.game, &why)) {
        each.fingerprint = each.game.record ? record_fingerprint(each.game.record) : 0;
        take(self, &each);
    } else {
        lg_error_set(&why.error, LG_ERROR_SYNTAX, "the backup's game %s is damaged", row->id);
        report(self, &why.error);
    }
    return goes_on(self);
}

static bool is_backup(const char *bytes, size_t size)
{
    static const char magic[] = "SQLite format 3";
    return size >= SQLITE_HEADER_SIZE && memcmp(bytes, magic, sizeof magic) == 0;
}

static bool read_backup(importer *self, const char *bytes, size_t size)
{
    if (!self->reader->open_backup)
        return refuse(self->why, REFUSED_INPUT, "no-backups", "only a server can read a backup");
    store *backup = self->reader->open_backup(bytes, size, self->why);
    if (!backup)
        return false;
    refusal why;
    json_t *documents = documents_read_all(backup, &why);
    if (!documents) {
        lg_error_prefix(&why.error, "the backup's club");
        report(self, &why.error);
    }
    take_club(self, documents ? documents : json_object());
    if (!backup->scan(backup, &(store_query){STORE_BY_NUMBER, .most = INT64_MAX}, read_row, self,
                      &why)) {
        lg_error_prefix(&why.error, "the rest of the backup");
        report(self, &why.error);
    }
    backup->close(backup);
    return true;
}

json_t *import_file(open_games *into, store *reader, const char *bytes, size_t size, bool counts,
                    const lg_cancel *cancel, refusal *why)
{
    importer self = {
        .into = into, .reader = reader, .cancel = cancel, .why = why, .counts_imported = counts};
    self.claimed = json_object();
    self.copies = json_object();
    self.errors = json_array();
    self.warnings = json_array();
    bool opened =
        is_backup(bytes, size) ? read_backup(&self, bytes, size) : read_pgn(&self, bytes, size);
    settle_doubts(&self);
    store_batch(&self);
    json_decref(self.claimed);
    json_decref(self.copies);
    club_import_destroy(&self.club);
    if (opened && !self.stopped)
        return json_pack("{si si si si so so so*}", "imported", self.counts.added, "updated",
                         self.counts.updated, "known", self.counts.known, "failed", self.failed,
                         "errors", self.errors, "warnings", self.warnings, "club",
                         self.club.changed ? json_true() : NULL);
    json_decref(self.errors);
    json_decref(self.warnings);
    if (opened)
        lg_error_prefix(&why->error, "after %d games", self.counts.added);
    return NULL;
}
