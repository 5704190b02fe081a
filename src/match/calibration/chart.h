/* The chart of odds in chess: the model, people's games and the published estimates. */
#pragma once

#include "match/calibration/deficits.h"

/* As SVG. No curve needs a giver rated above `strongest`. */
void write_odds_chart(FILE *stream, const odds_model *model, double strongest,
                      const deficit_list *rated);
