/*
 * Adaptive difficulty: the level and the odds of a person's game against the computer, where they
 * are left to the table. It is a staircase, harder after a win and easier after a loss, and so
 * settles where the player wins half whatever the model of odds gets wrong.
 */
#pragma once

#include "session/session.h"

typedef struct difficulty {
    int level;
    int rung; /* of the odds that the computer gives; negative when the player gives them */
} difficulty;

typedef struct adaptive_choice {
    difficulty chosen;
    bool is_first; /* no earlier game had a say */
    int streak;    /* the player's latest wins in a row, or if negative, losses */
    int change;    /* 1 if it is harder than the last game, -1 if easier, else 0 */
} adaptive_choice;

static inline bool is_adaptive(const session *game)
{
    return game->adapts.level || game->adapts.odds;
}

/* Whether just one seat is the computer's. The rest is only for such games. */
bool adaptive_is_possible(const session *game);
lg_color adaptive_computer(const session *game);

/* Whether the result of `earlier` says how hard `game` should be. The names are not compared. */
bool adaptive_follows(const session *game, const session *earlier);

/*
 * For a game on the terms of `game` that comes after `last`, which may be the same. With NULL it
 * goes by the player's rating, and without one takes them for a beginner.
 */
adaptive_choice adaptive_choose(const session *game, const session *last);

/* Makes that choice, in a game that has no moves yet. */
void adaptive_apply(session *game, adaptive_choice choice);
