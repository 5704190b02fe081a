/* What the matches show: the likeliest ratings of the levels, and the likeliest model of odds. */
#pragma once

#include "match/calibration/matches.h"
#include "people/odds_model.h"

#include <stdio.h>

/* Indexed by level, so the first of each is unused. */
typedef struct level_ratings {
    double rating[RATED_LEVELS + 1];
    double error[RATED_LEVELS + 1]; /* half of a 95% interval, with the anchors taken as exact */
} level_ratings;

/* Chess is anchored on the reference. Where there is none, the lowest level keeps its label. */
level_ratings fit_levels(const calibration_matches *list, lg_variant variant);

odds_model fit_odds(const calibration_matches *list, const level_ratings *chess);

/* The squared misses of the model over their variances, for each match and rung: 1 or less is
 * noise.
 */
double odds_misfit(const calibration_matches *list, const level_ratings *chess,
                   const odds_model *model);

/* As the C initialiser that src/people/odds_model.c includes. */
void write_odds_model(FILE *stream, const odds_model *model);

/* As SVG, with Kaufman's estimates for knight odds beside it. */
void write_odds_chart(FILE *stream, const odds_model *model, const level_ratings *chess);
