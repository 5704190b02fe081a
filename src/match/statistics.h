/*
 * What a match shows. The two games of a pair share an opening, so their results are not
 * independent: the pair is the sample, and it has five possible scores.
 */
#pragma once

#include <stdint.h>

enum { PAIR_SCORES = 5 };

/* How many pairs gave the first player 0, ½, 1, 1½ and 2 points. */
typedef struct pair_counts {
    int64_t of[PAIR_SCORES];
} pair_counts;

int64_t pair_total(const pair_counts *pairs);

/* The logistic scale. Scores run from 0 to 1, and ratings are kept within ±1200. */
double elo_of_score(double score);
double score_of_elo(double elo);

/* Each error is half the width of a 95% interval. */
typedef struct match_estimate {
    double score, score_error;
    double elo, elo_error;
    double superiority; /* the chance that the first player is the stronger */
} match_estimate;

match_estimate estimate_from_pairs(const pair_counts *pairs);

/* Is the first player `elo1` stronger, or only `elo0`? */
typedef struct sequential_test {
    double elo0, elo1;
    double alpha; /* the chance of passing a change that is worth only elo0 */
    double beta;  /* the chance of failing one that is worth elo1 */
} sequential_test;

typedef enum test_verdict { TEST_OPEN, TEST_FAILED, TEST_PASSED } test_verdict;

typedef struct test_state {
    double ratio; /* of the likelihoods, as a logarithm */
    double lower, upper;
    test_verdict verdict;
} test_state;

test_state sequential_test_state(const sequential_test *test, const pair_counts *pairs);
