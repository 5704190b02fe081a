/* Where the solver's searches stand, and advice to them. */
#include "api/routes.h"
#include "api/searches.h"

#include <string.h>

static json_t *known_paths(const api_request *self)
{
    const searches *known = self->api->searches;
    return known ? known->paths(known) : json_array();
}

static bool list_searches(api_request *self)
{
    json_t *paths = known_paths(self), *list = json_array();
    for (size_t i = 0; i < json_array_size(paths); i++)
        json_array_append_new(
            list, self->api->searches->summary(json_string_value(json_array_get(paths, i))));
    json_decref(paths);
    return reply_json(self, json_pack("{so}", "searches", list));
}

/* A request reaches no file but those of the searches that the host has listed. */
static bool read_path(api_request *self, const char **path)
{
    if (!field_needed(self->fields, "path", path, &self->why))
        return false;
    json_t *paths = known_paths(self);
    bool is_known = false;
    for (size_t i = 0; i < json_array_size(paths); i++)
        is_known |= strcmp(json_string_value(json_array_get(paths, i)), *path) == 0;
    json_decref(paths);
    return is_known || refuse(&self->why, REFUSED_MISSING, "no-such-search",
                              "that search has ended, or is not among those watched");
}

static bool reply_status(api_request *self, const char *path)
{
    return reply_json(self, self->api->searches->status(path, &self->why.error)) ||
           refuse_input(&self->why);
}

static bool show_search(api_request *self)
{
    const char *path;
    return read_path(self, &path) && reply_status(self, path);
}

static bool advise_search(api_request *self)
{
    const char *path, *line, *advice;
    if (!read_path(self, &path) || !field_needed(self->fields, "moves", &line, &self->why) ||
        !field_needed(self->fields, "advice", &advice, &self->why))
        return false;
    return self->api->searches->advise(path, line, advice, &self->why.error)
               ? reply_status(self, path)
               : refuse_input(&self->why);
}

const route search_routes[] = {
    {"GET", "/api/searches", list_searches, .lane = LANE_ARCHIVE, .host_only = true},
    {"POST", "/api/search", show_search, .lane = LANE_ARCHIVE, .host_only = true},
    {"POST", "/api/search/advice", advise_search, .lane = LANE_ARCHIVE, .host_only = true},
    {0},
};
