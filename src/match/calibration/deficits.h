/* What a check of the model takes from people's games: how they score when they are behind. */
#pragma once

#include "base/array.h"
#include "match/calibration/fit.h"

#include <largesse/pgn.h>

/* A game in which one side was behind by a rung's material throughout moves 10 to 12. */
typedef struct deficit {
    lg_odds odds; /* LG_ODDS_NONE for level material, and then White counts as the giver */
    lg_color giver;
    int giver_rating, receiver_rating;
    double receiver_score;
} deficit;

typedef LG_ARRAY(deficit) deficit_list;

/* The rungs that material alone tells apart, after LG_ODDS_NONE: 1, 3, 5 and 8 to 10 points. */
enum { DEFICIT_KINDS = 5 };
lg_odds deficit_kind(int index);

/* Adds the game if it is rated, finished and such a one. */
bool deficits_offer(deficit_list *list, const lg_pgn *pgn, lg_error *error);

/* Each range includes its first end and not its last. */
typedef struct deficit_range {
    lg_odds odds;
    int receiver[2];
    int lead[2]; /* the giver's, in rating */
} deficit_range;

odds_tally deficits_tally(const deficit_list *list, deficit_range range, const odds_model *model);

typedef struct deficit_worth {
    int games;
    double receiver;      /* their mean rating */
    double points, error; /* on Elo's curve, with half of a 95% interval */
} deficit_worth;

/* Receivers fall into bands of rating. A band with too few games to tell has none. */
enum { DEFICIT_BANDS = 3 };
deficit_worth deficits_worth(const deficit_list *list, lg_odds odds, int band);
