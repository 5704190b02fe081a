/* Move numbers, as lines, records and messages write them. */
#pragma once

#include <largesse/san.h>

enum { LG_MOVE_NUMBER_SIZE = sizeof "65535... " };

/* "3. " or "3... ". Returns `number`. */
char *lg_move_number(const lg_position *position, char number[LG_MOVE_NUMBER_SIZE]);

/* "3. a3". Black's move is numbered only where a line `resumes`. Returns `text`. */
char *lg_numbered_san(const lg_position *position, lg_move move, lg_language language, bool resumes,
                      char text[LG_NUMBERED_SAN_SIZE]);
