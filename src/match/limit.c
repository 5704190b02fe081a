#include "match/limit.h"

#include "base/error.h"
#include "protocol/words.h"

#include <largesse/game.h>

#include <math.h>
#include <stdio.h>
#include <string.h>

static bool read_count(const char *text, int64_t most, int64_t *count)
{
    return take_integer(&text, count) && !*text && *count >= 1 && *count <= most;
}

static bool read_seconds(const char *text, int64_t least_ms, int64_t *ms)
{
    double seconds;
    if (!take_real(&text, &seconds) || *text || seconds < 0 || seconds > 1e7)
        return false;
    *ms = llround(seconds * 1000);
    return *ms >= least_ms;
}

/* Ends `text` at the separator, and returns what followed it, or NULL. */
static char *cut(char *text, char separator)
{
    char *found = strchr(text, separator);
    if (found)
        *found++ = '\0';
    return found;
}

static bool read_clock(char *text, match_limit *limit)
{
    char *increment = cut(text, '+'), *base = cut(text, '/');
    int64_t moves = 0;
    if (base && !read_count(text, LG_MAX_GAME_PLIES, &moves))
        return false;
    limit->moves_per_period = (int)moves;
    return read_seconds(base ? base : text, 1, &limit->base_ms) &&
           (!increment || read_seconds(increment, 0, &limit->increment_ms));
}

static bool read_part(char *part, match_limit *limit)
{
    char *value = cut(part, '=');
    if (!value)
        return read_clock(part, limit);
    if (strcmp(part, "movetime") == 0)
        return read_seconds(value, 1, &limit->move_time_ms);
    if (strcmp(part, "nodes") == 0)
        return read_count(value, INT64_MAX, &limit->nodes);
    int64_t depth;
    if (strcmp(part, "depth") != 0 || !read_count(value, 1000, &depth))
        return false;
    limit->depth = (int)depth;
    return true;
}

bool match_limit_parse(const char *text, match_limit *limit, lg_error *error)
{
    *limit = (match_limit){0};
    for (const char *begin = text;;) {
        const char *comma = strchr(begin, ',');
        char part[WORD_SIZE];
        if (!copy_trimmed(part, sizeof part, begin, comma) || !read_part(part, limit))
            return lg_fail(error, LG_ERROR_SYNTAX,
                           "'%.60s' is not a limit like 2+0.03, 40/60, movetime=0.1, nodes=5000 "
                           "or depth=8",
                           text);
        if (!comma)
            return true;
        begin = comma + 1;
    }
}

char *match_limit_time_control(const match_limit *limit, char text[TIME_CONTROL_SIZE])
{
    char period[16] = "", increment[20] = "";
    if (limit->moves_per_period)
        snprintf(period, sizeof period, "%d/", limit->moves_per_period);
    if (limit->increment_ms)
        snprintf(increment, sizeof increment, "+%.10g", (double)limit->increment_ms / 1000);
    if (limit->base_ms)
        snprintf(text, TIME_CONTROL_SIZE, "%s%.10g%s", period, (double)limit->base_ms / 1000,
                 increment);
    else
        snprintf(text, TIME_CONTROL_SIZE, "-");
    return text;
}
