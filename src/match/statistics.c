#include "match/statistics.h"

#include <math.h>

static const double z_95 = 1.959964;
static const double max_elo = 1200;

static double score_of_pair(int index) { return index / (PAIR_SCORES - 1.0); }

int64_t pair_total(const pair_counts *pairs)
{
    int64_t total = 0;
    for (int i = 0; i < PAIR_SCORES; i++)
        total += pairs->of[i];
    return total;
}

double score_of_elo(double elo) { return 1 / (1 + pow(10, -elo / 400)); }

double elo_of_score(double score)
{
    score = fmin(fmax(score, score_of_elo(-max_elo)), score_of_elo(max_elo));
    return 400 * log10(score / (1 - score));
}

match_estimate estimate_from_pairs(const pair_counts *pairs)
{
    double total = (double)pair_total(pairs), mean = total > 0 ? 0 : 0.5;
    for (int i = 0; i < PAIR_SCORES && total > 0; i++)
        mean += (double)pairs->of[i] * score_of_pair(i) / total;

    /* One imagined pair, spread over all five scores, keeps a few equal pairs from seeming sure. */
    double variance = 0;
    for (int i = 0; i < PAIR_SCORES; i++)
        variance += ((double)pairs->of[i] + 1.0 / PAIR_SCORES) * pow(score_of_pair(i) - mean, 2);
    double deviation = sqrt(variance / (total + 1) / fmax(total, 1));
    double margin = z_95 * deviation;
    return (match_estimate){
        .score = mean,
        .score_error = margin,
        .elo = elo_of_score(mean),
        .elo_error = (elo_of_score(mean + margin) - elo_of_score(mean - margin)) / 2,
        .superiority = erfc((0.5 - mean) / deviation / sqrt(2)) / 2,
    };
}

/*
 * Among the distributions with this mean, the likeliest gives each score its observed share divided
 * by 1 + tilt * (score - mean). Returns its log-likelihood, less that of the observed shares.
 */
static double likelihood_of_mean(const pair_counts *pairs, double mean)
{
    /* A score that has not come up must still be possible, or some means have no distribution. */
    double weights[PAIR_SCORES];
    for (int i = 0; i < PAIR_SCORES; i++)
        weights[i] = fmax((double)pairs->of[i], 1e-3);

    double low = -1 / (1 - mean), high = 1 / mean, tilt = 0;
    for (int step = 0; step < 50; step++) {
        tilt = (low + high) / 2;
        double excess = 0;
        for (int i = 0; i < PAIR_SCORES; i++) {
            double gap = score_of_pair(i) - mean;
            excess += weights[i] * gap / (1 + tilt * gap);
        }
        *(excess > 0 ? &low : &high) = tilt;
    }
    double likelihood = 0;
    for (int i = 0; i < PAIR_SCORES; i++)
        likelihood -= weights[i] * log1p(tilt * (score_of_pair(i) - mean));
    return likelihood;
}

test_state sequential_test_state(const sequential_test *test, const pair_counts *pairs)
{
    test_state state = {
        .ratio = likelihood_of_mean(pairs, score_of_elo(test->elo1)) -
                 likelihood_of_mean(pairs, score_of_elo(test->elo0)),
        .lower = log(test->beta / (1 - test->alpha)),
        .upper = log((1 - test->beta) / test->alpha),
    };
    if (state.ratio >= state.upper)
        state.verdict = TEST_PASSED;
    else if (state.ratio <= state.lower)
        state.verdict = TEST_FAILED;
    return state;
}
