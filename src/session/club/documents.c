#include "session/club/documents.h"

#include "json/values.h"

#include <stdlib.h>
#include <string.h>

enum { DOCUMENT_FORMAT = 1 };

static bool collect(void *texts, const char *id, const char *body)
{
    json_object_set_new(texts, id, text_to_json(body));
    return true;
}

static json_t *read_texts(store *from, const char *id, refusal *why)
{
    json_t *texts = json_object();
    if (texts ? from->scan_documents(from, id, collect, texts, why) : refuse_memory(why))
        return texts;
    json_decref(texts);
    return NULL;
}

json_t *documents_read_all(store *from, refusal *why) { return read_texts(from, NULL, why); }

bool document_damaged(const char *id, refusal *why)
{
    return refuse(why, REFUSED_STORAGE, "club-damaged", "the club's document \"%.20s\" is damaged",
                  id);
}

json_t *document_parse(const char *id, const char *text, refusal *why)
{
    json_t *document = json_loads(text, 0, NULL);
    json_int_t format = json_integer_value(json_object_get(document, "format"));
    if (format == DOCUMENT_FORMAT)
        return document;
    json_decref(document);
    if (format > DOCUMENT_FORMAT)
        refuse(why, REFUSED_STORAGE, "club-later",
               "the club's document \"%.20s\" was written by a later Largesse", id);
    else
        document_damaged(id, why);
    return NULL;
}

bool document_load(store *from, const char *id, json_t **document, refusal *why)
{
    json_t *texts = read_texts(from, id, why);
    const char *text = json_string_value(json_object_get(texts, id));
    *document = text ? document_parse(id, text, why) : NULL;
    bool ok = texts && (!text || *document);
    json_decref(texts);
    return ok;
}

bool document_save(store *into, const char *id, json_t *document, refusal *why)
{
    json_t *whole =
        document ? json_joined(json_pack("{si}", "format", DOCUMENT_FORMAT), document) : NULL;
    char *text = json_dumps(whole, JSON_COMPACT);
    bool ok = text ? into->write_document(into, id, text, why) : refuse_memory(why);
    free(text);
    json_decref(whole);
    return ok;
}

bool change_begin(club_change *self, open_games *games, refusal *why)
{
    const session_host *host = games->host;
    host->lock(host->context);
    *self = (club_change){games,         games->store,  host->now_ms(host->context),
                          json_object(), json_object(), why};
    return self->store->begin(self->store, why);
}

bool change_end(club_change *self, bool ok)
{
    const session_host *host = self->games->host;
    ok = self->store->end(self->store, ok, self->why);
    json_t *news = json_pack("{sb}", "changed", true), *ids = self->rewritten;
    for (void *at = json_object_iter(ids); ok && at; at = json_object_iter_next(ids, at))
        games_reload(self->games, json_object_iter_key(at), self->now);
    ids = self->tournaments;
    for (void *at = json_object_iter(ids); ok && at; at = json_object_iter_next(ids, at))
        host->on_change(host->context, json_object_iter_key(at), news);
    host->unlock(host->context);
    json_decref(json_pack("[o*o*o*]", news, self->rewritten, self->tournaments));
    return ok;
}

static bool note(club_change *self, json_t *ids, const char *id)
{
    return json_object_set(ids, id, json_true()) == 0 || refuse_memory(self->why);
}

bool change_rewrite_game(club_change *self, session *copy)
{
    bool ok = store_save(self->store, copy, STORE_PUT, self->games->host, self->why) &&
              note(self, self->rewritten, copy->id) &&
              (!copy->tournament[0] || note(self, self->tournaments, copy->tournament));
    session_destroy(copy);
    return ok;
}

bool change_remove_game(club_change *self, const char *id)
{
    return self->store->remove(self->store, id, self->why) && note(self, self->rewritten, id);
}
