/* Tablebases as every command opens and builds them. */
#pragma once

#include "cli/arguments.h"

#include <largesse/tables.h>

/* In the data folder, or else in memory, with warnings on stderr. It reads --threads. */
lg_tables *cli_open_tables(const cli_args *args, lg_stalemate stalemate, lg_error *error);

/* Progress on stderr, and Ctrl-C to stop: this calls cli_catch_interrupt(). */
lg_tables_hooks cli_tables_hooks(void);
