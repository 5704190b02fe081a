/*
 * All that a command needs. commands/NAME.c defines `const cli_command NAME_command`, and the
 * build finds it. Its tables give --help, the man page and the shell completions:
 *
 *     static const cli_option options[] = {
 *         {"time", CLI_NUMBER, "SECONDS", "how long to think", .fallback = "1", .max = 1e6},
 *         {0},
 *     };
 *     const cli_command analyse_command = {
 *         .name = "analyse", .summary = "find the best move", .example = "--moves e3 --time 2",
 *         .shared = CLI_POSITION | CLI_JSON, .options = options, .run = run,
 *     };
 */
#pragma once

#include "cli/arguments.h"
#include "cli/command.h"
#include "cli/inputs.h"
#include "cli/output.h"
#include "cli/shared_options.h"
#include "cli/signals.h"
