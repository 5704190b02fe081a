/* The games of a command's files, as explorers. That of a large file is kept for the next time. */
#pragma once

#include "cli/arguments.h"
#include "coach/explorer.h"

/* A game that cannot be read is reported, and counted in `failures`. Destroy it whatever happens.
 */
bool index_file(const cli_args *args, const char *path, lg_explorer *explorer, uint32_t *failures,
                lg_error *error);
