/* Scores inside the search, for the side to move. */
#pragma once

#include <largesse/engine.h>

#include <stdlib.h>

enum {
    MAX_DEPTH = 60,
    MAX_PLY = LG_MAX_LINE - 1,
    SCORE_INFINITE = 32500,
    SCORE_WIN = 32000,       /* less the plies to the end of the game */
    SCORE_KNOWN_WIN = 30000, /* less the plies to a position that a tablebase or a proof has won */
    SCORE_DECIDED = 29000,   /* no evaluation comes near it */
    SCORE_NONE = -32600,
};

static inline bool is_decided(int score) { return abs(score) >= SCORE_DECIDED; }

/* The score of a game that ends, `ply` from the root, with this value. */
static inline int final_score(lg_value value, int ply) { return (int)value * (SCORE_WIN - ply); }
static inline int known_score(lg_value value, int ply)
{
    return (int)value * (SCORE_KNOWN_WIN - ply);
}

/* The same decided score, counted from a root `plies` further down the line. */
static inline int rebased(int score, int plies)
{
    return score >= SCORE_DECIDED ? score + plies : score <= -SCORE_DECIDED ? score - plies : score;
}

lg_score lg_score_of(int score, lg_variant variant);
