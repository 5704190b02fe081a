/* Over many reviewed games, the opening lines that a player keeps losing by force. */
#pragma once

#include "base/array.h"
#include "coach/review.h"

enum { LG_HABIT_PLIES = 24, LG_HABIT_NAME_SIZE = 64 };

typedef struct lg_habit {
    char player[LG_HABIT_NAME_SIZE];
    lg_position start;
    lg_position lost; /* after the line; games that transpose into it count together */
    int length;
    lg_move line[LG_HABIT_PLIES]; /* ends with the player's first move that is proved to lose */
    lg_move refutation;
    int games;
    int punished; /* the games in which the opponent never let the win go */
} lg_habit;

typedef LG_ARRAY(lg_habit) lg_habits;

/* `players` are by lg_color; a NULL one is left out. */
bool lg_habits_add(lg_habits *habits, const lg_review *review, const char *const players[2],
                   lg_error *error);

/* Joins the games of each line, drops lines of fewer than `least`, and puts the commonest first. */
void lg_habits_rank(lg_habits *habits, int least);
