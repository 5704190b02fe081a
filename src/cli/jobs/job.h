/*
 * A job: one question, and the files that are named after it.
 *
 *     NAME.job         the position, with the rules and the attacker
 *     NAME.checkpoint  its search, while it has no result
 *     NAME.json        its plan, once it has been split
 *     NAME.lgp         its result: a proof that one side wins
 *     NAME.refuted     or else word that the attacker has no win
 *     NAME.effort      what its result took
 */
#pragma once

#include "cli/solving/solver.h"
#include "cli/status/naming.h"
#include "proof/line_name.h"
#include "solver/frontier.h"

/* Does the attacker win here? */
typedef struct job {
    lg_position position;
    lg_color attacker;
    char folder[LG_PATH_SIZE - 256];
    char name[LG_LINE_NAME_SIZE]; /* mostly its moves, "g1f3-e7e5-f3e5"; or JOB_ROOT */
    lg_part_line line;            /* from the root of its plan; -1 long if that is not known */
} job;

#define JOB_ROOT "plan"

typedef LG_ARRAY(job) job_list;

typedef enum job_state {
    JOB_PROVED,
    JOB_REFUTED,
    JOB_RUNNING,
    JOB_STOPPED,
    JOB_DAMAGED,
    JOB_MISSING,
    JOB_SPLIT,
} job_state;

const char *job_state_name(job_state state);

static inline bool job_state_is_result(job_state state) { return state <= JOB_REFUTED; }

bool job_place(job *self, const char *folder, const char *name, lg_error *error);

/* The path of the job's file with that ending: ".lgp". */
const char *job_path(const job *self, const char *ending, char path[LG_PATH_SIZE]);
bool job_has(const job *self, const char *ending);

/* The moves that `line` names, in SAN, if they lead to the job from the usual start; else NULL. */
const char *job_title(const job *self, const char *line, char title[SEARCH_TITLE_SIZE]);

bool job_read(job *self, const char *path, lg_error *error);
bool job_write(const job *self, lg_error *error);

/* A file of JSON that begins with the job's question, and has `kind` for the key of its version. */
json_t *job_read_question(job *self, const char *path, const char *kind, int version,
                          lg_error *error);
bool job_write_question(const job *self, const char *path, const char *kind, int version,
                        json_t *more, lg_error *error);

/* Not for the process that runs it, which would lose its lock. */
bool job_is_running(const job *self);

/* By its files alone: of a proof it checks the checksum and the root. `size` may be NULL. */
job_state job_state_of(const job *self, uint64_t *size);

typedef struct job_effort {
    double nodes, seconds;
} job_effort;

/* Of all its runs, as far as its files tell. */
job_effort job_effort_of(const job *self);
bool job_write_effort(const job *self, job_effort effort, lg_error *error);

/* Lets a job that has no checkpoint start from its parent's. If that fails it starts afresh. */
void job_seed(const job *self, const job *parent);

/* Unless it is running. */
void job_remove_checkpoint(const job *self);
