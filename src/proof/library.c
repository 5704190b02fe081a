/*
 * A library is a folder of the book's kind of file. Each is named after its line and its checksum,
 * "e2e3-a7a6.0123456789abcdef.lgp". So no file is ever replaced, writers need no lock, and a proof
 * that was dropped in without being verified is known by its name.
 */
#include "proof/library.h"

#include "base/clock.h"
#include "base/file.h"

#include <dirent.h>
#include <inttypes.h>
#include <pthread.h>
#include <sys/stat.h>

/* A folder's date may count only seconds, so one that has just changed is read again. */
enum { SETTLING_MS = 2000, ENDING_SIZE = sizeof ".0123456789abcdef.lgp" };

typedef struct mapped_file {
    ino_t inode;
    lg_embedded_file source; /* its name is the path */
    lg_book_file file;
    char path[];
} mapped_file;

typedef struct watched_folder {
    char path[LG_PATH_SIZE];
    time_t changed;
    int64_t read_ms;
    bool is_settled;
    LG_ARRAY(mapped_file *) seen; /* the refused ones too */
} watched_folder;

struct lg_library {
    pthread_mutex_t lock;
    LG_ARRAY(watched_folder) folders; /* the first is written to */
    LG_ARRAY(const lg_book_file *) files;
    void (*warn)(void *context, const char *message);
    void *context;
};

static const char *ending_of(const uint8_t *end, char ending[ENDING_SIZE])
{
    uint64_t checksum;
    memcpy(&checksum, end - LG_CHECKSUM_SIZE, sizeof checksum);
    (void)snprintf(ending, ENDING_SIZE, ".%016" PRIx64 ".lgp", checksum);
    return ending;
}

static bool ends_with(const char *text, const char *ending)
{
    size_t length = strlen(text);
    return length >= strlen(ending) && strcmp(text + length - strlen(ending), ending) == 0;
}

static bool map_file(mapped_file *self, lg_error *error)
{
    size_t size;
    char ending[ENDING_SIZE];
    const uint8_t *bytes = lg_file_map(self->path, &size, error);
    if (!bytes)
        return false;
    self->source = (lg_embedded_file){self->path, bytes, .size = size};
    if (!lg_stored_check(&lg_proof_format, bytes, size, error))
        return lg_fail_within(error, "%s", self->path);
    if (!ends_with(self->path, ending_of(bytes + size, ending)))
        return lg_fail(error, LG_ERROR_DAMAGED, "%s: it was not verified and added", self->path);
    return lg_book_file_open(&self->file, &self->source, error);
}

/* A file that was mended has the name that it had, but is another file. */
static bool has_seen(const watched_folder *folder, const char *path, ino_t inode)
{
    for (size_t i = 0; i < folder->seen.count; i++)
        if (folder->seen.items[i]->inode == inode && strcmp(folder->seen.items[i]->path, path) == 0)
            return true;
    return false;
}

static bool take_in(lg_library *library, watched_folder *folder, const char *name, lg_error *error)
{
    char path[LG_PATH_SIZE];
    struct stat status;
    if (!lg_path_format(path, error, "%s/%s", folder->path, name))
        return false;
    if (stat(path, &status) != 0 || has_seen(folder, path, status.st_ino))
        return true;
    size_t path_size = strlen(path) + 1;
    mapped_file *added = calloc(1, sizeof *added + path_size);
    if (!added || !LG_ARRAY_PUSH(&folder->seen, added, error)) {
        free(added);
        return lg_fail_memory(error);
    }
    added->inode = status.st_ino;
    memcpy(added->path, path, path_size);
    return map_file(added, error) && LG_ARRAY_PUSH(&library->files, &added->file, error);
}

static void pass_over(const lg_library *library, const lg_error *why)
{
    lg_error warning;
    lg_error_set(&warning, why->code, "%s; the library does without it", why->message);
    if (library->warn)
        library->warn(library->context, warning.message);
}

static int is_proof(const struct dirent *entry) { return ends_with(entry->d_name, ".lgp"); }

/* In order of name, since the first file that has a position answers for it. */
static void read_folder(lg_library *library, watched_folder *folder)
{
    lg_error error;
    struct dirent **entries = NULL;
    int count = scandir(folder->path, &entries, is_proof, alphasort);
    if (count < 0 && !lg_fail_errno(&error, "cannot read %s", folder->path))
        pass_over(library, &error);
    for (int i = 0; i < count; i++) {
        if (!take_in(library, folder, entries[i]->d_name, &error))
            pass_over(library, &error);
        free(entries[i]);
    }
    free((void *)entries);
}

static void watch(lg_library *library, watched_folder *folder)
{
    struct stat status;
    if (stat(folder->path, &status) != 0)
        return;
    int64_t now = lg_now_ms();
    bool has_changed = status.st_mtime != folder->changed;
    if (!has_changed && (folder->is_settled || now - folder->read_ms < SETTLING_MS))
        return;
    folder->changed = status.st_mtime;
    folder->read_ms = now;
    folder->is_settled = !has_changed;
    read_folder(library, folder);
}

size_t lg_library_refresh(lg_library *library)
{
    pthread_mutex_lock(&library->lock);
    for (size_t i = 0; i < library->folders.count; i++)
        watch(library, &library->folders.items[i]);
    size_t count = library->files.count;
    pthread_mutex_unlock(&library->lock);
    return count;
}

lg_book_file lg_library_file(lg_library *library, size_t index)
{
    pthread_mutex_lock(&library->lock);
    lg_book_file file = *library->files.items[index];
    pthread_mutex_unlock(&library->lock);
    return file;
}

bool lg_library_include(lg_library *library, const char *folder, lg_error *error)
{
    watched_folder added = {.changed = -1};
    pthread_mutex_lock(&library->lock);
    bool ok = lg_path_format(added.path, error, "%s", folder) &&
              LG_ARRAY_PUSH(&library->folders, added, error);
    pthread_mutex_unlock(&library->lock);
    return ok;
}

lg_library *lg_library_open(const char *folder, void (*warn)(void *context, const char *message),
                            void *context, lg_error *error)
{
    lg_library *library = malloc(sizeof *library);
    if (!library) {
        lg_fail_memory(error);
        return NULL;
    }
    *library = (lg_library){PTHREAD_MUTEX_INITIALIZER, .warn = warn, .context = context};
    if (lg_library_include(library, folder, error))
        return library;
    lg_library_close(library);
    return NULL;
}

void lg_library_close(lg_library *library)
{
    if (!library)
        return;
    for (size_t i = 0; i < library->folders.count; i++) {
        watched_folder *folder = &library->folders.items[i];
        for (size_t j = 0; j < folder->seen.count; j++) {
            mapped_file *file = folder->seen.items[j];
            lg_file_unmap(file->source.bytes, file->source.size);
            free(file);
        }
        free((void *)folder->seen.items);
    }
    free(library->folders.items);
    free((void *)library->files.items);
    free(library);
}

bool lg_library_accepts(const lg_proof *proof, lg_error *error)
{
    if (proof->claim != LG_CLAIM_WIN || proof->root.rules.variant == LG_TAKEME)
        return lg_fail(error, LG_ERROR_UNSUPPORTED,
                       "only wins can be combined, and none of Take Me");
    return lg_book_takes_basis(proof->basis, error);
}

static bool write_file(lg_library *library, const char *stem, const lg_bytes *bytes,
                       lg_error *error)
{
    char ending[ENDING_SIZE], path[LG_PATH_SIZE];
    watched_folder *own = &library->folders.items[0];
    return lg_make_folders(own->path, error) &&
           lg_path_format(path, error, "%s/%s%s", own->path, stem,
                          ending_of(bytes->items + bytes->count, ending)) &&
           lg_stored_may_replace(&lg_proof_format, path, error) &&
           lg_file_write(path, bytes->items, bytes->count, error) &&
           take_in(library, own, lg_path_name(path), error);
}

bool lg_library_add(lg_library *library, const lg_proof *proof, const lg_game *line,
                    lg_error *error)
{
    char stem[LG_LINE_NAME_SIZE];
    bool is_named = line && lg_book_line_leads_to(line, &proof->root) &&
                    lg_line_name(line->moves, line->plies, stem, NULL);
    lg_bytes bytes = {0};
    bool ok = lg_library_accepts(proof, error) &&
              lg_proof_to_binary(proof, LG_INDEX_POSITIONS, &bytes, error);
    pthread_mutex_lock(&library->lock);
    ok = ok && write_file(library, is_named ? stem : LG_NO_LINE, &bytes, error);
    pthread_mutex_unlock(&library->lock);
    free(bytes.items);
    return ok;
}
