/* The engine as other programs drive it. */
#pragma once

#include "protocol/channel.h"
#include "protocol/stand_in.h"
#include "tablebase/set.h"

#include <largesse/engine.h>

#include <stdio.h>

typedef struct protocol_setup {
    channel *input;
    FILE *output;
    const lg_tb_set *tablebases;
    struct lg_library *library; /* may be NULL */
    int threads, hash_mb;       /* first values for these options, or 0 */
    bool offers_take_me;        /* through an extension of UCI that `largesse match` speaks */
    stand_in stand_in;          /* zeroed, for the engine itself */
} protocol_setup;

/* Speaks XBoard if the first line says so, else UCI, until `quit` or either stream ends. */
bool protocol_serve(const protocol_setup *setup, lg_error *error);

/*
 * The same talk from a string, for tests and fuzzers. No engine is made and no file is touched. A
 * search finds the first legal move, and ends at the next empty line unless something ends it
 * first.
 */
void protocol_rehearse(const char *script, FILE *output);
