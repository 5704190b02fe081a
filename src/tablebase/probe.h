/* The parts of a probe, which the verifier and the program also use. */
#pragma once

#include "tablebase/registry.h"

/* lg_tables_apply(), with the reason when they do not. */
bool lg_tables_check(const lg_tables *tables, const lg_position *position, lg_error *error);

/* Where a position of a live class is kept. `table` is NULL if that is missing. */
typedef struct lg_address {
    lg_tb_file *table;
    lg_color side;
    uint32_t index;
} lg_address;

lg_address lg_address_of(lg_tables *tables, const lg_position *position);

/*
 * A value and distance as one number, which is higher the better it is for the side to move: 0 for
 * a draw, and otherwise LG_TB_SCORE_NOW less the plies, negated for a loss.
 */
typedef int lg_tb_score;
enum { LG_TB_SCORE_NOW = 1000, LG_TB_SCORE_ABSENT = 2000 };

lg_tb_score lg_tb_score_of(lg_tables *tables, const lg_position *position);

/* The score of a capture or pawn move that leads to `next`. */
lg_tb_score lg_tb_score_of_exit(lg_tables *tables, const lg_position *next);

/* The score of a quiet move, from that of the position it leads to. */
static inline lg_tb_score lg_tb_score_backed_up(lg_tb_score next)
{
    return next == LG_TB_SCORE_ABSENT ? next : next > 0 ? 1 - next : next < 0 ? -1 - next : 0;
}

lg_ending lg_ending_of(lg_tb_score score, int halfmove_clock);
