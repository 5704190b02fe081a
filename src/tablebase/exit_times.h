/* For DTM: how long the game lasts after a position's best exit, a position at a time. */
#pragma once

#include "tablebase/wdl_bits.h"

typedef struct lg_exit_timer lg_exit_timer;

/* NULL without memory; free() ends it. `values` must be final wherever a pawn stands further on. */
lg_exit_timer *lg_exit_timer_create(const lg_values *values, const lg_successors *successors);

/* The plies to the end, the exit's own included, where the best exit wins or all of them lose. */
int lg_exit_time(const lg_exit_timer *timer, lg_color us, const lg_placement *at);
