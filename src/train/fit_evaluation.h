/* Fits an evaluation network to samples. */
#pragma once

#include "train/fit.h"
#include "train/samples.h"

/*
 * `outlook_share` of each target is the outlook, and the rest is the searched label. Errors are
 * mean squares, in shares of the point.
 */
bool fit_evaluation(const fit_plan *plan, sample_set set, float outlook_share, bool has_one_bucket,
                    fit_result *result, lg_error *error);
