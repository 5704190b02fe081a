/*
 * A plan: how a job is split. If the attacker plays its moves and wins each of its jobs, it wins at
 * the root. The folder's own is that of JOB_ROOT, and any of its jobs may have one in turn.
 */
#pragma once

#include "cli/jobs/job.h"

/* Each split of a split goes deeper into the game, so only a loop of files comes near this. */
enum { PLAN_MOST_DEPTH = 64 };

typedef struct plan {
    job root;
    char line[LG_LINE_NAME_SIZE]; /* what the names of its jobs begin with */
    int depth;                    /* how many plans lie above it */
    double nodes;                 /* that the search at its root had spent when it was cut */
    job_list jobs;
    size_t open_start; /* the jobs before this one are an earlier split's, kept for their files */
    lg_steering_list steering;
} plan;

/* Each must be destroyed even if it fails. */
bool plan_read(plan *self, const char *folder, lg_error *error);
bool plan_read_below(plan *self, const job *root, int depth, lg_error *error);
void plan_destroy(plan *self);

/* Makes the frontier's parts the open jobs, and writes the plan's own file. */
bool plan_write(plan *self, const lg_frontier *frontier, const lg_part_line *lines,
                lg_error *error);

/*
 * Leaves a job file for just those jobs, of this plan and all below, that are open and not split.
 * Removes the checkpoints that a result has made needless, which `is_finished` says of all.
 */
bool plan_issue(const plan *self, bool is_finished, lg_error *error);
