#include "cli/signals.h"

#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

static atomic_bool interrupted;

static void handle(int number, void (*handler)(int))
{
    struct sigaction action = {.sa_handler = handler};
    sigemptyset(&action.sa_mask);
    sigaction(number, &action, NULL);
}

/* Dying of the signal itself tells a shell to stop its script too. */
static void end_now(int number)
{
    static const char message[] = "\nlargesse: interrupted\n";
    ssize_t written = write(STDERR_FILENO, message, sizeof message - 1);
    (void)written;
    handle(number, SIG_DFL);
    raise(number);
}

static void ask_to_stop(int number)
{
    if (atomic_exchange(&interrupted, true))
        end_now(number);
}

void cli_signals_init(void)
{
    handle(SIGPIPE, SIG_IGN);
    handle(SIGXFSZ, SIG_IGN);
    handle(SIGINT, end_now);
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
    handle(SIGINT, ask_to_stop);
    handle(SIGTERM, ask_to_stop);
    return (lg_cancel){is_requested, NULL};
}
