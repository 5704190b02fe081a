#include "base/embedded.h"

#include "base/error.h"

#include <stdlib.h>

#ifdef __wasm__
enum { ALIGNMENT = 64 };

/* In embedded.js. */
bool lg_host_load(const char *name, unsigned char *room, size_t size);

/* Of two threads that ask at once, the later gives its copy up. */
static bool ask_host(const lg_embedded_file *file, lg_error *error)
{
    unsigned char *room = aligned_alloc(ALIGNMENT, (file->size / ALIGNMENT + 1) * ALIGNMENT);
    if (!room)
        return lg_fail_memory(error);
    room[file->size] = '\0';
    const unsigned char *none = NULL;
    bool ok = lg_host_load(file->name, room, file->size);
    if (!ok || !atomic_compare_exchange_strong(file->supplied, &none, room))
        free(room);
    return ok || lg_fail(error, LG_ERROR_IO, "%s could not be loaded", file->name);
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
