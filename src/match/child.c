#include "match/child.h"

#include "base/clock.h"
#include "base/error.h"
#include "protocol/words.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

enum { CANCEL_CHECK_MS = 100, WRITE_PATIENCE_MS = 5000 };

/* No child may inherit another's pipes, and macOS has no pipe2() to prevent that in one step. */
static pthread_mutex_t spawning = PTHREAD_MUTEX_INITIALIZER;

static bool open_pipe(int ends[2])
{
    if (pipe(ends) != 0)
        return false;
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    return true;
}

/* In a process group of its own, so that Ctrl-C reaches only us and is not taken for a crash. */
static int spawn(pid_t *pid, char *script, int input, int output)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);

    sigset_t usual;
    sigemptyset(&usual);
    sigaddset(&usual, SIGPIPE);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &usual);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);

    char *arguments[] = {"sh", "-c", script, NULL};
    int failure = posix_spawn(pid, "/bin/sh", &actions, &attributes, arguments, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

bool child_start(child *self, const char *command, lg_error *error)
{
    char script[1 << 14];
    if (snprintf(script, sizeof script, "exec %s", command) >= (int)sizeof script)
        return lg_fail(error, LG_ERROR_LIMIT, "the command is too long");

    int to[2] = {-1, -1}, from[2] = {-1, -1};
    pthread_mutex_lock(&spawning);
    int failure =
        open_pipe(to) && open_pipe(from) ? spawn(&self->pid, script, to[0], from[1]) : errno;
    pthread_mutex_unlock(&spawning);
    close(to[0]);
    close(from[1]);
    if (failure) {
        close(to[1]);
        close(from[0]);
        self->pid = 0;
        errno = failure;
        return lg_fail_errno(error, "cannot start it");
    }
    fcntl(to[1], F_SETFL, O_NONBLOCK);
    self->input = to[1];
    self->is_deaf = false;
    line_reader_init(&self->output, from[0]);
    return true;
}

void child_stop(child *self, int grace_ms)
{
    if (!self->pid)
        return;
    close(self->input);
    const char *line;
    int64_t deadline_ms = lg_now_ms() + grace_ms;
    while (child_listen(self, deadline_ms, &line) == CHILD_SPOKE) {
    }
    kill(-self->pid, SIGKILL);
    while (waitpid(self->pid, NULL, 0) < 0 && errno == EINTR) {
    }
    close(self->output.descriptor);
    self->pid = 0;
}

static void log_line(const child *self, char direction, const char *line)
{
    for (const char *rest = line; self->log && *rest; rest += *rest == '\n') {
        int length = (int)strcspn(rest, "\n");
        fprintf(self->log, "%.3f %ld %c %.*s\n", (double)lg_now_ms() / 1000, (long)self->pid,
                direction, length, rest);
        rest += length;
    }
}

static bool write_all(int descriptor, const char *bytes, size_t size)
{
    while (size > 0) {
        ssize_t written = write(descriptor, bytes, size);
        if (written >= 0) {
            bytes += written;
            size -= (size_t)written;
        } else if ((errno != EAGAIN && errno != EINTR) ||
                   poll(&(struct pollfd){descriptor, POLLOUT, 0}, 1, WRITE_PATIENCE_MS) == 0) {
            return false;
        }
    }
    return true;
}

void child_say(child *self, const char *format, ...)
{
    if (self->is_deaf)
        return;
    char *line = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&line, &size);
    self->is_deaf = true;
    if (!stream)
        return;
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stream, format, arguments);
    va_end(arguments);
    if (fclose(stream) == 0) {
        log_line(self, '<', line);
        line[size] = '\n';
        self->is_deaf = !write_all(self->input, line, size + 1);
    }
    free(line);
}

child_news child_listen(child *self, int64_t deadline_ms, const char **line)
{
    for (;;) {
        line_status status = line_reader_next(&self->output, line);
        if (status == LINE_READY) {
            log_line(self, '>', *line);
            return CHILD_SPOKE;
        }
        if (lg_cancelled(&self->cancel))
            return CHILD_CANCELLED;
        if (status == LINE_ENDED || self->is_deaf)
            return CHILD_GONE;
        int64_t left_ms = deadline_ms - lg_now_ms();
        if (left_ms < 0)
            return CHILD_LATE;
        struct pollfd source = {self->output.descriptor, POLLIN, 0};
        if (status == LINE_PENDING && poll(&source, 1, narrowed(left_ms, 1, CANCEL_CHECK_MS)) > 0)
            line_reader_fill(&self->output);
    }
}
