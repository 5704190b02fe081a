/* What the matches show: the likeliest ratings of the levels, and the likeliest model of odds. */
#pragma once

#include "match/calibration/matches.h"
#include "people/odds_model.h"

#include <stdio.h>

/* Indexed by level, so the first of each is unused. */
typedef struct level_ratings {
    double rating[RATED_LEVELS + 1];
    double error[RATED_LEVELS + 1]; /* half of a 95% interval, with the anchor taken as exact */
    double above_reference; /* how much higher than on the reference's scale; 0 without its games */
} level_ratings;

/*
 * Games give only the gaps. In chess, the levels that imitate a rating of real people keep their
 * labels on average; in antichess, the lowest level keeps its own.
 */
level_ratings fit_levels(const calibration_matches *list, lg_variant variant);

/* The matches at odds of one game, and the ratings of those who played them. */
typedef struct odds_evidence {
    const calibration_matches *list;
    lg_variant variant;
    level_ratings levels;
} odds_evidence;

odds_model fit_odds(const odds_evidence *evidence);

/* The receiver's points, as they were scored and as a model expects them. */
typedef struct odds_tally {
    int games;
    double scored, expected, variance;
} odds_tally;

void odds_tally_add(odds_tally *self, int games, double scored, double expected_score);

odds_tally tally_of_rung(const odds_evidence *evidence, const odds_model *model,
                         const level_match *which, int rung);

/* The mean squared miss over its variance, for each match and rung: up to 1 is chance. */
double odds_misfit(const odds_evidence *evidence, const odds_model *model);

/* As the C initialiser that src/people/odds_model.c includes. */
void write_odds_model(FILE *stream, lg_variant variant, const odds_model *model);
