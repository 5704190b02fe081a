/* A folder of jobs as one search. */
#pragma once

#include <largesse/base.h>

#include <jansson.h>

/* Whether the path is of a folder of jobs. */
bool plan_exists(const char *folder);

/* As status_read(): the tree of the plan's moves, with each job's own tree at its end. */
json_t *jobs_status(const char *folder, lg_error *error);
