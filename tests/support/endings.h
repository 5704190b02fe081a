/* What the endgame tables' tests share. */
#pragma once

#include "base/random.h"
#include "support/support.h"

#include <largesse/tables.h>

lg_material material_named(const char *name);

/* Opens tables and builds a class with its family. */
lg_tables *tables_with(const lg_tables_options *options, const char *name);

/* Any position of a class or of its colour-reversed twin, with either side to move. */
lg_position random_ending(lg_random *random, const char *name, lg_stalemate stalemate);

/* For the side to move, or LG_UNKNOWN while the game goes on. */
lg_value value_at_end(const lg_position *position);
