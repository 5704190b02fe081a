#include "engine/levels.h"

#include "base/compiler.h"
#include "engine/score.h"

#include <math.h>

/* Levels 1 to 9, then the strongest rating that can be asked for. */
static const handicap antichess_levels[LG_MAX_LEVEL] = {
    {100, 1, 3000}, {200, 2, 1200},  {400, 3, 700},   {800, 4, 450},   {1500, 6, 300},
    {3000, 8, 200}, {6000, 12, 120}, {15000, 18, 60}, {60000, 30, 20}, {400000, 60, 0},
};
static const handicap chess_levels[LG_MAX_LEVEL] = {
    {100, 1, 700}, {300, 2, 450},  {600, 2, 200},   {1200, 3, 160},  {2500, 4, 120},
    {5000, 6, 90}, {10000, 8, 60}, {25000, 12, 30}, {80000, 20, 10}, {400000, 60, 0},
};

static double between(double low, double high, double share) { return low + (high - low) * share; }

handicap lg_handicap_of(const lg_engine_options *options, lg_variant variant)
{
    const handicap *levels = variant == LG_CHESS ? chess_levels : antichess_levels;
    if (options->elo == 0)
        return options->level == LG_MAX_LEVEL ? (handicap){0, MAX_PLY, 0}
                                              : levels[options->level - LG_MIN_LEVEL];
    double place =
        (double)(options->elo - LG_MIN_ELO) * (LG_MAX_LEVEL - 1) / (LG_MAX_ELO - LG_MIN_ELO);
    int below = lg_min((int)place, LG_MAX_LEVEL - 2);
    handicap low = levels[below], high = levels[below + 1];
    double share = place - below;
    return (handicap){(uint64_t)between((double)low.nodes, (double)high.nodes, share),
                      (int)lround(between(low.sight, high.sight, share)),
                      (int)between(low.haze, high.haze, share)};
}
