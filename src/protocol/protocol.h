/* The engine as other programs drive it. */
#pragma once

#include <largesse/engine.h>

#include <stdio.h>

typedef struct protocol_setup {
    int input; /* a file descriptor */
    FILE *output;
    const char *data_folder; /* NULL keeps the tables in memory */
    int threads, hash_mb;    /* first values for these options, or 0 */
    bool offers_take_me;     /* through an extension of UCI that `largesse match` speaks */
} protocol_setup;

/* Speaks XBoard if the first line says so, else UCI, until `quit` or either stream ends. */
bool protocol_serve(const protocol_setup *setup, lg_error *error);
