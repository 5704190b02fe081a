/* Why a written move cannot be played, in a player's words. Each function returns false. */
#pragma once

#include "notation/move_pattern.h"

/* For text that is no move in this language. */
bool lg_refuse_text(const char *text, lg_language language, lg_error *error);

/* For a pattern that no legal move fits. */
bool lg_refuse_pattern(const lg_position *position, const lg_move_pattern *pattern,
                       lg_language language, lg_error *error);

/* "<reason>: Nbd2 or Nfd2" */
bool lg_refuse_among(const lg_position *position, const char *reason, const lg_move_list *moves,
                     lg_language language, lg_error *error);
