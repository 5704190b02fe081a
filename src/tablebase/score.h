/*
 * A value and a distance as one number, which is higher the better it is for the side to move: 0
 * for a draw, and otherwise LG_TB_SCORE_NOW less the plies, negated for a loss.
 */
#pragma once

#include <stdlib.h>

typedef int lg_tb_score;
enum { LG_TB_SCORE_NOW = 1000, LG_TB_SCORE_ABSENT = 2000 };

/* Only the sign of `value` counts. */
static inline lg_tb_score lg_tb_score_in(int value, int plies)
{
    return value > 0 ? LG_TB_SCORE_NOW - plies : value < 0 ? plies - LG_TB_SCORE_NOW : 0;
}

static inline int lg_tb_score_plies(lg_tb_score score)
{
    return score ? LG_TB_SCORE_NOW - abs(score) : 0;
}

/* The score of a move that adds a ply, from that of the position it leads to. */
static inline lg_tb_score lg_tb_score_backed_up(lg_tb_score next)
{
    return next == LG_TB_SCORE_ABSENT ? next : next > 0 ? 1 - next : next < 0 ? -1 - next : 0;
}
