#include "cli/signals.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

static atomic_bool interrupted;

static void handle(int number, void (*handler)(int), int flags)
{
    struct sigaction action = {.sa_handler = handler, .sa_flags = flags};
    sigemptyset(&action.sa_mask);
    sigaction(number, &action, NULL);
}

/* Dying of the signal itself tells a shell to stop its script too. */
static void end_now(int number)
{
    static const char message[] = "\nlargesse: interrupted\n";
    ssize_t written = write(STDERR_FILENO, message, sizeof message - 1);
    (void)written;
    handle(number, SIG_DFL, 0);
    raise(number);
}

static void ask_to_stop(int number)
{
    if (atomic_exchange(&interrupted, true))
        end_now(number);
}

/* A terminal that closes may send its signal twice, and nobody is there to be impatient. */
static void hang_up(int number)
{
    (void)number;
    atomic_store(&interrupted, true);
}

/* nohup has it ignored, and means that to last. */
static void catch_hang_up(void)
{
    struct sigaction before;
    if (sigaction(SIGHUP, NULL, &before) == 0 && before.sa_handler != SIG_IGN)
        handle(SIGHUP, hang_up, 0);
}

void cli_signals_init(void)
{
    handle(SIGPIPE, SIG_IGN, 0);
    handle(SIGXFSZ, SIG_IGN, 0);
    handle(SIGINT, end_now, 0);
}

bool cli_interrupted(void) { return atomic_load_explicit(&interrupted, memory_order_relaxed); }

void cli_clear_interrupt(void) { atomic_store(&interrupted, false); }

static bool is_requested(void *context)
{
    (void)context;
    return cli_interrupted();
}

lg_cancel cli_catch_interrupt(void)
{
    handle(SIGINT, ask_to_stop, 0);
    handle(SIGTERM, ask_to_stop, 0);
    catch_hang_up();
    return (lg_cancel){is_requested, NULL};
}

static void stop_and_end_input(int number)
{
    int saved_errno = errno, nothing = open("/dev/null", O_RDONLY);
    if (nothing > STDIN_FILENO) {
        dup2(nothing, STDIN_FILENO);
        close(nothing);
    }
    errno = saved_errno;
    ask_to_stop(number);
}

void cli_catch_interrupt_as_filter(void)
{
    handle(SIGINT, stop_and_end_input, SA_RESTART);
    handle(SIGTERM, stop_and_end_input, SA_RESTART);
}
