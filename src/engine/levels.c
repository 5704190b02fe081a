#include "engine/levels.h"

#include "base/compiler.h"
#include "base/random.h"
#include "engine/score.h"
#include "rules/bitboard.h"

#include <math.h>

enum { LEVEL_STEP = 250 };

/* Levels 1 to 9, then the strongest rating that can be asked for. docs/levels.md measures them. */
static const struct antichess_level {
    double nodes, lapse, noise, habit, opening_errors;
} antichess_levels[LG_MAX_LEVEL] = {
    {30, 0.7, 300, 100, 1},     {50, 0.6, 700, 61, 1},      {85, 0.46, 950, 22, 1},
    {150, 0.3, 700, 0, 1},      {290, 0.175, 355, 0, 0.8},  {800, 0.08, 200, 0, 0.5},
    {2400, 0.04, 116, 0, 0.25}, {10500, 0.016, 54, 0, 0.1}, {50000, 0.005, 20, 0, 0.02},
    {400000, 0.001, 5, 0, 0},
};

static const struct chess_level {
    double nodes, sharpness, care;
} chess_levels[LG_MAX_LEVEL] = {
    {200, 0.75, -3.1}, {200, 0.9, -1.5}, {200, 1, 0.04}, {300, 1, 0.14}, {400, 1, 0.4},
    {600, 1, 0.8},     {1000, 1, 1.35},  {2000, 1, 2},   {4000, 1, 2.7}, {100000, 1, 40},
};

int lg_level_rating(int level)
{
    level = lg_max(level, LG_MIN_LEVEL);
    return level >= LG_MAX_LEVEL ? LG_MAX_ELO : LG_MIN_ELO + LEVEL_STEP * (level - LG_MIN_LEVEL);
}

/* Strength goes by the logarithm of each setting, where it has one. */
static double between(double low, double high, double share)
{
    return low > 0 && high > 0 ? low * pow(high / low, share) : low + share * (high - low);
}

static handicap antichess_between(const struct antichess_level two[2], double share)
{
    return (handicap){
        .nodes = (uint64_t)llround(between(two[0].nodes, two[1].nodes, share)),
        .lapse = between(two[0].lapse, two[1].lapse, share),
        .noise = (int)lround(between(two[0].noise, two[1].noise, share)),
        .habit = (int)lround(between(two[0].habit, two[1].habit, share)),
        .opening_errors = between(two[0].opening_errors, two[1].opening_errors, share),
    };
}

static handicap chess_between(const struct chess_level two[2], double share, int rating)
{
    return (handicap){
        .nodes = (uint64_t)llround(between(two[0].nodes, two[1].nodes, share)),
        .rating = rating,
        .sharpness = between(two[0].sharpness, two[1].sharpness, share),
        .care = between(two[0].care, two[1].care, share),
    };
}

handicap lg_handicap_of(const lg_engine_options *options, lg_variant variant)
{
    if (options->elo == 0 && options->level == LG_MAX_LEVEL)
        return (handicap){0};
    int rating = options->elo ? options->elo : lg_level_rating(options->level);
    int level = lg_min(LG_MIN_LEVEL + (rating - LG_MIN_ELO) / LEVEL_STEP, LG_MAX_LEVEL - 1);
    double share = (double)(rating - lg_level_rating(level)) /
                   (lg_level_rating(level + 1) - lg_level_rating(level));
    return variant == LG_CHESS ? chess_between(&chess_levels[level - 1], share, rating)
                               : antichess_between(&antichess_levels[level - 1], share);
}

int lg_handicap_sight(const handicap *self, const lg_position *position, uint64_t seed)
{
    if (self->lapse == 0)
        return MAX_PLY;
    lg_random random = {lg_mix(position->key + seed) + position->fullmove_number};
    int sight = 1;
    while (sight < MAX_PLY && lg_random_unit(&random) >= self->lapse)
        sight++;
    return sight;
}

int lg_handicap_habit(const handicap *self, const lg_position *position, int score)
{
    enum { WORTH_OF_A_MAN = 500 };
    int lead = 2 * lg_count(position->by_color[position->turn]) - lg_count_men(position);
    return score + (WORTH_OF_A_MAN * lead - score) * self->habit / 100;
}
