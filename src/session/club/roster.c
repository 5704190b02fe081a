#include "session/club/roster.h"

#include "session/computer.h"
#include "session/fields.h"

#include <largesse/odds.h>

static bool read_member(roster *self, const json_t *stored, refusal *why)
{
    member each = {.added = json_integer_value(json_object_get(stored, "added"))};
    return field_name(stored, "name", each.name, why) &&
           field_number(stored, "rating", 0, LG_MAX_RATING, &each.rating, why) &&
           field_flag(stored, "retired", &each.retired, why) &&
           LG_ARRAY_PUSH(&self->members, each, NULL);
}

static bool read_renaming(roster *self, const json_t *stored, refusal *why)
{
    renaming each = {.at = json_integer_value(json_object_get(stored, "at"))};
    return field_name(stored, "from", each.from, why) && field_name(stored, "to", each.to, why) &&
           LG_ARRAY_PUSH(&self->renamings, each, NULL);
}

bool roster_read(roster *self, const json_t *document, refusal *why)
{
    *self = (roster){0};
    const json_t *members = json_object_get(document, "players"),
                 *renamings = json_object_get(document, "renamings");
    bool ok = !document || (json_is_array(members) && json_array_size(members) <= MAX_MEMBERS);
    for (size_t i = 0; ok && i < json_array_size(members); i++)
        ok = read_member(self, json_array_get(members, i), why);
    for (size_t i = 0; ok && i < json_array_size(renamings); i++)
        ok = read_renaming(self, json_array_get(renamings, i), why);
    if (!ok)
        roster_destroy(self);
    return ok || document_damaged(ROSTER_DOCUMENT, why);
}

bool roster_load(roster *self, store *from, refusal *why)
{
    *self = (roster){0};
    json_t *document;
    bool ok =
        document_load(from, ROSTER_DOCUMENT, &document, why) && roster_read(self, document, why);
    json_decref(document);
    return ok;
}

bool roster_save(const roster *self, store *into, refusal *why)
{
    json_t *members = json_array(), *renamings = json_array();
    bool ok = true;
    for (size_t i = 0; i < self->members.count; i++) {
        const member *each = &self->members.items[i];
        ok &= !json_array_append_new(
            members, json_pack("{ss si sb sI}", "name", each->name, "rating", each->rating,
                               "retired", each->retired, "added", (json_int_t)each->added));
    }
    for (size_t i = 0; i < self->renamings.count; i++) {
        const renaming *each = &self->renamings.items[i];
        ok &= !json_array_append_new(renamings, json_pack("{ss ss sI}", "from", each->from, "to",
                                                          each->to, "at", (json_int_t)each->at));
    }
    return document_save(into, ROSTER_DOCUMENT,
                         json_pack("{so so}", "players", members, "renamings", renamings), why) &&
           (ok || refuse_memory(why));
}

void roster_destroy(roster *self)
{
    free(self->members.items);
    free(self->renamings.items);
    *self = (roster){0};
}

member *roster_find(const roster *self, const char *name)
{
    for (size_t i = 0; i < self->members.count; i++)
        if (name_same(self->members.items[i].name, name))
            return &self->members.items[i];
    return NULL;
}

member *roster_enrol(roster *self, const char *name, int64_t date, refusal *why)
{
    member *known = roster_find(self, name), added = {.added = date};
    if (known)
        return known;
    name_copy(added.name, name);
    if (computer_level_named(name))
        refuse(why, REFUSED_INPUT, "computer-name", "\"%s\" is the computer's name", name);
    else if (self->members.count == MAX_MEMBERS)
        refuse(why, REFUSED_TOO_LARGE, "roster-full", "a roster holds %d players", MAX_MEMBERS);
    else if (LG_ARRAY_PUSH(&self->members, added, NULL) || refuse_memory(why))
        return &self->members.items[self->members.count - 1];
    return NULL;
}

void roster_remove(roster *self, member *leaver)
{
    const member *last = &self->members.items[--self->members.count];
    memmove(leaver, leaver + 1, (size_t)(last - leaver) * sizeof *leaver);
}

json_t *roster_names(const roster *self)
{
    json_t *names = json_array();
    for (size_t i = 0; i < self->members.count; i++)
        if (!self->members.items[i].retired)
            json_array_append_new(names, json_string(self->members.items[i].name));
    return names;
}
