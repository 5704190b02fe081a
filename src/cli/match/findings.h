/* What a calibration found, as tables for the terminal. */
#pragma once

#include "match/calibration/deficits.h"

/* Each prints nothing where it has no games. */
void print_level_ratings(const odds_evidence *evidence);
void print_odds_matches(const odds_evidence *evidence, const odds_model *model);
void print_deficits(const deficit_list *rated, const odds_model *model);
