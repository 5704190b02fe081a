/* Distances to the end of the game (DTM), for this module and the program. */
#pragma once

#include "tablebase/layout.h"

/* Whether a stored class has them, in memory or on disk. */
bool lg_dtm_is_built(lg_tables *tables, lg_class key);

/* A byte for each position of one side of a class that has them. The caller frees it. */
uint8_t *lg_dtm_unpack(lg_tables *tables, const lg_layout *layout, lg_color side, lg_error *error);

/* Whether a class can have them within a few seconds, so that they are built without asking. */
bool lg_dtm_is_near(lg_tables *tables, lg_class key);

/* lg_tables_prepare(), and the distances too where they are near. */
bool lg_dtm_prepare(lg_tables *tables, const lg_position *position, const lg_tables_hooks *hooks,
                    lg_error *error);

/* Stands for a distance that is not built. */
enum { LG_NO_DTM = INT16_MAX };

/* Signed for the side to move, or after `move` for its maker, counting the move. */
int lg_dtm_of(lg_tables *tables, const lg_position *position);
int lg_dtm_of_move(lg_tables *tables, const lg_position *position, lg_move move);

/*
 * Of a position that is won or lost, the quickest win that the clock allows, or the longest
 * defence. LG_NO_MOVE if the distances are not built.
 */
lg_move lg_dtm_best_move(lg_tables *tables, const lg_position *position, bool fifty_moves_off);
