#pragma once

#include "cli/command.h"

extern const cli_command proof_merge;
