#include "http/routes.h"

#include "base/compiler.h"
#include "base/embedded.h"

#include <inttypes.h>
#include <xxhash.h>

extern const lg_embedded_file web_files[];

static const lg_embedded_file *asset_at(const char *path)
{
    return path[0] == '/' ? lg_embedded_find(web_files, path[1] ? path + 1 : "index.html") : NULL;
}

static const char *type_of(const char *name)
{
    static const char *const types[][2] = {
        {".html", "text/html; charset=utf-8"},
        {".css", "text/css; charset=utf-8"},
        {".js", "text/javascript; charset=utf-8"},
        {".json", "application/json"},
        {".svg", "image/svg+xml"},
        {".woff2", "font/woff2"},
    };
    const char *suffix = strrchr(name, '.');
    for (int i = 0; suffix && i < LG_COUNT_OF(types); i++)
        if (strcmp(suffix, types[i][0]) == 0)
            return types[i][1];
    return "text/plain; charset=utf-8";
}

bool asset_exists(const char *path) { return asset_at(path) != NULL; }

bool reply_asset(request *self, const char *path)
{
    const lg_embedded_file *file = asset_at(path);
    size_t size = lg_embedded_size(file);
    char tag[20];
    snprintf(tag, sizeof tag, "\"%016" PRIx64 "\"", (uint64_t)XXH3_64bits(file->begin, size));
    const char *known = request_header(self, "If-None-Match");
    if (known && strcmp(known, tag) == 0)
        self->status = MHD_HTTP_NOT_MODIFIED;
    /* libmicrohttpd leaves out the body of a 304, and of the answer to HEAD. */
    struct MHD_Response *response =
        MHD_create_response_from_buffer(size, (void *)file->begin, MHD_RESPMEM_PERSISTENT);
    if (response)
        MHD_add_response_header(response, "ETag", tag);
    return reply_with(self, response, type_of(file->name));
}
