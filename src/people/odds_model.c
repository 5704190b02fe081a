#include "people/odds_model.h"

static const odds_model chess =
#include "calibration/odds.inc"
    ;

const odds_model *lg_odds_model(lg_variant variant)
{
    (void)variant;
    return &chess;
}
