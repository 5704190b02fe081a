/* Making and mending plans. */
#pragma once

#include "cli/jobs/plan.h"
#include "cli/jobs/worker.h"

/* Zeroed limits are none. */
typedef struct cut_request {
    double seconds;
    uint64_t nodes;
    size_t count; /* about how many jobs to make */
} cut_request;

/* The options that cut_request_of() reads, but for --count. */
#define CUT_OPTIONS                                                                                \
    {"time", CLI_NUMBER,   "SECONDS", "to search for the winner's moves",                          \
     "10",   .min = 0.001, .max = 1e9},                                                            \
    {                                                                                              \
        "nodes", CLI_INTEGER, "N", "the same, in nodes", .min = 1                                  \
    }

cut_request cut_request_of(const cli_args *args);

/* Tells the worker of the plan's results, and steers it by its moves unless one is refuted. */
bool plan_take_up(const plan *self, worker *work, lg_error *error);

/*
 * Searches at the plan's root, and makes jobs of what is left. If nothing is, the root gets its
 * result, whose value `value` gets unless it is NULL.
 */
bool plan_cut(plan *self, worker *work, cut_request request, lg_value *value, lg_error *error);

/* The two in turn, with a worker of its own. */
bool plan_cut_again(plan *self, const cli_args *args, cut_request request, lg_error *error);
