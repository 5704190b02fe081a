#include "session/club/transfer.h"

#include "notation/text_source.h"
#include "session/club/phones.h"
#include "session/club/rename.h"
#include "session/club/tournament.h"
#include "json/values.h"

static const char line_start[] = "% LargesseClub ";

bool club_export(store *from, lg_buffer *text, refusal *why)
{
    json_t *documents = documents_read_all(from, why), *ids = json_array();
    bool ok = documents != NULL;
    for (void *at = json_object_iter(documents); at; at = json_object_iter_next(documents, at)) {
        const char *id = json_object_iter_key(at);
        size_t place = 0; /* by id, so that every host writes the same file */
        while (place < json_array_size(ids) &&
               strcmp(json_string_value(json_array_get(ids, place)), id) < 0)
            place++;
        if (strcmp(id, PHONES_DOCUMENT) != 0)
            json_array_insert_new(ids, place, json_string(id));
    }
    for (size_t i = 0; i < json_array_size(ids); i++) {
        const char *id = json_string_value(json_array_get(ids, i));
        json_t *document =
            document_parse(id, json_string_value(json_object_get(documents, id)), why);
        char *line = json_dumps(document, JSON_COMPACT | JSON_ENSURE_ASCII);
        if (line) {
            lg_buffer_printf(text, "%s%s ", line_start, id);
            lg_buffer_add(text, line, strlen(line));
            lg_buffer_add(text, "\n\n", 2);
        }
        ok &= line || (document && refuse_memory(why));
        free(line);
        json_decref(document);
    }
    json_decref(json_pack("[o*o*]", documents, ids));
    return ok;
}

/* Takes the next line, and keeps it only if it is one of the club's. */
static void read_line(lg_text_source *source, lg_buffer *line)
{
    size_t matched = 0;
    while (line_start[matched] && lg_text_peek(source, 0) == (uint32_t)line_start[matched]) {
        lg_text_take(source);
        matched++;
    }
    lg_buffer_clear(line);
    for (uint32_t character; (character = lg_text_take(source)) && character != '\n';)
        if (!line_start[matched])
            lg_buffer_add_character(line, character);
}

json_t *club_documents_in_text(const char *bytes, size_t size, refusal *why)
{
    lg_text_source source = {.bytes = (const unsigned char *)bytes, .bytes_left = size};
    lg_buffer line = {0};
    json_t *documents = json_object();
    while (lg_text_peek(&source, 0)) {
        read_line(&source, &line);
        const char *text = lg_buffer_text(&line);
        size_t id_length = strcspn(text, " ");
        if (id_length > 0)
            json_object_setn_new(documents, text, id_length, text_to_json(text + id_length));
    }
    json_object_del(documents, PHONES_DOCUMENT);
    if (line.failed || !documents) {
        json_decref(documents);
        documents = NULL;
        refuse_memory(why);
    }
    lg_buffer_destroy(&line);
    lg_text_destroy(&source);
    return documents;
}

void club_import_name(const club_import *self, char name[NAME_SIZE], int64_t date)
{
    for (size_t i = 0; i < self->unknown.count; i++)
        if (date <= self->unknown.items[i].at && name_same(name, self->unknown.items[i].from))
            memcpy(name, self->unknown.items[i].to, NAME_SIZE);
}

static bool has_renaming(const roster *club, const renaming *sought)
{
    for (size_t i = 0; i < club->renamings.count; i++) {
        const renaming *each = &club->renamings.items[i];
        if (each->at == sought->at && strcmp(each->from, sought->from) == 0 &&
            strcmp(each->to, sought->to) == 0)
            return true;
    }
    return false;
}

/* What the file has renamed is renamed here too. A player who is here keeps their rating. */
static bool take_roster(club_import *self, roster *club, const roster *theirs, club_change *change)
{
    size_t before = club->members.count + club->renamings.count;
    bool ok = true, renamed = false;
    for (size_t i = 0; ok && i < theirs->renamings.count; i++)
        if (!has_renaming(club, &theirs->renamings.items[i])) {
            renamed = true;
            ok = club_rename(club, &theirs->renamings.items[i], change);
        }
    for (size_t i = 0; ok && i < theirs->members.count; i++) {
        member each = theirs->members.items[i];
        club_import_name(self, each.name, each.added);
        if (roster_find(club, each.name))
            continue;
        member *added = roster_enrol(club, each.name, each.added, change->why);
        if ((ok = added != NULL))
            *added = each;
    }
    bool changed = renamed || club->members.count + club->renamings.count != before;
    self->changed |= ok && changed;
    return ok && (!changed || roster_save(club, change->store, change->why));
}

static bool is_mendable(const refusal *why) { return strcmp(why->code, "club-damaged") == 0; }

static bool import_roster(club_import *self, open_games *into, store *reader, const char *text,
                          refusal *why)
{
    roster club, theirs = {0};
    refusal own;
    json_t *document = text ? document_parse(ROSTER_DOCUMENT, text, why) : NULL;
    bool ok = !text || (document && roster_read(&theirs, document, why));
    if (!roster_load(&club, reader, &own) && !is_mendable(&own) && text) {
        *why = own;
        ok = false;
    }
    for (size_t i = 0; i < club.renamings.count; i++)
        if (!has_renaming(&theirs, &club.renamings.items[i]) &&
            !LG_ARRAY_PUSH(&self->unknown, club.renamings.items[i], NULL))
            ok = refuse_memory(why);
    club_change change;
    if (ok && text)
        ok = change_end(&change, change_begin(&change, into, why) &&
                                     take_roster(self, &club, &theirs, &change));
    roster_destroy(&club);
    roster_destroy(&theirs);
    json_decref(document);
    return ok;
}

/* The one that has been changed more often stays. */
static bool take_tournament(club_import *self, const char *id, const json_t *document,
                            club_change *change)
{
    tournament theirs, here;
    if (!tournament_read(&theirs, id, document, change->why))
        return false;
    bool is_here = tournament_load(&here, change->store, id, change->why);
    bool ok = is_here || change->why->kind == REFUSED_MISSING || is_mendable(change->why);
    if (ok && (!is_here || theirs.version > here.version)) {
        for (size_t i = 0; i < self->unknown.count; i++)
            if (theirs.created <= self->unknown.items[i].at)
                tournament_rename(&theirs, self->unknown.items[i].from, self->unknown.items[i].to);
        theirs.version--; /* saving counts a change, and this is none */
        self->changed |= ok = tournament_save(&theirs, change);
    }
    tournament_destroy(&here);
    tournament_destroy(&theirs);
    return ok;
}

/* Only where nobody has joined: else it could bring back a phone that the host has sent away. */
static bool take_phones(const club_import *self, const json_t *document, club_change *change)
{
    phones theirs = {0};
    json_t *here;
    bool ok = document_load(change->store, PHONES_DOCUMENT, &here, change->why) &&
              phones_read(&theirs, document, change->why);
    for (size_t i = 0; i < theirs.count; i++)
        club_import_name(self, theirs.items[i].name, 0);
    ok = ok && (here || phones_save(&theirs, change->store, change->why));
    json_decref(here);
    free(theirs.items);
    return ok;
}

static bool import_other(club_import *self, open_games *into, const char *id, const char *text,
                         refusal *why)
{
    json_t *document = document_parse(id, text, why);
    if (!document)
        return false;
    club_change change;
    bool ok = change_begin(&change, into, why) &&
              (strcmp(id, PHONES_DOCUMENT) == 0 ? take_phones(self, document, &change)
                                                : take_tournament(self, id, document, &change));
    json_decref(document);
    return change_end(&change, ok);
}

bool club_import_documents(club_import *self, open_games *into, store *reader, json_t *documents,
                           refusal *why)
{
    bool ok = import_roster(self, into, reader,
                            json_string_value(json_object_get(documents, ROSTER_DOCUMENT)), why);
    for (void *at = json_object_iter(documents); at; at = json_object_iter_next(documents, at)) {
        const char *id = json_object_iter_key(at),
                   *text = json_string_value(json_object_iter_value(at));
        refusal later;
        if (strcmp(id, ROSTER_DOCUMENT) != 0)
            ok &= import_other(self, into, id, text, ok ? why : &later);
    }
    return ok;
}

void club_import_destroy(club_import *self) { free(self->unknown.items); }
