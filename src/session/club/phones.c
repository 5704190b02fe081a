#include "session/club/phones.h"

#include "session/club/roster.h"
#include "session/fields.h"

enum { MAX_PHONES = MAX_WAITING_PHONES + MAX_MEMBERS };

bool phones_read(phones *self, const json_t *document, refusal *why)
{
    *self = (phones){0};
    const json_t *list = json_object_get(document, "phones");
    bool ok = !document || (json_is_array(list) && json_array_size(list) <= MAX_PHONES);
    for (size_t i = 0; ok && i < json_array_size(list); i++) {
        const json_t *stored = json_array_get(list, i);
        const char *ticket;
        phone each = {0};
        ok = field_name(stored, "name", each.name, why) &&
             field_needed(stored, "ticket", &ticket, why) &&
             token_read(each.ticket, SECRET_SIZE, ticket) &&
             field_number(stored, "code", FIRST_PHONE_CODE, LAST_PHONE_CODE, &each.code, why) &&
             field_flag(stored, "admitted", &each.admitted, why) && LG_ARRAY_PUSH(self, each, NULL);
    }
    return ok || document_damaged(PHONES_DOCUMENT, why);
}

/* Damage costs only that the pupils join again, so it keeps nobody from doing that. */
bool phones_load(phones *self, store *from, refusal *why)
{
    *self = (phones){0};
    json_t *document;
    bool ok =
        document_load(from, PHONES_DOCUMENT, &document, why) && phones_read(self, document, why);
    json_decref(document);
    return ok || strcmp(why->code, "club-damaged") == 0;
}

bool phones_save(const phones *self, store *into, refusal *why)
{
    json_t *list = json_array();
    bool ok = true;
    for (size_t i = 0; i < self->count; i++) {
        const phone *each = &self->items[i];
        ok &= !json_array_append_new(list, json_pack("{ss ss si sb}", "name", each->name, "ticket",
                                                     each->ticket, "code", each->code, "admitted",
                                                     each->admitted));
    }
    return document_save(into, PHONES_DOCUMENT, json_pack("{so}", "phones", list), why) &&
           (ok || refuse_memory(why));
}

phone *phones_admitted(const phones *self, const char *name)
{
    for (size_t i = 0; i < self->count; i++)
        if (self->items[i].admitted && name_same(self->items[i].name, name))
            return &self->items[i];
    return NULL;
}

phone *phones_with_ticket(const phones *self, const char *ticket)
{
    for (size_t i = 0; i < self->count; i++)
        if (token_is_secret(self->items[i].ticket, ticket))
            return &self->items[i];
    return NULL;
}

phone *phones_with_code(const phones *self, int code)
{
    for (size_t i = 0; i < self->count; i++)
        if (self->items[i].code == code)
            return &self->items[i];
    return NULL;
}

phone *phones_add(phones *self, const char *name, const session_host *host, refusal *why)
{
    const int codes = LAST_PHONE_CODE - FIRST_PHONE_CODE + 1;
    phone added = {0};
    int waiting = 0;
    uint32_t lot = 0;
    for (size_t i = 0; i < self->count; i++)
        waiting += !self->items[i].admitted;
    if (waiting >= MAX_WAITING_PHONES || self->count >= MAX_PHONES) {
        refuse(why, REFUSED_BUSY, "busy", "too many phones are waiting to be admitted");
        return NULL;
    }
    name_copy(added.name, name);
    host->fill_random(host->context, &lot, sizeof lot);
    do
        added.code = FIRST_PHONE_CODE + (int)(lot++ % codes);
    while (phones_with_code(self, added.code));
    bool ok = token_draw(added.ticket, SECRET_SIZE, host, why) &&
              (LG_ARRAY_PUSH(self, added, NULL) || refuse_memory(why));
    return ok ? &self->items[self->count - 1] : NULL;
}

void phones_remove(phones *self, phone *leaver)
{
    const phone *last = &self->items[--self->count];
    memmove(leaver, leaver + 1, (size_t)(last - leaver) * sizeof *leaver);
}
