#include "base/file.h"

#include "base/clock.h"
#include "base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

bool lg_path_format(char path[LG_PATH_SIZE], lg_error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(path, LG_PATH_SIZE, format, arguments);
    va_end(arguments);
    if (length < 0 || length >= LG_PATH_SIZE)
        return lg_fail(error, LG_ERROR_LIMIT, "the path %.60s... is too long", path);
    return true;
}

const char *lg_path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool lg_make_folders(const char *path, lg_error *error)
{
    char prefix[LG_PATH_SIZE];
    if (!lg_path_format(prefix, error, "%s/", path))
        return false;
    for (char *slash = strchr(prefix + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (mkdir(prefix, 0777) != 0 && errno != EEXIST)
            return lg_fail_errno(error, "cannot make the folder %s", prefix);
        *slash = '/';
    }
    return true;
}

static char *read_stream(FILE *stream, const char *name, size_t limit, size_t *size,
                         lg_error *error)
{
    char *bytes = NULL;
    *size = 0;
    for (size_t capacity = 1 << 16;; capacity *= 2) {
        if (capacity > limit)
            capacity = limit + 1;
        char *grown = realloc(bytes, capacity + 1);
        if (!grown) {
            lg_fail_memory(error);
            break;
        }
        bytes = grown;
        *size += fread(bytes + *size, 1, capacity - *size, stream);
        if (ferror(stream)) {
            lg_fail_errno(error, "cannot read %s", name);
            break;
        }
        if (*size > limit) {
            lg_fail(error, LG_ERROR_LIMIT, "%s is larger than the limit of %zu bytes", name, limit);
            break;
        }
        if (*size < capacity) {
            bytes[*size] = '\0';
            return bytes;
        }
    }
    free(bytes);
    return NULL;
}

void *lg_file_read(const char *path, size_t limit, size_t *size, lg_error *error)
{
    if (strcmp(path, "-") == 0)
        return read_stream(stdin, "standard input", limit, size, error);
    FILE *stream = fopen(path, "rb");
    if (!stream) {
        lg_fail_errno(error, "cannot open %s", path);
        return NULL;
    }
    char *bytes = read_stream(stream, path, limit, size, error);
    fclose(stream);
    return bytes;
}

#ifdef __wasm__
/* A browser's files are not in the module's memory, so a map would be a copy anyway. */
const void *lg_file_map(const char *path, size_t *size, lg_error *error)
{
    return lg_file_read(path, SIZE_MAX / 2, size, error);
}

void lg_file_unmap(const void *bytes, size_t size)
{
    (void)size;
    free((void *)bytes);
}
#else
const void *lg_file_map(const char *path, size_t *size, lg_error *error)
{
    struct stat status;
    void *bytes = MAP_FAILED;
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    bool is_open = file >= 0 && fstat(file, &status) == 0;
    *size = is_open ? (size_t)status.st_size : 0;
    if (is_open && (!S_ISREG(status.st_mode) || *size == 0))
        lg_fail(error, LG_ERROR_IO, "%s is empty, or not a file", path);
    else if (!is_open || (bytes = mmap(NULL, *size, PROT_READ, MAP_SHARED, file, 0)) == MAP_FAILED)
        lg_fail_errno(error, "cannot read %s", path);
    if (file >= 0)
        close(file);
    return bytes == MAP_FAILED ? NULL : bytes;
}

void lg_file_unmap(const void *bytes, size_t size)
{
    if (bytes)
        munmap((void *)bytes, size);
}
#endif

bool lg_draft_open(lg_draft *draft, const char *path, lg_error *error)
{
    draft->stream = NULL;
    draft->temporary[0] = '\0';
    char *target = realpath(path, NULL);
    bool named = lg_path_format(draft->path, error, "%s", target ? target : path);
    free(target);
    if (!named)
        return false;

    /* Renaming would replace a device, a pipe or a dangling link instead of writing to it. */
    struct stat status;
    if (lstat(draft->path, &status) == 0 && !S_ISREG(status.st_mode)) {
        draft->stream = fopen(path, "wb");
        return draft->stream || lg_fail_errno(error, "cannot write %s", path);
    }
    do {
        if (!lg_path_format(draft->temporary, error, "%s.%ld-%lld.part", draft->path,
                            (long)getpid(), (long long)lg_now_us()))
            return false;
        draft->stream = fopen(draft->temporary, "wbx");
    } while (!draft->stream && errno == EEXIST);
    return draft->stream || lg_fail_errno(error, "cannot write %s", path);
}

static bool commit(lg_draft *draft, bool syncs, lg_error *error)
{
    bool renames = draft->temporary[0] != '\0';
    bool whole = fflush(draft->stream) == 0 && !ferror(draft->stream) &&
                 (!renames || !syncs || fsync(fileno(draft->stream)) == 0) &&
                 (!renames || rename(draft->temporary, draft->path) == 0);
    if (whole)
        draft->temporary[0] = '\0';
    else
        lg_fail_errno(error, "cannot write %s", draft->path);
    lg_draft_discard(draft);
    return whole;
}

bool lg_draft_commit(lg_draft *draft, lg_error *error) { return commit(draft, true, error); }

void lg_draft_discard(lg_draft *draft)
{
    if (!draft->stream)
        return;
    fclose(draft->stream);
    draft->stream = NULL;
    if (draft->temporary[0])
        unlink(draft->temporary);
}

static bool write_whole(const char *path, const void *bytes, size_t size, bool syncs,
                        lg_error *error)
{
    lg_draft draft;
    if (!lg_draft_open(&draft, path, error))
        return false;
    if (size > 0)
        fwrite(bytes, 1, size, draft.stream);
    return commit(&draft, syncs, error);
}

bool lg_file_write(const char *path, const void *bytes, size_t size, lg_error *error)
{
    return write_whole(path, bytes, size, true, error);
}

bool lg_file_write_unsynced(const char *path, const void *bytes, size_t size, lg_error *error)
{
    return write_whole(path, bytes, size, false, error);
}

int lg_file_open_to_append(const char *path, lg_error *error)
{
    int descriptor = open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    if (descriptor < 0)
        lg_fail_errno(error, "cannot write %s", path);
    return descriptor;
}

bool lg_file_append(int descriptor, const char *path, const char *text, lg_error *error)
{
    off_t before = lseek(descriptor, 0, SEEK_END);
    for (size_t left = strlen(text); left > 0;) {
        ssize_t written = write(descriptor, text, left);
        if (written < 0 && errno != EINTR) {
            lg_fail_errno(error, "cannot write %s", path);
            if (before >= 0 && ftruncate(descriptor, before) != 0 && errno != EINVAL)
                lg_fail_within(error, "its last entry is cut short");
            return false;
        }
        text += written > 0 ? written : 0;
        left -= written > 0 ? (size_t)written : 0;
    }
    return true;
}
