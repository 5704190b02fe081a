/* A tournament's scores, and their order. */
#pragma once

#include "session/club/tournament.h"

typedef struct score {
    int wins, draws, losses, byes;
    int half_points; /* a bye is worth a win in a Swiss, and else nothing */
    double tiebreak; /* Buchholz in a Swiss, Sonneborn-Berger in an all-play-all, else the wins */
    int rank;        /* from 1, and shared by equals */
} score;

/* `scores` are by entrant, and `order` lists the entrants, the best first. */
void standings_count(const tournament *event, score scores[], int order[]);
