#pragma once

#include "cli/command.h"

extern const cli_command jobs_split, jobs_run, jobs_next, jobs_merge;
