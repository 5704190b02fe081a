/*
 * The smooth model behind fair odds, shared with the calibration that fits it.
 *
 * Each rung is a burden of some rating points. In chess it is heavier the better its receiver is;
 * in antichess it is lighter the better its giver is, who learns to use the extra men. The giver's
 * lead counts against it on Elo's curve, but for less and less as both grow: at great odds the game
 * hangs on the receiver's mistakes, and more skill barely helps the giver.
 */
#pragma once

#include "base/compiler.h"

#include <largesse/odds.h>

#include <math.h>

enum { ODDS_MODEL_PIVOT = 1000, ODDS_MODEL_HOPELESS = 10000 };

typedef struct odds_model {
    double burden[LG_MAX_RUNGS]; /* between players rated ODDS_MODEL_PIVOT, colours aside */
    double growth;     /* of the burden's logarithm, for each 1000 points of the receiver */
    double first_move; /* what it adds to the receiver's odds, at that same rating */
    double flattening; /* of the lead, for each 1000 points of it and of the burden */
    double relief;     /* from the burden's logarithm, for each 1000 points of the giver */
} odds_model;

/* The one that was fitted for that game. */
const odds_model *lg_odds_model(lg_variant variant);

static inline int within_scale(int rating) { return lg_clamp(rating, 0, LG_MAX_RATING); }

static inline double odds_model_burden(const odds_model *model, int rung, lg_color giver,
                                       double receiver)
{
    if (rung == 0)
        return 0;
    double burden = model->burden[rung] + (giver == LG_WHITE ? -1 : 1) * model->first_move;
    return burden * exp(model->growth * (receiver - ODDS_MODEL_PIVOT) / 1000);
}

/* The receiver's score. It rises with the burden and falls with the lead, at any values. */
static inline double odds_model_score(const odds_model *model, double burden, double lead)
{
    double bend = model->flattening * burden / 1e6;
    if (bend > 0 && lead > 0)
        lead = log1p(bend * lead) / bend;
    return 1 / (1 + pow(10, (lead - burden) / 400));
}

static inline double odds_model_expected(const odds_model *model, int rung, lg_color giver,
                                         double giver_rating, double receiver)
{
    double felt = exp(-model->relief * (giver_rating - ODDS_MODEL_PIVOT) / 1000);
    return odds_model_score(model, felt * odds_model_burden(model, rung, giver, receiver),
                            giver_rating - receiver);
}

/* The lead that makes the game even, or ODDS_MODEL_HOPELESS if that is less. */
static inline double odds_model_worth(const odds_model *model, int rung, lg_color giver,
                                      double receiver)
{
    double low = 0, high = ODDS_MODEL_HOPELESS;
    while (high - low > 1e-3) {
        double lead = (low + high) / 2;
        if (odds_model_expected(model, rung, giver, receiver + lead, receiver) > 0.5)
            low = lead;
        else
            high = lead;
    }
    return rung == 0 ? 0 : high;
}
