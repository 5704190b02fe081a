#pragma once

#include "cli/solving/plan.h"

extern const cli_command jobs_split, jobs_run, jobs_merge;

/* Whether a solution says either way if the job's attacker wins. */
bool job_is_answered(const job *self, const lg_solution *solution);

/* Writes such a solution's proof to the job's file, or else word that the attacker has no win. */
bool job_save_result(const job *self, const lg_solution *solution, lg_error *error);
