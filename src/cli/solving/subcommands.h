#pragma once

#include "cli/solving/plan.h"

extern const cli_command jobs_split, jobs_run, jobs_merge;
