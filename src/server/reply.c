#include "server/reply.h"

#include "base/compiler.h"

#include <inttypes.h>
#include <stdlib.h>
#include <xxhash.h>

extern const lg_embedded_file web_files[];

static const char content_policy[] =
    "default-src 'self'; script-src 'self'; object-src 'none'; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'";

enum MHD_Result reply_send(struct MHD_Connection *connection, int status,
                           struct MHD_Response *response, const char *type)
{
    if (!response)
        return MHD_NO;
    MHD_add_response_header(response, "Content-Type", type);
    MHD_add_response_header(response, "Content-Security-Policy", content_policy);
    MHD_add_response_header(response, "X-Content-Type-Options", "nosniff");
    MHD_add_response_header(response, "Cross-Origin-Resource-Policy", "same-origin");
    MHD_add_response_header(response, "Referrer-Policy", "same-origin");
    MHD_add_response_header(response, "Cache-Control", "no-cache");
    enum MHD_Result result = MHD_queue_response(connection, (unsigned)status, response);
    MHD_destroy_response(response);
    return result;
}

static struct MHD_Response *response_of(void *bytes, size_t size)
{
    struct MHD_Response *response =
        MHD_create_response_from_buffer(size, bytes, MHD_RESPMEM_MUST_FREE);
    if (!response)
        free(bytes);
    return response;
}

enum MHD_Result reply_send_answer(struct MHD_Connection *connection, api_request *answered)
{
    if (!answered->file_type) {
        char *text = json_dumps(answered->json, JSON_COMPACT);
        return reply_send(connection, answered->status,
                          text ? response_of(text, strlen(text)) : NULL, "application/json");
    }
    struct MHD_Response *response = response_of(answered->file.bytes, answered->file.length);
    answered->file = (lg_buffer){0};
    char disposition[80];
    snprintf(disposition, sizeof disposition, "attachment; filename=\"%s\"", answered->file_name);
    if (response)
        MHD_add_response_header(response, "Content-Disposition", disposition);
    return reply_send(connection, answered->status, response, answered->file_type);
}

const lg_embedded_file *reply_find_asset(const char *path)
{
    return path[0] == '/' ? lg_embedded_find(web_files, path[1] ? path + 1 : "index.html") : NULL;
}

static const char *type_of(const lg_embedded_file *file)
{
    static const char *const types[][2] = {
        {".html", "text/html; charset=utf-8"},
        {".css", "text/css; charset=utf-8"},
        {".js", "text/javascript; charset=utf-8"},
        {".mjs", "text/javascript; charset=utf-8"},
        {".json", "application/json"},
        {".svg", "image/svg+xml"},
        {".woff2", "font/woff2"},
    };
    const char *suffix = strrchr(file->name, '.');
    for (int i = 0; suffix && i < LG_COUNT_OF(types); i++)
        if (strcmp(suffix, types[i][0]) == 0)
            return types[i][1];
    return "text/plain; charset=utf-8";
}

enum MHD_Result reply_send_asset(struct MHD_Connection *connection, const lg_embedded_file *file)
{
    size_t size = file->size;
    char tag[20];
    snprintf(tag, sizeof tag, "\"%016" PRIx64 "\"", (uint64_t)XXH3_64bits(file->bytes, size));
    const char *known = MHD_lookup_connection_value(connection, MHD_HEADER_KIND, "If-None-Match");
    int status = known && strcmp(known, tag) == 0 ? MHD_HTTP_NOT_MODIFIED : MHD_HTTP_OK;
    /* libmicrohttpd leaves out the body of a 304, and of the answer to HEAD. */
    struct MHD_Response *response =
        MHD_create_response_from_buffer(size, (void *)file->bytes, MHD_RESPMEM_PERSISTENT);
    if (response)
        MHD_add_response_header(response, "ETag", tag);
    return reply_send(connection, status, response, type_of(file));
}
