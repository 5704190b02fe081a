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
    /* nodes, lapse, noise, habit, opening_errors */
    {30, 0.7, 300, 100, 1},     {50, 0.6, 700, 61, 1},      {85, 0.46, 950, 22, 1},
    {150, 0.3, 700, 0, 1},      {290, 0.175, 355, 0, 0.8},  {800, 0.08, 200, 0, 0.5},
    {2400, 0.04, 116, 0, 0.25}, {10500, 0.016, 54, 0, 0.1}, {50000, 0.005, 20, 0, 0.02},
    {400000, 0.001, 5, 0, 0},
};
static const handicap chess_levels[LG_MAX_LEVEL] = {
    {20, 0.42, 680, 0, 0},      {22, 0.26, 580, 0, 0},    {25, 0.14, 490, 0, 0},
    {30, 0.062, 425, 0, 0},     {35, 0.018, 255, 0, 0},   {300, 0.0025, 76, 0, 0},
    {800, 0.001, 50, 0, 0},     {2300, 0.0004, 30, 0, 0}, {10000, 0.0001, 15, 0, 0},
    {200000, 0.00002, 4, 0, 0},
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
                      (int)lround(between(low.noise, high.noise, share)),
                      (int)lround(low.habit + share * (high.habit - low.habit)),
                      low.opening_errors + share * (high.opening_errors - low.opening_errors)};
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

int lg_handicap_habit(const handicap *self, const lg_position *position, int score)
{
    enum { WORTH_OF_A_MAN = 500 };
    int lead = 2 * lg_count(position->by_color[position->turn]) - lg_count_men(position);
    return score + (WORTH_OF_A_MAN * lead - score) * self->habit / 100;
}
