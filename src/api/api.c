#include "api/routes.h"

#include "base/compiler.h"

#include <string.h>

enum { MAX_JSON_BYTES = 1 << 16, STATUS_OK = 200 };

bool api_fail(api_request *self)
{
    if (!self->why.code) /* only jansson fails without a word */
        refuse_memory(&self->why);
    self->status = self->why.kind;
    self->is_stream = false;
    self->file_type = NULL;
    json_decref(self->json);
    self->json = error_to_json(&self->why.error);
    json_object_update_new(self->json, json_pack("{ss ss*}", "code", self->why.code, "reason",
                                                 lg_move_fault_name(self->why.fault)));
    return false;
}

/* An id that is too long is left empty, and so names no game. */
static bool matches(const char *pattern, const char *path, char id[ID_SIZE])
{
    const char *star = strchr(pattern, '*');
    if (!star)
        return strcmp(pattern, path) == 0;
    size_t before = (size_t)(star - pattern);
    if (strncmp(pattern, path, before) != 0)
        return false;
    size_t length = strcspn(path + before, "/");
    snprintf(id, ID_SIZE, "%.*s", length < ID_SIZE ? (int)length : 0, path + before);
    return strcmp(star + 1, path + before + length) == 0;
}

static bool find_route(api_request *self, const char *method, const char *path)
{
    static const route *const lists[] = {game_routes,     archive_routes, player_routes,
                                         record_routes,   coach_routes,   lesson_routes,
                                         adaptive_routes, search_routes,  result_routes,
                                         roster_routes,   phone_routes,   tournament_routes};
    bool path_exists = false;
    for (int i = 0; i < LG_COUNT_OF(lists); i++)
        for (const route *each = lists[i]; each->path; each++) {
            if (!matches(each->path, path, self->id))
                continue;
            path_exists = true;
            if (strcmp(each->method, method) != 0)
                continue;
            self->route = each;
            return !each->host_only || !self->is_guest ||
                   refuse(&self->why, REFUSED_FORBIDDEN, "host-only", "only the host may do that");
        }
    return path_exists ? refuse_method(&self->why)
                       : refuse(&self->why, REFUSED_MISSING, "bad-input", "there is no such page");
}

bool api_route(api_request *self, const char *method, const char *path)
{
    return find_route(self, method, path) || api_fail(self);
}

bool api_check_size(api_request *self, size_t size)
{
    size_t limit =
        self->route && self->route->file_limit ? self->route->file_limit : MAX_JSON_BYTES;
    return size <= limit ||
           refuse(&self->why, REFUSED_TOO_LARGE, "too-large", "the body is over %zu KiB",
                  limit >> 10) ||
           api_fail(self);
}

static bool read_body(api_request *self)
{
    if (self->body.failed)
        return refuse_memory(&self->why);
    if (self->body.length == 0 || self->route->file_limit)
        return true;
    json_decref(self->fields);
    json_error_t fault;
    self->fields = json_loadb(self->body.bytes, self->body.length, JSON_DECODE_ANY, &fault);
    if (!self->fields)
        return refuse(&self->why, REFUSED_INPUT, "bad-input",
                      "the body is not JSON: line %d, column %d: %s", fault.line, fault.column,
                      fault.text);
    return json_is_object(self->fields) ||
           refuse(&self->why, REFUSED_INPUT, "bad-input", "the body must be a JSON object");
}

void api_answer(api_request *self)
{
    const session_host *host = self->api->games->host;
    self->now = host->now_ms(host->context);
    if (api_check_size(self, self->body.length) &&
        ((read_body(self) && self->route->handle(self)) || api_fail(self)))
        self->status = STATUS_OK;
}

void api_request_destroy(api_request *self)
{
    json_decref(self->fields);
    json_decref(self->json);
    lg_buffer_destroy(&self->body);
    lg_buffer_destroy(&self->file);
}
