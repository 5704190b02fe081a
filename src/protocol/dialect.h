/* What the loop in protocol.c asks of UCI and of XBoard. */
#pragma once

#include "protocol/thinker.h"

typedef struct dialect {
    /* Returns the `session` of the other members, or NULL when memory runs out. */
    void *(*open)(thinker *engine, FILE *output);
    void (*close)(void *session);

    /* False once the client has said to quit. */
    bool (*hear)(void *session, const char *line);
    void (*refuse_long_line)(void *session);

    /* The thinker's search has ended, and waits to be collected. */
    void (*search_ended)(void *session);

    /* No more commands will come: finish a search that has a limit, and stop any other. */
    void (*input_ended)(void *session);
} dialect;

extern const dialect uci_dialect, xboard_dialect;
