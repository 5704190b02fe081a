/* Why a written move cannot be played: a fault for programs, and a sentence in a player's words. */
#pragma once

#include "notation/move_pattern.h"

typedef enum lg_move_fault {
    LG_NO_FAULT,
    LG_FAULT_NOT_A_MOVE,
    LG_FAULT_FOREIGN_LETTER,
    LG_FAULT_AMBIGUOUS,
    LG_FAULT_NO_PROMOTION,
    LG_FAULT_BAD_PROMOTION,
    LG_FAULT_MUST_CAPTURE,
    LG_FAULT_EN_PASSANT,
    LG_FAULT_CASTLING,
    LG_FAULT_KING_IN_CHECK,
    LG_FAULT_UNREACHABLE,
    LG_FAULT_GAME_OVER,
} lg_move_fault;

/* "must-capture"; NULL for LG_NO_FAULT. */
const char *lg_move_fault_name(lg_move_fault fault);

/* For text that is no move in this language. */
lg_move_fault lg_refuse_text(const char *text, lg_language language, lg_error *error);

/* For a pattern that no legal move fits. */
lg_move_fault lg_refuse_pattern(const lg_position *position, const lg_move_pattern *pattern,
                                lg_language language, lg_error *error);

/* For a pattern that several fit. */
lg_move_fault lg_refuse_several(const lg_position *position, const lg_move_list *fitting,
                                lg_language language, lg_error *error);
