#include "base/embedded.h"

#include "base/error.h"

#ifdef __wasm__
/* In embedded.js. */
bool lg_host_load(const char *name, const unsigned char *room, size_t size);
#endif

bool lg_embedded_load(const lg_embedded_file *file, lg_error *error)
{
#ifdef __wasm__
    if (!lg_embedded_is_loaded(file) &&
        lg_host_load(file->name, file->begin, lg_embedded_size(file)))
        *file->is_filled = true;
#endif
    return lg_embedded_is_loaded(file) ||
           lg_fail(error, LG_ERROR_IO, "%s could not be loaded", file->name);
}
