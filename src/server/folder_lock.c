#include "server/folder_lock.h"

#include "base/error.h"
#include "base/file.h"
#include "server/server.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

static const struct flock whole_file = {.l_type = F_WRLCK, .l_whence = SEEK_SET};

static bool name_holder(int lock, const char *folder, lg_error *error)
{
    struct flock holder = whole_file;
    char url[URL_SIZE] = "";
    fcntl(lock, F_GETLK, &holder);
    bool listens = pread(lock, url, sizeof url - 1, 0) > 0;
    return lg_fail(error, LG_ERROR_IO,
                   "another server (process %ld) %s%s has the games of %s: use it, stop it, or "
                   "give this one its own --data",
                   (long)holder.l_pid, listens ? "at " : "that is starting", url, folder);
}

static bool take(int lock, const char *folder, lg_error *error)
{
    if (fcntl(lock, F_SETLK, &whole_file) == 0)
        return ftruncate(lock, 0) == 0 || lg_fail_errno(error, "cannot write in %s", folder);
    if (errno == EACCES || errno == EAGAIN)
        return name_holder(lock, folder, error);
    return lg_fail_errno(error, "cannot lock %s", folder);
}

int folder_lock_take(const char *folder, lg_error *error)
{
    char path[LG_PATH_SIZE];
    if (!lg_path_format(path, error, "%s/server.lock", folder))
        return -1;
    int lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (lock < 0)
        lg_error_set_errno(error, "cannot write %s", path);
    else if (take(lock, folder, error))
        return lock;
    else
        close(lock);
    return -1;
}

bool folder_lock_sign(int lock, const char *url, lg_error *error)
{
    return pwrite(lock, url, strlen(url), 0) >= 0 ||
           lg_fail_errno(error, "cannot write server.lock");
}
