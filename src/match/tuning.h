/*
 * Tuning by SPSA. In each pair of games every option is nudged up for one player and down for the
 * other, at random, and then takes a step towards the winner's side.
 */
#pragma once

#include "match/tally.h"

typedef struct tuned_option {
    char name[WORD_SIZE];
    double start, nudge; /* the nudge of the last pair; earlier ones are larger */
    double least, most;
} tuned_option;

typedef struct tuning {
    tuned_option options[MAX_TUNED];
    int count;
    double rate; /* the last pair's step for each game that it is won by, in nudges */
    int pairs;
    uint64_t seed;
} tuning;

/* From NAME=START,NUDGE,LEAST,MOST. */
bool tuned_option_parse(const char *text, tuned_option *option, lg_error *error);

/* What one player gets for an option in that pair, when the best guess is `value`. */
long tuning_trial(const tuning *self, int option, double value, int pair, int player);

/* A step depends on the pair alone, so a resumed match finds the values again from its results. */
void tuning_learn(const tuning *self, const pair_entry *pair, double values[MAX_TUNED]);
