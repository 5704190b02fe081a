/*
 * A game that has its id is known by it. Any other is known by a twin in the store, and each stored
 * game is the twin of one at most, so that two identical games stay two.
 */
#include "table/import.h"

#include "table/records.h"
#include "json/values.h"

#include <stdlib.h>
#include <string.h>

enum { IMPORT_BATCH = 50, MAX_ERRORS_SHOWN = 20 };

typedef struct waiting {
    incoming game;
    struct waiting *next;
} waiting;

typedef struct import {
    table *into;
    store *games;
    const lg_cancel *cancel;
    refusal *why;
    bool stopped; /* by a failure, which `why` describes */

    incoming batch[IMPORT_BATCH];
    int count;
    json_t *claimed; /* the ids that games of this file have taken, as keys */
    json_t *copies;  /* by fingerprint, the ids of the imported games that are still unclaimed */
    waiting *doubtful, **last_doubtful;

    import_counts counts;
    int failed;
    json_t *errors, *warnings;
} import;

static bool goes_on(const import *self) { return !self->stopped && !lg_cancelled(self->cancel); }

static void report(import *self, const lg_error *error)
{
    if (self->failed++ < MAX_ERRORS_SHOWN)
        json_array_append_new(self->errors, text_to_json(error->message));
}

static void store_batch(import *self)
{
    self->stopped = self->stopped ||
                    !table_import(self->into, self->batch, self->count, &self->counts, self->why);
    while (self->count > 0)
        stored_game_destroy(&self->batch[--self->count].kept);
}

/* Takes the game over. */
static void submit(import *self, incoming *game)
{
    json_object_set(self->claimed, game->kept.game.id, json_true());
    self->batch[self->count++] = *game;
    game->kept = (stored_game){0};
    if (self->count == IMPORT_BATCH)
        store_batch(self);
}

static void submit_as(import *self, incoming *game, const char twin[ID_SIZE])
{
    memcpy(game->kept.game.id, twin, ID_SIZE);
    submit(self, game);
}

static bool is_taken(import *self, const char *id)
{
    return json_object_get(self->claimed, id) || store_has(self->games, id);
}

/* Claims an imported game that has the same record, and gives its id. */
static bool claim_copy(import *self, const incoming *game, char id[ID_SIZE])
{
    char key[ID_SIZE];
    id_from_number(key, (uint64_t)game->fingerprint);
    json_t *ids = json_object_get(self->copies, key);
    if (!ids) {
        ids = store_find_imported(self->games, game->fingerprint, self->why);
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
static void take_imported(import *self, incoming *game)
{
    char id[ID_SIZE];
    if (claim_copy(self, game, id)) {
        submit_as(self, game, id);
    } else if (game->has_own_id && !json_object_get(self->claimed, game->kept.game.id)) {
        submit(self, game);
    } else {
        uint64_t number = (uint64_t)game->fingerprint, step = json_object_size(self->claimed) + 1;
        for (id_from_number(id, number); is_taken(self, id); id_from_number(id, number))
            number += step;
        submit_as(self, game, id);
    }
}

typedef enum likeness { UNLIKE, EARLIER_OR_LATER, SAME } likeness;

/* Only a game that came from a record itself may be the earlier: any other may be in play. */
static likeness compare(const sitting *game, const sitting *stored)
{
    bool came_from_record = stored->created == hour_of_its_day(stored, UNKNOWN_HOUR);
    bool precedes = game_leads_to(game, stored), follows = game_leads_to(stored, game);
    if (precedes && follows)
        return SAME;
    return precedes || (follows && came_from_record) ? EARLIER_OR_LATER : UNLIKE;
}

/* A game that has an id can only have come in before by a record that had none. */
static likeness find_twin(import *self, const incoming *game, const json_t *skipped,
                          char twin[ID_SIZE])
{
    const sitting *sought = &game->kept.game;
    int64_t noon = hour_of_its_day(sought, UNKNOWN_HOUR);
    int64_t since = game->has_own_id ? noon : hour_of_its_day(sought, 0);
    int64_t until = game->has_own_id ? noon : hour_of_its_day(sought, 24) - 1;
    json_t *ids = store_find_played(self->games, sought->seats, since, until, self->why);
    self->stopped |= !ids;
    likeness best = UNLIKE;
    for (size_t i = 0; i < json_array_size(ids) && best != SAME; i++) {
        const char *id = json_string_value(json_array_get(ids, i));
        sitting stored;
        refusal ignored;
        if (json_object_get(skipped, id) || !store_load(self->games, id, &stored, &ignored))
            continue;
        likeness found = compare(sought, &stored);
        if (found > best) {
            best = found;
            memcpy(twin, stored.id, ID_SIZE);
        }
        sitting_destroy(&stored);
    }
    json_decref(ids);
    return best;
}

/*
 * Version 1 of the store kept the table's own records as imported games. Such a copy makes way for
 * the game, unless it is a second copy of one that is here.
 */
static void submit_as_new(import *self, incoming *game)
{
    char twin[ID_SIZE];
    if (claim_copy(self, game, game->replaces) && !game->has_own_id &&
        find_twin(self, game, NULL, twin) == SAME)
        self->counts.known++;
    else
        submit(self, game);
}

static void put_off(import *self, incoming *game)
{
    waiting *last = malloc(sizeof *last);
    if (!last) {
        self->stopped = !refuse_memory(self->why);
        return;
    }
    *last = (waiting){.game = *game};
    game->kept = (stored_game){0};
    *self->last_doubtful = last;
    self->last_doubtful = &last->next;
}

/* A doubtful twin waits for the end of the file, where a later game may have a better claim. */
static void take_played(import *self, incoming *game)
{
    char twin[ID_SIZE];
    if (game->has_own_id && is_taken(self, game->kept.game.id)) {
        submit(self, game);
        return;
    }
    likeness found = find_twin(self, game, self->claimed, twin);
    if (found == UNLIKE)
        submit_as_new(self, game);
    else if (found == SAME && !game->has_own_id)
        submit_as(self, game, twin);
    else
        put_off(self, game);
}

static void take(import *self, incoming *game)
{
    if (game->kept.record)
        take_imported(self, game);
    else
        take_played(self, game);
    stored_game_destroy(&game->kept);
}

static void settle_doubts(import *self)
{
    char twin[ID_SIZE];
    for (waiting *each = self->doubtful; each && goes_on(self); each = each->next)
        if (find_twin(self, &each->game, self->claimed, twin) == SAME)
            submit_as(self, &each->game, twin);
    while (self->doubtful) {
        waiting *each = self->doubtful;
        bool is_open = goes_on(self) && each->game.kept.game.id[0];
        if (is_open && find_twin(self, &each->game, self->claimed, twin) != UNLIKE)
            submit_as(self, &each->game, twin);
        else if (is_open)
            submit_as_new(self, &each->game);
        self->doubtful = each->next;
        stored_game_destroy(&each->game.kept);
        free(each);
    }
}

static void read_record(import *self, lg_pgn_reader *reader)
{
    refusal why;
    incoming game;
    lg_pgn *pgn = lg_pgn_read(reader, &why.error);
    if (pgn && incoming_from_record(&game, pgn, &why)) {
        const char *warning = lg_pgn_reader_warning(reader);
        if (warning && json_array_size(self->warnings) < MAX_ERRORS_SHOWN)
            json_array_append_new(self->warnings, text_to_json(warning));
        take(self, &game);
    } else {
        if (pgn)
            lg_error_prefix(&why.error, "PGN, line %ld", pgn->line);
        report(self, &why.error);
    }
    lg_pgn_destroy(pgn);
}

static bool read_pgn(import *self, const char *text, size_t size)
{
    lg_pgn_reader *reader = lg_pgn_reader_from_memory(text, size, "PGN", NULL, &self->why->error);
    if (!reader)
        return refuse_input(self->why);
    while (goes_on(self) && lg_pgn_reader_has_more(reader))
        read_record(self, reader);
    lg_pgn_reader_destroy(reader);
    return true;
}

static bool read_row(void *context, const stored_row *row)
{
    import *self = context;
    if (row->kept) {
        const char *record = row->kept->record;
        incoming game = {*row->kept, .has_own_id = true,
                         .fingerprint = record ? record_fingerprint(record) : 0};
        *row->kept = (stored_game){0};
        take(self, &game);
    } else {
        lg_error error;
        lg_error_set(&error, LG_ERROR_SYNTAX, "the backup's game %s is damaged", row->id);
        report(self, &error);
    }
    return goes_on(self);
}

static bool read_backup(import *self, const char *bytes, size_t size)
{
    store *backup = store_open_backup(bytes, size, self->why);
    refusal why;
    if (backup && !store_each_game(backup, &(game_filter){0}, false, read_row, self, &why)) {
        lg_error_prefix(&why.error, "the rest of the backup");
        report(self, &why.error);
    }
    store_close(backup);
    return backup != NULL;
}

json_t *import_file(table *into, store *games, const char *bytes, size_t size,
                    const lg_cancel *cancel, refusal *why)
{
import self = {.into = into, .games = games, .cancel = cancel, .why = why, .claimed = json_object(), .copies = json_object(), .errors = json_array(), .warnings = json_array() };
    self.last_doubtful = &self.doubtful;
    bool opened = store_is_backup(bytes, size) ? read_backup(&self, bytes, size)
                                               : read_pgn(&self, bytes, size);
    settle_doubts(&self);
    store_batch(&self);
    json_decref(self.claimed);
    json_decref(self.copies);
    if (opened && !self.stopped)
        return json_pack("{si si si si so so}", "imported", self.counts.added, "updated",
                         self.counts.updated, "known", self.counts.known, "failed", self.failed,
                         "errors", self.errors, "warnings", self.warnings);
    json_decref(self.errors);
    json_decref(self.warnings);
    if (opened)
        lg_error_prefix(&why->error, "after %d games", self.counts.added);
    return NULL;
}
