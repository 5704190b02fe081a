#include "wasm/script_store.h"

#include "wasm/script.h"

#include <inttypes.h>
#include <stdlib.h>

/* As text, since JavaScript's numbers have 53 bits. */
static json_t *fingerprint_to_json(int64_t fingerprint)
{
    return json_sprintf("%016" PRIx64, (uint64_t)fingerprint);
}

static json_t *row_to_json(const store_row *row)
{
    return json_pack("{ss sI sI sI ss ss ss? so? ss ss ss? ss? s[ss] s[ss]}", "id", row->id,
                     "created", row->created, "ended", row->ended, "version", row->version, "terms",
                     row->terms, "progress", row->progress, "record", row->record, "fingerprint",
                     row->record ? fingerprint_to_json(row->fingerprint) : NULL, "variant",
                     row->variant, "result", row->result, "odds", row->odds, "giver", row->giver,
                     "names", row->names[0], row->names[1], "keys", row->keys[0], row->keys[1]);
}

/* What a damaged row lacks is empty, so that the session finds the damage and names the game. */
static const char *text_in(const json_t *value)
{
    return json_is_string(value) ? json_string_value(value) : "";
}

static store_row row_from_json(const json_t *row)
{
    const json_t *names = json_object_get(row, "names"), *keys = json_object_get(row, "keys");
    return (store_row){
        .id = text_in(json_object_get(row, "id")),
        .number = json_integer_value(json_object_get(row, "number")),
        .created = json_integer_value(json_object_get(row, "created")),
        .ended = json_integer_value(json_object_get(row, "ended")),
        .version = json_integer_value(json_object_get(row, "version")),
        .terms = text_in(json_object_get(row, "terms")),
        .progress = text_in(json_object_get(row, "progress")),
        .record = json_string_value(json_object_get(row, "record")),
        .fingerprint = (int64_t)strtoull(text_in(json_object_get(row, "fingerprint")), NULL, 16),
        .variant = text_in(json_object_get(row, "variant")),
        .result = text_in(json_object_get(row, "result")),
        .odds = json_string_value(json_object_get(row, "odds")),
        .giver = json_string_value(json_object_get(row, "giver")),
        .names = {text_in(json_array_get(names, 0)), text_in(json_array_get(names, 1))},
        .keys = {text_in(json_array_get(keys, 0)), text_in(json_array_get(keys, 1))},
    };
}

static json_t *query_to_json(const store_query *query)
{
    static const char *const indexes[] = {
        [STORE_BY_ID] = "id",     [STORE_BY_NUMBER] = "number", [STORE_BY_END] = "end",
        [STORE_BY_PAIR] = "pair", [STORE_BY_RECORD] = "record",
    };
    return json_pack("{ss s[s?s?] sI sI so sb}", "index", indexes[query->index], "keys",
                     query->keys[0], query->keys[1], "least", query->least, "most", query->most,
                     "fingerprint", fingerprint_to_json(query->least), "backwards",
                     query->backwards);
}

static bool scan(store *self, const store_query *query, store_visitor *visit, void *context,
                 refusal *why)
{
    (void)self;
    json_t *ids = script_call("scan", query_to_json(query));
    bool ok = ids != NULL, wants_more = true;
    for (size_t i = 0; ok && wants_more && i < json_array_size(ids); i++) {
        json_t *found = script_call("get", json_incref(json_array_get(ids, i)));
        store_row row = row_from_json(found);
        ok = found != NULL;
        wants_more = ok && visit(context, &row);
        json_decref(found);
    }
    json_decref(ids);
    return ok || refuse_memory(why);
}

static bool write_row(store *self, const store_row *row, store_mode mode, refusal *why)
{
    (void)self;
    if (mode == STORE_PUT)
        return script_agrees("put", row_to_json(row)) || refuse_memory(why);
    return script_agrees("update", row_to_json(row)) ||
           refuse(why, REFUSED_NOT_NOW, "changed", "the game has changed meanwhile");
}

static bool remove_row(store *self, const char *id, refusal *why)
{
    (void)self;
    return script_agrees("remove", json_string(id)) || refuse_memory(why);
}

static bool scan_documents(store *self, const char *id, document_visitor *visit, void *context,
                           refusal *why)
{
    (void)self;
    json_t *found = script_call("scanDocuments", json_pack("{ss?}", "id", id));
    bool ok = found != NULL, wants_more = true;
    for (size_t i = 0; wants_more && i < json_array_size(found); i++) {
        const json_t *each = json_array_get(found, i);
        wants_more = visit(context, text_in(json_object_get(each, "id")),
                           text_in(json_object_get(each, "body")));
    }
    json_decref(found);
    return ok || refuse_memory(why);
}

static bool write_document(store *self, const char *id, const char *body, refusal *why)
{
    (void)self;
    return script_agrees("writeDocument", json_pack("{ss ss?}", "id", id, "body", body)) ||
           refuse_memory(why);
}

static bool begin(store *self, refusal *why)
{
    (void)self;
    return script_agrees("begin", json_null()) || refuse_memory(why);
}

static bool end(store *self, bool keep, refusal *why)
{
    (void)self, (void)why;
    if (!keep)
        script_agrees("rollBack", json_null());
    return keep;
}

store script_store(void)
{
    return (store){.scan = scan,
                   .write = write_row,
                   .remove = remove_row,
                   .begin = begin,
                   .end = end,
                   .scan_documents = scan_documents,
                   .write_document = write_document};
}
