/* The searches that `serve` shows: those in the data folder, and those that --watch names. */
#pragma once

#include "api/searches.h"
#include "cli/arguments.h"

typedef struct watched_searches {
    searches operations;
    const cli_args *args;
} watched_searches;

watched_searches watched_searches_of(const cli_args *args);
