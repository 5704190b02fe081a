#include "base/compiler.h"
#include "coach/odds_model.h"

#include <largesse/odds.h>

/* How far the gap between two ratings usually lies from how that pair really plays. */
enum { GAP_DEVIATION = 200, REFINING_STEP = 2, WIDEST_SHIFT = 1500 };

static const odds_model measured =
#include "calibration/odds.inc"
    ;

static int within_scale(int rating) { return lg_clamp(rating, 0, LG_MAX_RATING); }

lg_color lg_odds_usual_giver(lg_odds odds) { return odds < LG_ODDS_KNIGHT ? LG_BLACK : LG_WHITE; }

double lg_odds_worth(lg_odds odds, lg_color giver, int receiver_rating)
{
    return odds_model_worth(&measured, odds, giver, within_scale(receiver_rating));
}

double lg_odds_expected(lg_odds odds, lg_color giver, int giver_rating, int receiver_rating)
{
    return odds_model_expected(&measured, odds, giver, within_scale(giver_rating),
                               within_scale(receiver_rating));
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

lg_fair_odds lg_odds_fair(const int ratings[2], const lg_color *giver)
{
    int stronger = ratings[1] > ratings[0];
    lg_fair_odds fairest = {0};
    for (lg_odds odds = LG_ODDS_NONE; odds < LG_ODDS_COUNT; odds++) {
        lg_color color = giver ? *giver : lg_odds_usual_giver(odds);
        double expected = lg_odds_expected(odds, color, ratings[stronger], ratings[!stronger]);
        /* Compared as ratios, so that the least hopeless rung wins where all are near zero. */
        if (odds == LG_ODDS_NONE ||
            expected * (1 - expected) > fairest.expected * (1 - fairest.expected))
            fairest = (lg_fair_odds){odds, color, stronger, expected};
    }
    return fairest;
}
