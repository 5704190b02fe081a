/* The model of odds between the rungs: a lead in chess is as good as odds of the same size. */
#include "eval/chess_geometry.h"
#include "people/odds_model.h"

enum { DECIDED = 20000, CLEARLY_BEHIND = 50 };

/* What the engine makes of each rung, colours aside. */
static const double centipawns_at[LG_ODDS_COUNT] = {0,   125, 170,  315,  450,  615,
                                                    755, 975, 1315, 1480, 2140, 3765};

/* Along straight lines from rung to rung, and on past the last. */
static double burden_of(double behind, lg_color giver, int receiver)
{
    const odds_model *model = lg_odds_model(LG_CHESS);
    int rung = 1;
    while (rung < LG_ODDS_COUNT - 1 && centipawns_at[rung] < behind)
        rung++;
    double low = odds_model_burden(model, rung - 1, giver, receiver);
    double high = odds_model_burden(model, rung, giver, receiver);
    return low + (high - low) * (behind - centipawns_at[rung - 1]) /
                     (centipawns_at[rung] - centipawns_at[rung - 1]);
}

/* `weight` is the share of the gap in rating that still counts. */
static double expected_for(lg_color color, double behind, int own, int other, double weight)
{
    const odds_model *model = lg_odds_model(LG_CHESS);
    own = within_scale(own);
    other = within_scale(other);
    double lead = weight * (own - other);
    return behind >= 0 ? 1 - odds_model_score(model, burden_of(behind, color, other), lead)
                       : odds_model_score(model, burden_of(-behind, !color, own), -lead);
}

double lg_odds_expected_behind(int centipawns, lg_color giver, int giver_rating,
                               int receiver_rating)
{
    if (centipawns > DECIDED || centipawns < -DECIDED)
        return centipawns < 0;
    return expected_for(giver, centipawns, giver_rating, receiver_rating, 1);
}

static double deficit_of(const lg_position *start, lg_color color)
{
    lg_odds odds;
    lg_color giver;
    if (!lg_odds_of(start, &odds, &giver))
        return -material_lead(start, color);
    return giver == color ? centipawns_at[odds] : -centipawns_at[odds];
}

int lg_odds_fair_receiver(const lg_position *start, lg_color giver, int giver_rating)
{
    double behind = deficit_of(start, giver);
    int low = 0, high = within_scale(giver_rating);
    while (behind > 0 && low < high) {
        int receiver = (low + high) / 2;
        if (expected_for(giver, behind, giver_rating, receiver, 1) > 0.5)
            low = receiver + 1;
        else
            high = receiver;
    }
    return high;
}

/* Bends the evaluations so that the start's is that of its rung. Level positions stay level. */
static double anchored(const lg_odds_outlook *outlook, int centipawns)
{
    lg_odds odds;
    lg_color giver;
    if (outlook->start->rules.variant != LG_CHESS ||
        !lg_odds_identify(outlook->start, &odds, &giver))
        return centipawns;
    double sign = giver == LG_WHITE ? -1 : 1;
    double behind = sign * centipawns, at_start = sign * outlook->start_centipawns;
    bool is_odds = odds != LG_ODDS_NONE && at_start >= CLEARLY_BEHIND;
    double share = is_odds ? fmin(fmax(behind / at_start, 0), 1) : 1;
    return sign * (behind + share * (centipawns_at[odds] - at_start));
}

/* Skill needs men to work with: a bare king has none, however strong its owner. */
static double weight_of_skill(const lg_odds_outlook *outlook, const lg_position *position)
{
    lg_color stronger = outlook->ratings[LG_BLACK] > outlook->ratings[LG_WHITE];
    double at_start = fmax(points_of(outlook->start, stronger), 1);
    return sqrt(fmin(points_of(position, stronger) / at_start, 1));
}

double lg_odds_expected_at(const lg_odds_outlook *outlook, const lg_position *position,
                           int centipawns)
{
    if (centipawns > DECIDED || centipawns < -DECIDED)
        return centipawns > 0;
    return expected_for(LG_WHITE, -anchored(outlook, centipawns), outlook->ratings[LG_WHITE],
                        outlook->ratings[LG_BLACK], weight_of_skill(outlook, position));
}
