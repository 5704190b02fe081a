#include "http/request.h"

#include "json/values.h"

#include <stdlib.h>
#include <string.h>

/* The interface promises a 4xx for every error, so a full disk is a failed dependency. */
static const unsigned status_of[] = {
    [REFUSED_INPUT] = MHD_HTTP_BAD_REQUEST,
    [REFUSED_FORBIDDEN] = MHD_HTTP_FORBIDDEN,
    [REFUSED_MISSING] = MHD_HTTP_NOT_FOUND,
    [REFUSED_METHOD] = MHD_HTTP_METHOD_NOT_ALLOWED,
    [REFUSED_NOT_NOW] = MHD_HTTP_CONFLICT,
    [REFUSED_TOO_LARGE] = 413, /* its name differs between versions of libmicrohttpd */
    [REFUSED_BUSY] = MHD_HTTP_TOO_MANY_REQUESTS,
    [REFUSED_STORAGE] = MHD_HTTP_FAILED_DEPENDENCY,
};

static const char content_policy[] =
    "default-src 'self'; script-src 'self'; object-src 'none'; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'";

bool reply_with(request *self, struct MHD_Response *response, const char *type)
{
    if (!response)
        return refuse_memory(&self->why);
    MHD_add_response_header(response, "Content-Type", type);
    MHD_add_response_header(response, "Content-Security-Policy", content_policy);
    MHD_add_response_header(response, "X-Content-Type-Options", "nosniff");
    MHD_add_response_header(response, "Cross-Origin-Resource-Policy", "same-origin");
    MHD_add_response_header(response, "Referrer-Policy", "same-origin");
    MHD_add_response_header(response, "Cache-Control", "no-cache");
    self->response = response;
    return true;
}

static bool reply_bytes(request *self, void *bytes, size_t size, const char *type)
{
    struct MHD_Response *response =
        bytes ? MHD_create_response_from_buffer(size, bytes, MHD_RESPMEM_MUST_FREE) : NULL;
    if (!response)
        free(bytes);
    return reply_with(self, response, type);
}

bool reply_json(request *self, json_t *value)
{
    if (!value)
        return false;
    char *text = json_dumps(value, JSON_COMPACT);
    json_decref(value);
    return reply_bytes(self, text, text ? strlen(text) : 0, "application/json");
}

bool reply_file(request *self, void *bytes, size_t size, const char *type, const char *file_name)
{
    if (!bytes || !reply_bytes(self, bytes, size, type))
        return false;
    char disposition[80];
    snprintf(disposition, sizeof disposition, "attachment; filename=\"%s\"", file_name);
    MHD_add_response_header(self->response, "Content-Disposition", disposition);
    return true;
}

bool reply_pgn(request *self, char *text, const char *file_name)
{
    char name[40];
    snprintf(name, sizeof name, "%s.pgn", file_name);
    return text &&
           reply_file(self, text, strlen(text), "application/x-chess-pgn; charset=utf-8", name);
}

enum MHD_Result reply_send(request *self)
{
    if (self->refused) {
        if (!self->why.code) /* only jansson fails without a word */
            refuse_memory(&self->why);
        self->status = status_of[self->why.kind];
        json_t *error = error_to_json(&self->why.error);
        json_object_set_new(error, "code", json_string(self->why.code));
        if (self->why.reason)
            json_object_set_new(error, "reason", json_string(self->why.reason));
        if (!reply_json(self, error))
            return MHD_NO;
    }
    return MHD_queue_response(self->connection, self->status, self->response);
}

const char *request_header(const request *self, const char *name)
{
    return MHD_lookup_connection_value(self->connection, MHD_HEADER_KIND, name);
}

static enum MHD_Result add_query_field(void *fields, enum MHD_ValueKind kind, const char *name,
                                       const char *value)
{
    (void)kind;
    if (value && value[0])
        json_object_set_new(fields, name, text_to_json(value));
    return MHD_YES;
}

bool request_read_fields(request *self)
{
    if (self->size == 0 || self->route->file_limit) {
        self->fields = json_object();
        MHD_get_connection_values(self->connection, MHD_GET_ARGUMENT_KIND, add_query_field,
                                  self->fields);
        return true;
    }
    json_error_t fault;
    self->fields = json_loadb(self->body, self->size, JSON_DECODE_ANY, &fault);
    if (!self->fields)
        return refuse(&self->why, REFUSED_INPUT, "bad-input",
                      "the body is not JSON: line %d, column %d: %s", fault.line, fault.column,
                      fault.text);
    return json_is_object(self->fields) ||
           refuse(&self->why, REFUSED_INPUT, "bad-input", "the body must be a JSON object");
}
