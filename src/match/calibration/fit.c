#include "match/calibration/fit.h"

#include "match/statistics.h"

#include <stddef.h>

typedef double objective(const double *values, const void *context);

/* Climbs to a maximum by a pattern search: slow, but these fits are small and it needs no slopes.
 */
static void maximise(objective *height_at, const void *context, double *values, int count,
                     double first_step)
{
    double height = height_at(values, context), step = first_step;
    while (step > first_step / 4096) {
        double before = height;
        for (int move = 0; move < 2 * count; move++) {
            double *value = &values[move / 2], kept = *value;
            *value += move % 2 ? step : -step;
            double tried = height_at(values, context);
            if (tried > height)
                height = tried;
            else
                *value = kept;
        }
        step /= height - before < 1e-6 ? 2 : 1;
    }
}

static double support(level_match_score score, double expected)
{
    expected = fmin(fmax(expected, 1e-9), 1 - 1e-9);
    double points = points_of_score(score);
    return points * log(expected) + (games_of_score(score) - points) * log(1 - expected);
}

static double prior(double distance, double deviation) { return -pow(distance / deviation, 2) / 2; }

typedef struct rating_problem {
    const calibration_matches *list;
    level_match_kind kind;
    int first_anchor, last_anchor;
    int nudged_level; /* pulled upwards, to see how firmly the games hold it; or 0 */
    double pull;
} rating_problem;

/* The values are `above_reference` and then each step up, which vary more freely than ratings. */
static void ratings_from(const rating_problem *problem, const double *steps, double *rating)
{
    rating[LG_MIN_LEVEL] = 0;
    for (int level = LG_MIN_LEVEL; level < RATED_LEVELS; level++)
        rating[level + 1] = rating[level] + steps[level];
    double shortfall = 0;
    for (int level = problem->first_anchor; level <= problem->last_anchor; level++)
        shortfall += lg_level_rating(level) - rating[level];
    for (int level = LG_MIN_LEVEL; level <= RATED_LEVELS; level++)
        rating[level] += shortfall / (problem->last_anchor - problem->first_anchor + 1);
}

static double support_for_ratings(const double *steps, const void *context)
{
    const rating_problem *problem = context;
    double rating[RATED_LEVELS + 1] = {0};
    ratings_from(problem, steps, rating);
    double total = prior(steps[0], 10000) + problem->pull * rating[problem->nudged_level];
    for (int i = 1; i < RATED_LEVELS; i++) /* keeps a clean sweep finite */
        total += prior(steps[i] - (lg_level_rating(i + 1) - lg_level_rating(i)), 500);
    for (int i = 0; i < problem->list->count; i++) {
        const level_match *each = &problem->list->matches[i];
        bool is_reference = each->kind == MATCH_REFERENCE && problem->kind == MATCH_CHESS;
        if (!is_reference && each->kind != problem->kind)
            continue;
        double opponent =
            is_reference ? reference_rating(each->opponent) + steps[0] : rating[each->opponent];
        total += support(level_match_total(each), score_of_elo(rating[each->level] - opponent));
    }
    return total;
}

level_ratings fit_levels(const calibration_matches *list, lg_variant variant)
{
    rating_problem problem = {list, MATCH_CHESS, .first_anchor = 3, .last_anchor = 8};
    if (variant != LG_CHESS)
        problem = (rating_problem){list, MATCH_ANTICHESS, .first_anchor = 1, .last_anchor = 1};
    double steps[RATED_LEVELS] = {0};
    maximise(support_for_ratings, &problem, steps, RATED_LEVELS, 64);
    level_ratings ratings = {.above_reference = steps[0]};
    ratings_from(&problem, steps, ratings.rating);

    /* A steady pull moves the likeliest value by the pull times its variance. */
    problem.pull = 0.005;
    for (int level = LG_MIN_LEVEL; level <= RATED_LEVELS; level++) {
        double pulled[RATED_LEVELS + 1];
        problem.nudged_level = level;
        maximise(support_for_ratings, &problem, steps, RATED_LEVELS, 64);
        ratings_from(&problem, steps, pulled);
        double variance = (pulled[level] - ratings.rating[level]) / problem.pull;
        ratings.error[level] = 1.96 * sqrt(fmax(variance, 0));
    }
    return ratings;
}

/* Each rung's value is the logarithm of its lead over the one below, which keeps them in order. */
enum { SKILL = 0, FIRST_MOVE = LG_MAX_RUNGS, FLATTENING, MODEL_VALUES };

static odds_model model_from(const double *values, lg_variant variant)
{
    odds_model model = {.flattening = fabs(values[FLATTENING])};
    *(variant == LG_CHESS ? &model.growth : &model.relief) = fabs(values[SKILL]);
    for (int rung = 1; rung < lg_odds_rungs(variant); rung++)
        model.burden[rung] = model.burden[rung - 1] + 100 * exp(values[rung]);
    model.first_move = model.burden[1] * fabs(tanh(values[FIRST_MOVE])) / 2;
    return model;
}

static double receiver_expects(const odds_evidence *evidence, const odds_model *model,
                               const level_match *which, int rung, lg_color giver)
{
    const double *rating = evidence->levels.rating;
    return odds_model_expected(model, rung, giver, rating[which->level], rating[which->opponent]);
}

static double support_for_model(const double *values, const void *context)
{
    const odds_evidence *evidence = context;
    odds_model model = model_from(values, evidence->variant);
    double total =
        prior(values[SKILL], 3) + prior(values[FIRST_MOVE], 1) + prior(values[FLATTENING], 3);
    for (int rung = 1; rung < LG_MAX_RUNGS; rung++)
        total += prior(values[rung], 1);
    for (int i = 0; i < evidence->list->count; i++) {
        const level_match *each = &evidence->list->matches[i];
        if (each->kind != kind_at_odds(evidence->variant))
            continue;
        for (int cell = 0; cell < 2 * LG_MAX_RUNGS; cell++) {
            level_match_score score = each->scores[cell / 2][cell % 2];
            if (games_of_score(score) > 0)
                total += support(score,
                                 1 - receiver_expects(evidence, &model, each, cell / 2, cell % 2));
        }
    }
    return total;
}

odds_model fit_odds(const odds_evidence *evidence)
{
    double values[MODEL_VALUES] = {0};
    maximise(support_for_model, evidence, values, MODEL_VALUES, 0.5);
    return model_from(values, evidence->variant);
}

void odds_tally_add(odds_tally *self, int games, double scored, double expected_score)
{
    self->games += games;
    self->scored += scored;
    self->expected += games * expected_score;
    self->variance += games * expected_score * (1 - expected_score);
}

odds_tally tally_of_rung(const odds_evidence *evidence, const odds_model *model,
                         const level_match *which, int rung)
{
    odds_tally tally = {0};
    for (lg_color giver = LG_WHITE; giver <= LG_BLACK; giver++) {
        level_match_score score = which->scores[rung][giver];
        odds_tally_add(&tally, games_of_score(score),
                       games_of_score(score) - points_of_score(score),
                       receiver_expects(evidence, model, which, rung, giver));
    }
    return tally;
}

double odds_misfit(const odds_evidence *evidence, const odds_model *model)
{
    double total = 0, cells = 0;
    for (int i = 0; i < evidence->list->count; i++) {
        const level_match *each = &evidence->list->matches[i];
        if (each->kind != kind_at_odds(evidence->variant))
            continue;
        for (int rung = 1; rung < LG_MAX_RUNGS; rung++) {
            odds_tally tally = tally_of_rung(evidence, model, each, rung);
            total +=
                tally.variance > 0 ? pow(tally.scored - tally.expected, 2) / tally.variance : 0;
            cells += tally.variance > 0;
        }
    }
    return cells > 0 ? total / cells : 0;
}

void write_odds_model(FILE *stream, lg_variant variant, const odds_model *model)
{
    fputs(
        "/* An odds_model, fitted to games.json by `largesse calibrate`. */\n{\n    .burden = {\n",
        stream);
    for (int rung = 0; rung < lg_odds_rungs(variant); rung++)
        fprintf(stream, "        %.0f, /* %s */\n", model->burden[rung],
                lg_odds_name(lg_odds_at(variant, rung)));
    fprintf(stream,
            "    },\n    .growth = %.2f,\n    .first_move = %.0f,\n    .flattening = %.2f,\n"
            "    .relief = %.2f,\n}\n",
            model->growth, model->first_move, model->flattening, model->relief);
}
