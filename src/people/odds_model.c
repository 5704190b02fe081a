#include "people/odds_model.h"

static const odds_model chess =
#include "calibration/odds.inc"
    ;

static const odds_model antichess =
#include "calibration/antichess-odds.inc"
    ;

const odds_model *lg_odds_model(lg_variant variant)
{
    return variant == LG_CHESS ? &chess : &antichess;
}
