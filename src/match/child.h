/* Another program, spoken to by lines. It may die, stall or babble, and nothing here waits on. */
#pragma once

#include "protocol/lines.h"

#include <largesse/base.h>

#include <stdio.h>
#include <sys/types.h>

typedef struct child {
    pid_t pid; /* 0 when it is not running */
    int input;
    bool is_deaf; /* a write has failed */
    FILE *log;    /* receives both sides of the talk, or NULL */
    lg_cancel cancel;
    line_reader output;
} child;

typedef enum child_news { CHILD_SPOKE, CHILD_LATE, CHILD_GONE, CHILD_CANCELLED } child_news;

/* The shell splits `command`. `log` and `cancel` are set beforehand. SIGPIPE must be ignored. */
bool child_start(child *self, const char *command, lg_error *error);

/* Gives it so long to exit, then kills it and whatever it started. Safe if it is not running. */
void child_stop(child *self, int grace_ms);

/* Sends a line. A failure shows when the answer is awaited. */
__attribute__((format(printf, 2, 3))) void child_say(child *self, const char *format, ...);

/* Waits for a line until `deadline_ms`, by lg_now_ms(). The line lasts until the next call. */
child_news child_listen(child *self, int64_t deadline_ms, const char **line);
