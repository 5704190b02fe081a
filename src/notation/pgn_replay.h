/* Plays one game's tokens into a tree. */
#pragma once

#include "notation/pgn_chunk.h"

#include <largesse/pgn.h>

/* On failure, `*stopped_at` is the index of the token that was refused. */
lg_pgn *lg_pgn_replay(const lg_chunk *chunk, const lg_position *start, lg_language language,
                      int *stopped_at, lg_error *error);
