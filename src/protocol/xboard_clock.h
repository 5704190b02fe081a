/* XBoard's time controls, read from strings, and the limits that they set on a search. */
#pragma once

#include <largesse/engine.h>

typedef struct xboard_clock {
    int moves_per_period;
    int period_began; /* the ply from which its moves are counted */
    int64_t base_ms, increment_ms;
    int64_t move_time_ms; /* `st`, which replaces the others */
    int64_t time_ms;      /* what the engine has left */
    int depth;
    int64_t nodes_per_second; /* `nps`: the clock counts nodes instead */
} xboard_clock;

/* Forty moves in five minutes, as XBoard has it until told otherwise. */
xboard_clock xboard_clock_default(void);
void xboard_clock_new_game(xboard_clock *clock);

/* Whether the command is `level`, `st`, `sd`, `nps` or `time`. */
bool xboard_clock_knows(const char *command);

/* Carries out such a command at this ply of the game. False, with no change, on bad arguments. */
bool xboard_clock_hear(xboard_clock *clock, const char *command, const char *arguments, int ply);

lg_limits xboard_clock_limits(const xboard_clock *clock, int ply);

/* Keeps `time_ms` true after the engine's move, until the client next gives it. */
void xboard_clock_charge(xboard_clock *clock, int64_t spent_ms, int ply);
