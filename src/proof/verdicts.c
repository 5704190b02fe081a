#include "proof/verdicts.h"

#include "base/file.h"
#include "base/stored.h"

static const lg_format format = {"checkpoint of a cut", "LGCUT\r\n", 8, 4, .version = 1};

/* A byte for each search follows, and then the checksum. */
typedef struct header {
    char stamp[16];
    uint64_t subject;
} header;

enum { FRAME_SIZE = sizeof(header) + LG_CHECKSUM_SIZE };

bool lg_verdicts_load(lg_verdicts *self, const char *path, const lg_proof *proof, bool leans,
                      lg_error *error)
{
    *self = (lg_verdicts){
        .path = path,
        .subject = lg_checksum(proof->entries, proof->count * sizeof *proof->entries) + leans};
    if (!path)
        return true;
    if (!lg_stored_may_replace(&format, path, error))
        return false;
    size_t size = 0;
    const header *file = lg_file_map(path, &size, NULL);
    bool serves = file && size > FRAME_SIZE && lg_stored_check(&format, file, size, NULL) &&
                  file->subject == self->subject;
    bool ok = !serves || LG_ARRAY_ROOM(&self->found, size - FRAME_SIZE, error);
    if (serves && ok)
        memcpy(self->found.items, file + 1, self->found.count = size - FRAME_SIZE);
    lg_file_unmap(file, size);
    return ok;
}

bool lg_verdicts_save(const lg_verdicts *self, lg_error *error)
{
    if (!self->path)
        return true;
    size_t size = FRAME_SIZE + self->found.count;
    header *file = malloc(size);
    if (!file)
        return lg_fail_memory(error);
    *file = (header){.subject = self->subject};
    lg_stored_stamp(&format, file);
    memcpy(file + 1, self->found.items, self->found.count);
    lg_stored_seal(file, size);
    bool saved = lg_file_write_unsynced(self->path, file, size, error);
    free(file);
    return saved;
}
