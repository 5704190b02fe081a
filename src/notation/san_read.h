/* Reading a typed move, and the moves of a record. */
#pragma once

#include "notation/refusal.h"

/* lg_move_from_text(), for those who word a refusal themselves. */
lg_move_fault lg_read_typed_move(const lg_position *position, const char *text,
                                 lg_language language, lg_move *move, lg_error *error);

/*
 * Like lg_move_from_text(), but it takes null moves, and a refusal begins with the move: "3. a3: ".
 * Only `typed` text may have its case wrong: in a file, "bxc3" is never the bishop's move.
 */
bool lg_read_recorded_move(const lg_position *position, const char *text, lg_language language,
                           bool typed, lg_move *move, lg_error *error);
