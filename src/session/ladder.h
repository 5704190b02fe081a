/* The arithmetic of the ladder. A rung is negative when the other player gives the odds. */
#pragma once

#include <largesse/starts.h>

enum { LADDER_MAX_PLAYERS = 200 };

/* The odds by which a start is shown and stored. Only in chess does an even game have them. */
bool ladder_odds_of(const lg_position *start, lg_odds *odds, lg_color *giver);

static inline int ladder_rung_given_by(lg_color color, lg_odds odds, lg_color giver)
{
    return giver == color ? lg_odds_rung(odds) : -lg_odds_rung(odds);
}

/* After a game in which a player gave `rung` and scored 1, 0 or -1. */
int ladder_next_rung(lg_variant variant, int rung, int score);

/* Start it zeroed, and set the first two. */
typedef struct ladder {
    lg_variant variant;
    int count;
    struct ladder_pair {
        int games;
        double points; /* what the first player gives the second, summed over the latest games */
    } pairs[LADDER_MAX_PLAYERS][LADDER_MAX_PLAYERS];
} ladder;

/* Notes that `a` ought to give `b` this rung. Only a pair's latest few games count. */
void ladder_add_older_game(ladder *self, int a, int b, int rung);

typedef struct standing {
    int group;            /* shared by those whom games connect; -1 with no game on the ladder */
    double points_behind; /* the strongest of the group, as lg_odds_points() counts */
} standing;

/* The strengths that fit every pair's odds best, by least squares. */
void ladder_rank(const ladder *self, standing places[]);
