#include "cli/status/annex.h"

#include "base/error.h"
#include "json/values.h"

#include <dirent.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { VERSION = 1, MOST_BYTES = 1 << 24, KEY_SIZE = 32 };

bool annex_path(const char *checkpoint, const char *name, char path[LG_PATH_SIZE], lg_error *error)
{
    return lg_path_format(path, error, "%s" ANNEX_ENDING "/%s", checkpoint, name);
}

int annex_lock(const char *checkpoint, lg_error *error)
{
    char path[LG_PATH_SIZE];
    if (!annex_path(checkpoint, "", path, error) || !lg_make_folders(path, error) ||
        !annex_path(checkpoint, "lock", path, error))
        return -1;
    int lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (lock < 0)
        lg_error_set_errno(error, "cannot write %s", path);
    else /* where there are no locks, the search just looks stopped */
        (void)fcntl(lock, F_SETLK, &(struct flock){.l_type = F_RDLCK, .l_whence = SEEK_SET});
    return lock;
}

bool annex_is_locked(const char *checkpoint)
{
    char path[LG_PATH_SIZE];
    struct flock holder = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
    int lock = annex_path(checkpoint, "lock", path, NULL) ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    if (lock < 0)
        return false;
    bool is_locked = fcntl(lock, F_GETLK, &holder) == 0 && holder.l_type != F_UNLCK;
    close(lock);
    return is_locked;
}

/* Removes the files whose names are `prefix` and then a match of `pattern`. */
static void remove_files(const char *folder, const char *prefix, const char *pattern)
{
    DIR *files = opendir(folder);
    if (!files)
        return;
    for (const struct dirent *file; (file = readdir(files));)
        if (strncmp(file->d_name, prefix, strlen(prefix)) == 0 &&
            fnmatch(pattern, file->d_name + strlen(prefix), 0) == 0)
            unlinkat(dirfd(files), file->d_name, 0);
    closedir(files);
}

void annex_tidy(const char *checkpoint)
{
    static const char draft[] = "*.[0-9]*-[0-9]*.part";
    static const char *const own[] = {"wins-*.sqlite*", "status.json", "advice.json", NULL};
    char annex[LG_PATH_SIZE], copy[LG_PATH_SIZE];
    if (annex_is_locked(checkpoint) || !annex_path(checkpoint, "", annex, NULL) ||
        !lg_path_format(copy, NULL, "%s", checkpoint))
        return;
    remove_files(dirname(copy), lg_path_name(checkpoint), draft + 1);
    remove_files(annex, "", draft);
    remove_files(annex, "", "lock");
    for (const char *const *pattern = own; *pattern && access(checkpoint, F_OK) != 0; pattern++)
        remove_files(annex, "", *pattern);
    rmdir(annex); /* if that has emptied it */
}

static bool json_path(const char *checkpoint, const char *name, char path[LG_PATH_SIZE],
                      char key[KEY_SIZE], lg_error *error)
{
    snprintf(key, KEY_SIZE, "largesse-%s", name);
    return lg_path_format(path, error, "%s" ANNEX_ENDING "/%s.json", checkpoint, name);
}

bool annex_has(const char *checkpoint, const char *name)
{
    char path[LG_PATH_SIZE], key[KEY_SIZE];
    return json_path(checkpoint, name, path, key, NULL) && access(path, F_OK) == 0;
}

json_t *annex_read(const char *checkpoint, const char *name, lg_error *error)
{
    char path[LG_PATH_SIZE], key[KEY_SIZE];
    size_t size;
    char *text = json_path(checkpoint, name, path, key, error)
                     ? lg_file_read(path, MOST_BYTES, &size, error)
                     : NULL;
    if (!text)
        return NULL;
    json_t *object = json_loadb(text, size, 0, NULL);
    free(text);
    json_int_t version = json_integer_value(json_object_get(object, key));
    if (version == VERSION)
        return object;
    json_decref(object);
    if (version > VERSION)
        lg_error_set(error, LG_ERROR_UNSUPPORTED, "%s is from a later Largesse", path);
    else
        lg_error_set(error, LG_ERROR_DAMAGED, "%s is cut short or damaged", path);
    return NULL;
}

bool annex_write(const char *checkpoint, const char *name, json_t *object, lg_error *error)
{
    char path[LG_PATH_SIZE], key[KEY_SIZE];
    bool is_named = json_path(checkpoint, name, path, key, error);
    json_t *whole = object ? json_joined(json_pack("{si}", key, VERSION), object) : NULL;
    char *text = json_dumps(whole, JSON_COMPACT);
    json_decref(whole);
    bool written =
        is_named && (text ? lg_file_write(path, text, strlen(text), error) : lg_fail_memory(error));
    free(text);
    return written;
}
