/* Files built into the binary by embed_files() in cmake/Embed.cmake. */
#pragma once

#include <largesse/base.h>

#include <stdatomic.h>
#include <stddef.h>
#include <string.h>

/* A list of them ends with a NULL name. The bytes are 64-aligned, and a NUL follows `end`. */
typedef struct lg_embedded_file {
    const char *name;
    const unsigned char *begin;
    const unsigned char *end;
    const unsigned char *head; /* if not NULL, its first bytes, which need no loading */
    atomic_bool *is_filled;    /* NULL unless the bytes are only room, which is filled once */
} lg_embedded_file;

/* Call this before reading the bytes. It can fail only in WebAssembly, whose host supplies them. */
bool lg_embedded_load(const lg_embedded_file *file, lg_error *error);

static inline bool lg_embedded_is_loaded(const lg_embedded_file *file)
{
    return !file->is_filled || *file->is_filled;
}

static inline size_t lg_embedded_size(const lg_embedded_file *file)
{
    return (size_t)(file->end - file->begin);
}

static inline const lg_embedded_file *lg_embedded_find(const lg_embedded_file *files,
                                                       const char *name)
{
    for (; files->name; files++)
        if (strcmp(files->name, name) == 0)
            return files;
    return NULL;
}
