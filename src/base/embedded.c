#include "base/embedded.h"

#include "base/error.h"

#ifdef __wasm__
#include <stdatomic.h>

/* In embedded.js. */
bool lg_host_load(const char *name, const unsigned char *room, size_t size);

/* The byte after a file's NUL says that its room has been filled. It is never emptied. */
bool lg_embedded_load(const lg_embedded_file *file, lg_error *error)
{
    atomic_bool *is_loaded = (atomic_bool *)(file->end + 1);
    if (!*is_loaded && !lg_host_load(file->name, file->begin, lg_embedded_size(file)))
        return lg_fail(error, LG_ERROR_IO, "%s could not be loaded", file->name);
    *is_loaded = true;
    return true;
}
#else
bool lg_embedded_load(const lg_embedded_file *file, lg_error *error)
{
    (void)file, (void)error;
    return true;
}
#endif
