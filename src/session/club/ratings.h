/*
 * How strong a club's players are: the ratings under which the model of odds best explains their
 * games. They are worked out afresh each time, so a corrected result or a merge corrects them too.
 */
#pragma once

#include "session/club/roster.h"

#include <largesse/odds.h>

typedef struct rated_player {
    double rating;
    double guess, doubt; /* before any game: the rating, and its standard deviation */
    int games;
    int colors; /* more times White than Black, in even games */
    int place;  /* in `players`, or -1 for one who has no games */
} rated_player;

typedef struct rated_game {
    int players[2]; /* by colour */
    lg_odds odds;
    lg_color giver;
    int score;     /* White's: 1, 0 or -1 */
    int64_t ended; /* Unix milliseconds */
    int later;     /* the games that its players have had since; of the two, the fewer */
} rated_game;

typedef struct ratings {
    lg_variant variant;
    const roster *club;
    json_t *places; /* by the key of the name */
    LG_ARRAY(rated_player) players;
    LG_ARRAY(rated_game) games; /* the latest first */
    bool failed;
} ratings;

/* The roster must outlast them. After a failure there is nothing to destroy. */
bool ratings_read(ratings *self, store *from, lg_variant variant, const roster *club, refusal *why);
void ratings_destroy(ratings *self);

/* Fits them again, as they stood before that many of the latest games. */
void ratings_fit(ratings *self, size_t skipped);

rated_player ratings_of(const ratings *self, const char *name);

/* lg_odds_fair_in(), for two such ratings. */
lg_fair_odds ratings_fair(lg_variant variant, double a, double b, const lg_color *giver);
