/* How long one engine may think in a match. */
#pragma once

#include <largesse/base.h>

/* A zeroed field sets no limit. */
typedef struct match_limit {
    int64_t base_ms, increment_ms;
    int moves_per_period; /* after so many, `base_ms` is added again */
    int64_t move_time_ms;
    int64_t nodes;
    int depth;
} match_limit;

/* Any of "2+0.03", "40/60", "movetime=0.1", "nodes=5000" and "depth=8", joined by commas. */
bool match_limit_parse(const char *text, match_limit *limit, lg_error *error);

enum { TIME_CONTROL_SIZE = 64 };

/* As PGN's TimeControl tag spells its clock, or "-". Returns `text`. */
char *match_limit_time_control(const match_limit *limit, char text[TIME_CONTROL_SIZE]);
