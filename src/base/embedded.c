#include "base/embedded.h"

#include "base/error.h"

#ifdef __wasm__
#include <stdatomic.h>

/* In embedded.js. */
bool lg_host_load(const char *name, const unsigned char *room, size_t size);

/* The byte after a file's NUL says that its room has been filled. It is never emptied. */
static atomic_bool *flag_of(const lg_embedded_file *file) { return (atomic_bool *)(file->end + 1); }

bool lg_embedded_is_loaded(const lg_embedded_file *file) { return *flag_of(file); }

bool lg_embedded_load(const lg_embedded_file *file, lg_error *error)
{
    if (!*flag_of(file) && !lg_host_load(file->name, file->begin, lg_embedded_size(file)))
        return lg_fail(error, LG_ERROR_IO, "%s could not be loaded", file->name);
    *flag_of(file) = true;
    return true;
}
#else
bool lg_embedded_is_loaded(const lg_embedded_file *file)
{
    (void)file;
    return true;
}

bool lg_embedded_load(const lg_embedded_file *file, lg_error *error)
{
    (void)file, (void)error;
    return true;
}
#endif
