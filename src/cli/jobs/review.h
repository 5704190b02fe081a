/* Where the jobs of a plan stand. */
#pragma once

#include "cli/jobs/cut.h"

/* The open jobs of a plan and of all below it, by state. Those that are split include the root. */
typedef struct tally {
    job_list jobs[JOB_SPLIT + 1];
} tally;

/* Of those that are not split. */
size_t tally_unfinished(const tally *self);
void tally_destroy(tally *self);

/*
 * Verifies new results, and joins those of each split job whose parts are all proved. With `mends`
 * it also cuts again each plan that is reconsidered or has a refuted job, and seeds the open jobs.
 * Destroy the tally even after a failure.
 */
bool plan_review(plan *self, const cli_args *args, bool mends, tally *found, lg_error *error);
