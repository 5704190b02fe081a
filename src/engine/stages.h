/* How one search's time is shared between alpha-beta and proof search. */
#pragma once

#include "engine/search.h"

/* There must be an allowed move. */
void lg_run_stages(search *shared, lg_line *best);
