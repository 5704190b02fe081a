/* The model of odds on the rungs of the ladders. */
#include "people/odds_model.h"

#include <largesse/odds.h>

/* How far the gap between two ratings usually lies from how that pair really plays. */
enum { GAP_DEVIATION = 200, REFINING_STEP = 2, WIDEST_SHIFT = 1500 };

lg_color lg_odds_usual_giver(lg_odds odds) { return odds < LG_ODDS_KNIGHT ? LG_BLACK : LG_WHITE; }

static const odds_model *model_for(lg_odds odds) { return lg_odds_model(lg_odds_variant(odds)); }

double lg_odds_worth(lg_odds odds, lg_color giver, int receiver_rating)
{
    return odds_model_worth(model_for(odds), lg_odds_rung(odds), giver,
                            within_scale(receiver_rating));
}

double lg_odds_expected(lg_odds odds, lg_color giver, int giver_rating, int receiver_rating)
{
    return odds_model_expected(model_for(odds), lg_odds_rung(odds), giver,
                               within_scale(giver_rating), within_scale(receiver_rating));
}

double lg_odds_points(lg_odds odds) { return model_for(odds)->burden[lg_odds_rung(odds)]; }

lg_odds lg_odds_nearest(lg_variant variant, double points)
{
    lg_odds nearest = LG_ODDS_NONE;
    for (int rung = 1; rung < lg_odds_rungs(variant); rung++) {
        lg_odds odds = lg_odds_at(variant, rung);
        if (fabs(lg_odds_points(odds) - points) < fabs(lg_odds_points(nearest) - points))
            nearest = odds;
    }
    return nearest;
}

/* The logarithm of how likely it is that the first is `shift` stronger, and the second weaker. */
static double support_for(int shift, const int ratings[2], const lg_odds_game *games, int count)
{
    const double slip = 1e-3; /* no result is impossible */
    int shifted[] = {ratings[0] + shift, ratings[1] - shift};
    double support = -pow(2.0 * shift / GAP_DEVIATION, 2) / 2;
    for (const lg_odds_game *game = games; game < games + count; game++) {
        int giving = game->giving_player != 0;
        double lost = lg_odds_expected(game->odds, game->giver, shifted[giving], shifted[!giving]);
        support +=
            game->giver_score * log(1 - lost + slip) + (1 - game->giver_score) * log(lost + slip);
    }
    return support;
}

void lg_odds_refine(int ratings[2], const lg_odds_game *games, int count)
{
    const int given[] = {within_scale(ratings[0]), within_scale(ratings[1])};
    int best = 0;
    double best_support = support_for(0, given, games, count);
    for (int shift = -WIDEST_SHIFT; count > 0 && shift <= WIDEST_SHIFT; shift += REFINING_STEP) {
        double support = support_for(shift, given, games, count);
        if (support > best_support) {
            best_support = support;
            best = shift;
        }
    }
    ratings[0] = within_scale(given[0] + best);
    ratings[1] = within_scale(given[1] - best);
}

lg_fair_odds lg_odds_fair_in(lg_variant variant, const int ratings[2], const lg_color *giver)
{
    int stronger = ratings[1] > ratings[0];
    lg_fair_odds fairest = {0};
    for (int rung = 0; rung < lg_odds_rungs(variant); rung++) {
        lg_odds odds = lg_odds_at(variant, rung);
        lg_color color = giver ? *giver : lg_odds_usual_giver(odds);
        double expected = lg_odds_expected(odds, color, ratings[stronger], ratings[!stronger]);
        /* Compared as ratios, so that the least hopeless rung wins where all are near zero. */
        if (odds == LG_ODDS_NONE ||
            expected * (1 - expected) > fairest.expected * (1 - fairest.expected))
            fairest = (lg_fair_odds){odds, color, stronger, expected};
    }
    return fairest;
}

lg_fair_odds lg_odds_fair(const int ratings[2], const lg_color *giver)
{
    return lg_odds_fair_in(LG_CHESS, ratings, giver);
}
