#include "engine/levels.h"

#include "base/compiler.h"
#include "base/random.h"
#include "engine/score.h"
#include "rules/bitboard.h"

#include <math.h>

enum { LEVEL_STEP = 250, ALL_MEN = 32 };

/*
 * Levels 1 to 9, then the strongest rating that can be asked for. `largesse calibrate` measures
 * them: see docs/levels.md.
 */
static const handicap antichess_levels[LG_MAX_LEVEL] = {
    {100, 0.45, 1500},  {140, 0.32, 780},   {260, 0.195, 390}, {560, 0.10, 238},
    {1200, 0.061, 163}, {2400, 0.04, 115},  {5400, 0.025, 77}, {14000, 0.013, 45},
    {50000, 0.005, 20}, {400000, 0.001, 5},
};
static const handicap chess_levels[LG_MAX_LEVEL] = {
    {20, 0.42, 680},     {22, 0.26, 580},      {25, 0.14, 490},  {30, 0.062, 425},
    {35, 0.018, 255},    {300, 0.0025, 76},    {800, 0.001, 50}, {2300, 0.0004, 30},
    {10000, 0.0001, 15}, {200000, 0.00002, 4},
};

int lg_level_rating(int level)
{
    level = lg_max(level, LG_MIN_LEVEL);
    return level >= LG_MAX_LEVEL ? LG_MAX_ELO : LG_MIN_ELO + LEVEL_STEP * (level - LG_MIN_LEVEL);
}

/* Strength goes by the logarithm of each setting. */
static double between(double low, double high, double share)
{
    return low * pow(high / low, share);
}

static handicap settings_of(lg_variant variant, int level)
{
    return variant == LG_CHESS ? chess_levels[level - 1] : antichess_levels[level - 1];
}

handicap lg_handicap_of(const lg_engine_options *options, lg_variant variant)
{
    if (options->elo == 0 && options->level == LG_MAX_LEVEL)
        return (handicap){0};
    int rating = options->elo ? options->elo : lg_level_rating(options->level);
    int level = lg_min(LG_MIN_LEVEL + (rating - LG_MIN_ELO) / LEVEL_STEP, LG_MAX_LEVEL - 1);
    double share = (double)(rating - lg_level_rating(level)) /
                   (lg_level_rating(level + 1) - lg_level_rating(level));
    handicap low = settings_of(variant, level), high = settings_of(variant, level + 1);
    return (handicap){(uint64_t)llround(between((double)low.nodes, (double)high.nodes, share)),
                      between(low.lapse, high.lapse, share),
                      (int)lround(between(low.noise, high.noise, share))};
}

int lg_handicap_sight(const handicap *self, const lg_position *position, uint64_t seed)
{
    if (!self->nodes)
        return MAX_PLY;
    lg_random random = {lg_mix(position->key + seed) + position->fullmove_number};
    int sight = 1;
    while (sight < MAX_PLY && lg_random_unit(&random) >= self->lapse)
        sight++;
    return sight;
}

/* A bare board is easier to judge, and a level that never found a mate would be no fun to beat. */
int lg_handicap_noise(const handicap *self, const lg_position *position)
{
    bool is_chess = position->rules.variant == LG_CHESS;
    return is_chess ? self->noise * lg_count_men(position) / ALL_MEN : self->noise;
}
