/* What the tablebases answer. docs/tablebases.md lists the fields. */
#pragma once

#include "tablebase/estimate.h"
#include "tablebase/stats.h"
#include "json/values.h"

/* `dtm` is null where it is not built. */
json_t *probe_to_json(lg_tables *tables, const lg_position *position, lg_ending ending,
                      const lg_ending_moves *ranked, lg_language language);

json_t *dtm_to_json(int dtm);

/* With at most `limit` of the zugzwangs, from the one numbered `first`. */
json_t *stats_to_json(const lg_tb_stats *stats, size_t first, size_t limit, lg_language language);

json_t *estimate_to_json(lg_build_estimate cost);
