/* Many games, each worked on by one of several coaches, with the results given in order. */
#pragma once

#include "cli/cli.h"

#include <largesse/coach.h>

typedef struct review_pool_job {
    int64_t number; /* from 0, skipped games included */
    lg_pgn *pgn;    /* NULL when the games are not read from files */
    lg_game game;   /* its main line */
    void *result;   /* zeroed at first */
} review_pool_job;

typedef struct review_pool_task {
    const char *doing; /* "reviewing" */
    lg_pgn_options reading;
    int64_t game_count; /* above 0, this many empty jobs replace the operands' games */
    bool one_at_a_time; /* one coach has all the threads */
    size_t result_size;
    /* On any thread. */
    bool (*work)(void *context, lg_coach *coach, review_pool_job *job, lg_error *error);
    /* After work that succeeded; in order, and on one thread at a time. */
    bool (*deliver)(void *context, review_pool_job *job, lg_error *error);
    /* Frees what a result holds; may be NULL. */
    void (*release)(void *result);
    void *context;
} review_pool_task;

#define REVIEW_POOL_SKIP_OPTION                                                                    \
    {                                                                                              \
        "skip", CLI_INTEGER, "N", "pass over the first N games, to resume", "0", .max = 1e12       \
    }

/* Reads --threads, --hash and --skip. A bad game is reported in its place. Returns the status. */
int review_pool_run(const cli_args *args, const review_pool_task *task);
