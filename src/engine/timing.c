#include "engine/timing.h"

#include "base/compiler.h"
#include "engine/tunables.h"

#include <math.h>

/* Never planned for, so that a busy machine can stall the engine without losing the game. */
enum { RESERVE_MS = 150 };

time_budget lg_time_budget(const lg_limits *limits, const lg_position *position, int overhead_ms)
{
    double usual = INFINITY, most = INFINITY;
    if (limits->has_clock) {
        bool is_chess = position->rules.variant == LG_CHESS;
        int moves_left = is_chess ? 28 : MOVES_LEFT;
        if (limits->moves_to_go > 0)
            moves_left = lg_min(moves_left, limits->moves_to_go + 1);
        double increment = fmax(0, (double)limits->increment_ms);
        /* Each later move also costs the overhead, so keep back what the increment won't cover. */
        double left = (double)limits->time_ms - overhead_ms;
        double spendable = fmax(left / 10, left - 30 * fmax(0, overhead_ms - increment));
        spendable = fmax(spendable / 10, spendable - RESERVE_MS);
        usual = 0.9 * spendable / moves_left +
                (is_chess ? 0.65 : INCREMENT_PERCENT / 100.0) * increment;
        most = fmin(4 * usual, spendable / 3);
        usual = fmin(usual, most / 2);
    }
    if (limits->move_time_ms > 0) {
        double given = (double)limits->move_time_ms;
        most = fmin(most, fmax(given - overhead_ms, 0.9 * given));
    }
    const double longest = 1e15;
    return (time_budget){usual < longest ? (int64_t)(1000 * fmax(0, usual)) : INT64_MAX,
                         most < longest ? (int64_t)(1000 * fmax(0, most)) : INT64_MAX};
}

double lg_time_factor(lg_variant variant, int stable_iterations, double best_move_share,
                      int score_drop)
{
    double stability = 1.3 - 0.08 * lg_min(stable_iterations, 6);
    double worry = 1 + lg_clamp(score_drop, -20, 100) / 200.0;
    /* In antichess all moves but one often lose at once. */
    double only_move = variant == LG_CHESS ? 0 : fmax(0, 5 * best_move_share - 4);
    return stability * worry * (1.6 - best_move_share) * (1 - only_move * ONLY_MOVE_PERCENT / 100);
}
