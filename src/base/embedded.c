#include "base/embedded.h"

#include "base/error.h"

#include <stdlib.h>

#ifdef __wasm__
#include <emscripten/em_macros.h>

enum { ALIGNMENT = 64 };

/*
 * In embedded.js: whether the host has the file. It calls for room only once it has the bytes,
 * since memory never shrinks.
 */
bool lg_host_load(const char *name, size_t size, unsigned char **room);

EMSCRIPTEN_KEEPALIVE unsigned char *lg_host_room(size_t size, unsigned char **room);

unsigned char *lg_host_room(size_t size, unsigned char **room)
{
    *room = aligned_alloc(ALIGNMENT, (size / ALIGNMENT + 1) * ALIGNMENT);
    if (*room)
        (*room)[size] = '\0';
    return *room;
}

/* Of two threads that ask at once, the later gives its copy up. */
static bool ask_host(const lg_embedded_file *file, lg_error *error)
{
    const unsigned char *none = NULL;
    unsigned char *room;
    if (!lg_host_load(file->name, file->size, &room))
        return lg_fail(error, LG_ERROR_IO, "%s could not be loaded", file->name);
    if (!room)
        return lg_fail_memory(error);
    if (!atomic_compare_exchange_strong(file->supplied, &none, room))
        free(room);
    return true;
}
#endif

const unsigned char *lg_embedded_load(const lg_embedded_file *file, lg_error *error)
{
#ifdef __wasm__
    if (!lg_embedded_bytes(file) && !ask_host(file, error))
        return NULL;
#endif
    (void)error;
    return lg_embedded_bytes(file);
}
