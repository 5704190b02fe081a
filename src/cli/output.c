#include "cli/output.h"

#include "base/clock.h"
#include "cli/command.h"

#include <errno.h>
#include <inttypes.h>
#include <poll.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { TERMINAL_INTERVAL_MS = 200, LOG_INTERVAL_MS = 5000 };

static struct {
    pthread_mutex_t lock;
    int64_t due_ms;
    bool on_terminal;
    bool showing;
} progress = {.lock = PTHREAD_MUTEX_INITIALIZER};

static int output_errno;

/* A line that wrapped could not be redrawn. */
static void draw_progress(const char *line)
{
    struct winsize size;
    bool known = ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0;
    fprintf(stderr, "\r%.*s\033[K", (known ? size.ws_col : 80) - 1, line);
    progress.showing = true;
}

void cli_progress(const char *format, ...)
{
    int64_t now = lg_now_ms();
    pthread_mutex_lock(&progress.lock);
    bool first = progress.due_ms == 0;
    if (first)
        progress.on_terminal = isatty(STDERR_FILENO);
    if (now >= progress.due_ms) {
        progress.due_ms = now + (progress.on_terminal ? TERMINAL_INTERVAL_MS : LOG_INTERVAL_MS);
        char line[512];
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(line, sizeof line, format, arguments);
        va_end(arguments);
        if (!first && progress.on_terminal)
            draw_progress(line);
        else if (!first)
            fprintf(stderr, "%s\n", line);
    }
    pthread_mutex_unlock(&progress.lock);
}

void cli_progress_end(void)
{
    pthread_mutex_lock(&progress.lock);
    if (progress.showing)
        fputs("\r\033[K", stderr);
    progress.showing = false;
    pthread_mutex_unlock(&progress.lock);
}

/* The write may have failed long ago or on another thread, so errno is trusted only so far. */
static int cause_of_failure(int last_errno)
{
    struct pollfd output = {.fd = STDOUT_FILENO, .events = POLLOUT};
    if (poll(&output, 1, 0) > 0 && (output.revents & (POLLERR | POLLHUP)))
        return EPIPE;
    bool plausible = last_errno == ENOSPC || last_errno == EDQUOT || last_errno == EFBIG ||
                     last_errno == EPIPE || last_errno == EBADF;
    return plausible ? last_errno : EIO;
}

bool cli_flush(void)
{
    if ((fflush(stdout) != 0 || ferror(stdout)) && !output_errno)
        output_errno = cause_of_failure(errno);
    return !output_errno;
}

int cli_fail(const char *format, ...)
{
    cli_progress_end();
    cli_flush();
    va_list arguments;
    va_start(arguments, format);
    fputs("largesse: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    return CLI_FAILED;
}

int cli_report(const lg_error *error)
{
    cli_fail("%s", error->message);
    return error->code == LG_ERROR_CANCELLED ? CLI_INTERRUPTED : CLI_FAILED;
}

void cli_warn(void *context, const char *message)
{
    (void)context;
    cli_fail("%s", message);
}

int cli_report_item(const lg_error *error, bool as_json)
{
    if (as_json)
        cli_print_json(error_to_json(error));
    return cli_report(error);
}

bool cli_print_json(json_t *value)
{
    cli_progress_end();
    char *line = json_dumps(value, JSON_COMPACT | JSON_ENCODE_ANY | JSON_REAL_PRECISION(10));
    json_decref(value);
    if (line)
        puts(line);
    else
        output_errno = ENOMEM;
    free(line);
    return cli_flush();
}

int cli_finish_output(int status)
{
    cli_progress_end();
    if (cli_flush())
        return status;
    if (output_errno == EPIPE)
        return cli_fail("stopped, because the output was closed");
    return cli_fail("cannot write the output: %s", strerror(output_errno));
}

void cli_show_count(uint64_t done, uint64_t total)
{
    cli_progress("%" PRIu64 " of %" PRIu64, done, total);
}
