#include "arena/game_file.h"

#include "base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

int open_to_append(const char *path, lg_error *error)
{
    int descriptor = open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    if (descriptor < 0)
        lg_fail_errno(error, "cannot write %s", path);
    return descriptor;
}

bool append_whole(int descriptor, const char *path, const char *text, lg_error *error)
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

bool date_game_today(lg_pgn *pgn, lg_error *error)
{
    char date[16];
    time_t now = time(NULL);
    struct tm today;
    strftime(date, sizeof date, "%Y.%m.%d", localtime_r(&now, &today));
    return lg_pgn_set_tag(pgn, "Date", date, error);
}
