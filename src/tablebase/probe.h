/* The parts of a probe, which the verifier and the program also use. */
#pragma once

#include "tablebase/file.h"
#include "tablebase/score.h"

/* lg_tables_apply(), with the reason when they do not. */
bool lg_tables_check(const lg_tables *tables, const lg_position *position, lg_error *error);

/* Where a position of a live class is kept. `table` is NULL if that is missing. */
typedef struct lg_address {
    lg_tb_file *table;
    lg_color side;
    uint32_t index;
} lg_address;

lg_address lg_address_of(lg_tables *tables, const lg_position *position);

/* By DTZ. */
lg_tb_score lg_tb_score_of(lg_tables *tables, const lg_position *position);

/* The score of a capture or pawn move that leads to `next`. */
lg_tb_score lg_tb_score_of_exit(lg_tables *tables, const lg_position *next);

lg_ending lg_ending_of(lg_tb_score score, int halfmove_clock);

/* With no fifty-move rule, nothing spoils a win or saves a loss. */
static inline lg_ending lg_ending_unclocked(lg_ending clocked)
{
    int sign = (clocked.wdl > 0) - (clocked.wdl < 0);
    return (lg_ending){2 * sign, clocked.dtz, sign};
}
