/* The arithmetic of the ladder. A rung is an lg_odds, negative when the other player gives it. */
#pragma once

#include <largesse/starts.h>

enum { LADDER_MAX_PLAYERS = 200 };

/* As lg_odds_of(), but an even game of chess is on the ladder too. */
bool ladder_odds_of(const lg_position *start, lg_odds *odds, lg_color *giver);

/* After a game in which a player gave `rung` and scored 1, 0 or -1. */
int ladder_next_rung(int rung, int score);

/* Start it zeroed, and set `count`. */
typedef struct ladder {
    int count;
    struct ladder_pair {
        int games;
        double pawns; /* what the first player gives the second, summed over the latest games */
    } pairs[LADDER_MAX_PLAYERS][LADDER_MAX_PLAYERS];
} ladder;

/* Notes that `a` ought to give `b` this rung. Only a pair's latest few games count. */
void ladder_add_older_game(ladder *self, int a, int b, int rung);

typedef struct standing {
    int group;           /* shared by those whom games connect; -1 with no game on the ladder */
    double pawns_behind; /* the strongest of the group */
} standing;

/* The strengths that fit every pair's odds best, by least squares. */
void ladder_rank(const ladder *self, standing places[]);

lg_odds ladder_nearest_odds(double pawns);
