/*
 * The smooth model behind fair odds, shared with the calibration that fits it.
 *
 * Each rung is a burden of some rating points, and a heavier one the better its receiver is. The
 * giver's lead counts against it on Elo's curve, but for less and less as both grow: at great odds
 * the game hangs on the receiver's mistakes, and more skill barely helps the giver.
 */
#pragma once

#include <largesse/starts.h>

#include <math.h>

enum { ODDS_MODEL_PIVOT = 1000, ODDS_MODEL_HOPELESS = 10000 };

typedef struct odds_model {
    double burden[LG_ODDS_COUNT]; /* against a receiver rated ODDS_MODEL_PIVOT, colours aside */
    double growth;     /* of the burden's logarithm, for each 1000 points of the receiver */
    double first_move; /* what it adds to the receiver's odds, at that same rating */
    double flattening; /* of the lead, for each 1000 points of it and of the burden */
} odds_model;

static inline double odds_model_burden(const odds_model *model, lg_odds odds, lg_color giver,
                                       double receiver)
{
    if (odds == LG_ODDS_NONE)
        return 0;
    double burden = model->burden[odds] + (giver == LG_WHITE ? -1 : 1) * model->first_move;
    return burden * exp(model->growth * (receiver - ODDS_MODEL_PIVOT) / 1000);
}

/* The receiver's score. It rises with the odds and falls with the giver's rating, at any values. */
static inline double odds_model_expected(const odds_model *model, lg_odds odds, lg_color giver,
                                         double giver_rating, double receiver)
{
    double burden = odds_model_burden(model, odds, giver, receiver);
    double bend = model->flattening * burden / 1e6, lead = giver_rating - receiver;
    if (bend > 0 && lead > 0)
        lead = log1p(bend * lead) / bend;
    return 1 / (1 + pow(10, (lead - burden) / 400));
}

/* The lead that makes the game even, or ODDS_MODEL_HOPELESS if that is less. */
static inline double odds_model_worth(const odds_model *model, lg_odds odds, lg_color giver,
                                      double receiver)
{
    double burden = odds_model_burden(model, odds, giver, receiver);
    double bend = model->flattening * burden / 1e6;
    return fmin(bend > 0 ? expm1(bend * burden) / bend : burden, ODDS_MODEL_HOPELESS);
}
