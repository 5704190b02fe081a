#include "protocol/xboard_clock.h"

#include "protocol/words.h"

#include <math.h>
#include <string.h>

static const double max_seconds = 1e12;

xboard_clock xboard_clock_default(void)
{
    return (xboard_clock){.moves_per_period = 40, .base_ms = 300000, .time_ms = 300000};
}

void xboard_clock_new_game(xboard_clock *clock)
{
    clock->time_ms = clock->base_ms;
    clock->period_began = clock->depth = 0;
    clock->nodes_per_second = 0;
}

bool xboard_clock_knows(const char *command)
{
    return find_keyword("level st sd nps time", command) != NULL;
}

static int64_t milliseconds(double seconds)
{
    return llround(fmax(0, fmin(seconds, max_seconds)) * 1000);
}

/* "40 5 0" or "0 2:30 1.5". The protocol lets more follow the minutes, and has that ignored. */
static bool hear_level(xboard_clock *clock, const char *arguments, int ply)
{
    int64_t moves;
    char base[WORD_SIZE];
    double minutes, seconds = 0, increment;
    if (!take_integer(&arguments, &moves) || !take_word(&arguments, base) ||
        !take_real(&arguments, &increment))
        return false;
    base[strspn(base, "0123456789:.")] = '\0';
    char *colon = strchr(base, ':');
    if (colon)
        *colon = ' ';
    const char *rest = base;
    if (!take_real(&rest, &minutes) || (colon && !take_real(&rest, &seconds)))
        return false;
    clock->moves_per_period = narrowed(moves, 0, LG_MAX_GAME_PLIES);
    clock->period_began = ply;
    clock->time_ms = clock->base_ms = milliseconds(60 * minutes + seconds);
    clock->increment_ms = milliseconds(increment);
    clock->move_time_ms = 0;
    return true;
}

bool xboard_clock_hear(xboard_clock *clock, const char *command, const char *arguments, int ply)
{
    double value;
    if (strcmp(command, "level") == 0)
        return hear_level(clock, arguments, ply);
    if (!take_real(&arguments, &value))
        return false;
    if (strcmp(command, "st") == 0)
        clock->move_time_ms = milliseconds(fmax(value, 0.001));
    else if (strcmp(command, "sd") == 0)
        clock->depth = narrowed((int64_t)value, 1, 1000);
    else if (strcmp(command, "nps") == 0)
        clock->nodes_per_second = (int64_t)fmax(value, 0);
    else
        clock->time_ms = milliseconds(value / 100);
    return true;
}

static int moves_to_go(const xboard_clock *clock, int ply)
{
    int made = ply > clock->period_began ? (ply - clock->period_began) / 2 : 0;
    return clock->moves_per_period ? clock->moves_per_period - made % clock->moves_per_period : 0;
}

lg_limits xboard_clock_limits(const xboard_clock *clock, int ply)
{
    lg_limits limits = {.depth = clock->depth};
    int to_go = moves_to_go(clock, ply);
    if (clock->nodes_per_second) {
        int64_t share_ms =
            clock->move_time_ms ? clock->move_time_ms : clock->time_ms / (to_go ? to_go + 1 : 30);
        double nodes = (double)share_ms * (double)clock->nodes_per_second / 1000;
        limits.nodes = (uint64_t)fmax(1, fmin(nodes, 1e18));
    } else if (clock->move_time_ms) {
        limits.move_time_ms = clock->move_time_ms;
    } else {
        limits.has_clock = true;
        limits.time_ms = clock->time_ms;
        limits.increment_ms = clock->increment_ms;
        limits.moves_to_go = to_go;
    }
    return limits;
}

void xboard_clock_charge(xboard_clock *clock, int64_t spent_ms, int ply)
{
    int64_t earned_ms = clock->increment_ms + (moves_to_go(clock, ply) == 1 ? clock->base_ms : 0);
    clock->time_ms = milliseconds((double)(clock->time_ms + earned_ms - spent_ms) / 1000);
}
