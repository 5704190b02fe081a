/* Files built into the binary by embed_files() in cmake/Embed.cmake. */
#pragma once

#include <largesse/base.h>

#include <stdatomic.h>
#include <stddef.h>
#include <string.h>

/* A list of them ends with a NULL name. The bytes are 64-aligned, and a NUL follows them. */
typedef struct lg_embedded_file {
    const char *name;
    const unsigned char *bytes; /* NULL in WebAssembly, whose host supplies them */
    size_t size;
    const unsigned char *head;              /* if not NULL, its first bytes, with no loading */
    const unsigned char *_Atomic *supplied; /* where the host's are kept, once they have come */
} lg_embedded_file;

/* Its bytes. Only in WebAssembly can this fail. */
const unsigned char *lg_embedded_load(const lg_embedded_file *file, lg_error *error);

/* NULL if they are not loaded yet. */
static inline const unsigned char *lg_embedded_bytes(const lg_embedded_file *file)
{
    return file->supplied ? *file->supplied : file->bytes;
}

static inline const lg_embedded_file *lg_embedded_find(const lg_embedded_file *files,
                                                       const char *name)
{
    for (; files->name; files++)
        if (strcmp(files->name, name) == 0)
            return files;
    return NULL;
}
