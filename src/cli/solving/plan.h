/*
 * The files of a split search, all in one folder:
 *
 *     plan.json        the root, the attacker, its moves down to the jobs, and the jobs' names
 *     plan.checkpoint  the search that chose those moves
 *     NAME.job         one position, with the rules and the attacker
 *     NAME.checkpoint  a job that was stopped
 *     NAME.lgp         its result: a proof that one side wins
 *     NAME.refuted     or else word that the attacker has no win
 */
#pragma once

#include "cli/solving/solver.h"

/* What a job asks, and a plan too: does the attacker win here? */
typedef struct job {
    lg_position position;
    lg_color attacker;
    char stem[LG_PATH_SIZE]; /* its file's path without the ending */
} job;

typedef enum job_state { JOB_PROVED, JOB_REFUTED, JOB_STOPPED, JOB_DAMAGED, JOB_MISSING } job_state;
enum { JOB_STATES = JOB_MISSING + 1 };

const char *job_state_name(job_state state);

bool job_read(job *self, const char *path, lg_error *error);

/* The path of the job's file with that ending: ".lgp". */
const char *job_path(const job *self, const char *ending, char path[LG_PATH_SIZE]);

/* Tells the solver of the job's result, if it has one. `error` says what is damaged. */
job_state job_collect(const job *self, cli_solver *into, lg_error *error);

/* False if a later release wrote the job's result, which must then be left alone. */
bool job_may_redo(const job *self, lg_error *error);

/* Writes an answer's proof to the job's file, or else word that the attacker has no win. */
bool job_save_result(const job *self, const lg_solution *solution, lg_error *error);

typedef struct plan {
    job root;
    LG_ARRAY(job) jobs;
    size_t open_start; /* the jobs before this one are an earlier split's, kept for their results */
    LG_ARRAY(lg_steering) steering;
} plan;

bool plan_init(plan *self, const char *folder, const lg_position *root, lg_color attacker,
               lg_error *error);
bool plan_exists(const char *folder);

/* Destroy the plan even if this fails. */
bool plan_read(plan *self, const char *folder, lg_error *error);
void plan_destroy(plan *self);

/* Steers the search by the plan's moves. */
bool plan_steer(const plan *self, cli_solver *work, lg_error *error);

/* Makes the frontier's parts the open jobs, and writes their files and then the plan's. */
bool plan_write(plan *self, const char *folder, const lg_frontier *frontier, lg_error *error);
