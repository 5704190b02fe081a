#pragma once

#include "tablebase/retrograde.h"

/* The bytes of a solution's file, for the caller to free, or NULL. It spoils the solution. */
void *lg_pack(lg_solved_class *solution, lg_stalemate stalemate, int threads, size_t *size,
              lg_error *error);
