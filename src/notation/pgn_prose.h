/* Tells titles and remarks from a game that has no tags. */
#pragma once

#include "notation/pgn_chunk.h"

/* How many of the chunk's tokens come before any game. */
int lg_length_of_prose(const lg_chunk *chunk);
