/* A solver at work on a job or a plan. It shares wins through the library in the jobs' folder. */
#pragma once

#include "cli/jobs/job.h"

typedef struct worker {
    cli_solver solver;
    job job;
    const char *line;    /* the name of the moves that lead to the job */
    lg_library *library; /* the folder's and the user's; NULL when there is no book */
    job_effort earlier;  /* of the runs before this one */
    char checkpoint[LG_PATH_SIZE], title[SEARCH_TITLE_SIZE];
} worker;

/* Close it even if this fails. `line` must outlive it. */
bool worker_open(worker *self, const cli_args *args, const job *task, const char *line,
                 lg_error *error);
void worker_close(worker *self);

/*
 * Tells the solver of a job's result, if it has one. A proof that is new to the user's library is
 * verified, and shared. `error` says what is damaged.
 */
job_state worker_collect(worker *self, const job *part, lg_error *error);

/* Searches from the job's checkpoint. An answer comes with its proof, unless it is a mere denial.
 */
bool worker_search(worker *self, lg_solution *solution, lg_error *error);

/* False if a later release wrote the job's result, which must then be left alone. */
bool worker_may_redo(const worker *self, lg_error *error);

/* Writes and shares an answer's proof, or else writes word that the attacker has no win. */
bool worker_save(const worker *self, const lg_solution *solution, lg_error *error);

/* Adds a verified win after that line to the libraries. A failure is only reported. */
bool worker_share(const worker *self, const lg_proof *proof, const char *line);
