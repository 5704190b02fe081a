/* Positions and twins as problemists write them: "White: Kb1, Bf6, Se5; Black: Ka4", "Kb1-c2". */
#pragma once

#include "notation/buffer.h"

#include <largesse/san.h>

enum { LG_MAX_PIECE_LIST = 1000 }; /* bytes, of a list or of a twin */

/* S is always a knight. In English, a list with another language's letters is read in those. */
bool lg_setup_from_piece_list(lg_setup *setup, const char *text, lg_language language,
                              lg_error *error);

/* Makes a twin's changes, of which commas part several. */
bool lg_setup_apply_twin(lg_setup *setup, const char *text, lg_language language, lg_error *error);

/* Adds one side's men: "Kb1, Bf6, Se5". */
void lg_piece_list_write(lg_buffer *text, const lg_position *position, lg_color color,
                         lg_language language);

/* As lg_piece_symbol(), but that an English knight is S and every pawn has a letter. */
const char *lg_problem_symbol(lg_piece piece, lg_language language);
