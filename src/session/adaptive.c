#include "session/adaptive.h"

#include "base/compiler.h"
#include "session/computer.h"
#include "session/ladder.h"

#include <largesse/odds.h>

#include <math.h>
#include <stdlib.h>

/* A step in rating points. A streak lengthens it, so that a newcomer is placed in a few games. */
enum { STEP = 150, LONGEST_STRIDE = 3 };

bool adaptive_is_possible(const session *game)
{
    return !game->seats[LG_WHITE].level != !game->seats[LG_BLACK].level;
}

lg_color adaptive_computer(const session *game)
{
    return game->seats[LG_WHITE].level ? LG_WHITE : LG_BLACK;
}

static lg_variant variant_of(const session *game) { return game->game.positions->rules.variant; }

/* A start that is off the ladder counts as even. */
static difficulty difficulty_of(const session *game)
{
    lg_color computer = adaptive_computer(game), giver;
    lg_odds odds;
    bool on_ladder = lg_odds_identify(game->game.positions, &odds, &giver);
    return (difficulty){game->seats[computer].level,
                        on_ladder ? ladder_rung_given_by(computer, odds, giver) : 0};
}

/* A level that the player picked may be far beyond them, so it says nothing of any other. */
bool adaptive_follows(const session *game, const session *earlier)
{
    if (!is_adaptive(earlier) || variant_of(earlier) != variant_of(game))
        return false;
    return earlier->adapts.level ||
           (!game->adapts.level && difficulty_of(earlier).level == difficulty_of(game).level);
}

/* Colours aside, since they change from game to game. */
static double expected_score(lg_variant variant, difficulty setting, int rating)
{
    lg_odds odds = lg_odds_at(variant, abs(setting.rung));
    int computer = lg_level_rating(setting.level);
    double sum = 0;
    for (lg_color giver = LG_WHITE; giver <= LG_BLACK; giver++)
        sum += setting.rung >= 0 ? lg_odds_expected(odds, giver, computer, rating)
                                 : 1 - lg_odds_expected(odds, giver, rating, computer);
    return sum / 2;
}

/* The rating that scores half. Beyond the model's scale it goes on along Elo's curve. */
static double fair_rating(lg_variant variant, difficulty setting)
{
    int low = 0, high = LG_MAX_RATING;
    while (low < high) {
        int middle = (low + high) / 2;
        if (expected_score(variant, setting, middle) < 0.5)
            low = middle + 1;
        else
            high = middle;
    }
    const double tiny = 1e-12;
    double score = expected_score(variant, setting, low);
    return low + 400 * log10((1 - score + tiny) / (score + tiny));
}

/* With both left to it, the table turns to odds only where the levels run out. */
static bool is_open_to(const session *game, difficulty fixed, difficulty setting)
{
    if (!game->adapts.level)
        return setting.level == fixed.level;
    if (!game->adapts.odds)
        return setting.rung == fixed.rung;
    return setting.rung == 0 || setting.level == (setting.rung > 0 ? LG_MIN_LEVEL : LG_MAX_LEVEL);
}

static int sign_of(double value) { return (value > 0) - (value < 0); }

/* The setting nearest to a step from `rating`. Any in the step's direction comes before the rest.
 */
static difficulty step_from(const session *game, double rating, int step)
{
    lg_variant variant = variant_of(game);
    int top = lg_odds_rungs(variant) - 1;
    difficulty fixed = difficulty_of(game), best = fixed, each;
    double least_miss = INFINITY;
    bool best_moves = false;
    for (each.level = LG_MIN_LEVEL; each.level <= LG_MAX_LEVEL; each.level++)
        for (each.rung = -top; each.rung <= top; each.rung++) {
            if (!is_open_to(game, fixed, each))
                continue;
            double gain = fair_rating(variant, each) - rating, miss = fabs(gain - step);
            bool moves = gain * step > 0;
            if (moves != best_moves ? moves : miss < least_miss) {
                best = each;
                best_moves = moves;
                least_miss = miss;
            }
        }
    return best;
}

/* The player's, and 0 until the game is over. */
static int score_in(const session *game)
{
    lg_result result = session_result(game);
    lg_color computer = adaptive_computer(game);
    return (result == lg_win_for(lg_opponent(computer))) - (result == lg_win_for(computer));
}

adaptive_choice adaptive_choose(const session *game, const session *last)
{
    if (!last) {
        int rating = game->seats[lg_opponent(adaptive_computer(game))].rating;
        return (adaptive_choice){
            step_from(game, rating ? rating : lg_level_rating(LG_MIN_LEVEL), 0), .is_first = true};
    }
    int score = score_in(last), before = last->adapts.streak;
    int streak = lg_clamp(score + (sign_of(before) == score ? before : 0), -MAX_STREAK, MAX_STREAK);
    double rating = fair_rating(variant_of(last), difficulty_of(last));
    difficulty chosen =
        step_from(game, rating, STEP * lg_clamp(streak, -LONGEST_STRIDE, LONGEST_STRIDE));
    return (adaptive_choice){chosen, .streak = streak,
                             .change = sign_of(fair_rating(variant_of(game), chosen) - rating)};
}

void adaptive_apply(session *game, adaptive_choice choice)
{
    lg_color computer = adaptive_computer(game);
    lg_position *start = game->game.positions;
    int rung = choice.chosen.rung;
    game->adapts.streak = choice.streak;
    computer_take_seat(&game->seats[computer], choice.chosen.level);
    if (game->adapts.odds)
        lg_odds_start_in(start, start->rules, lg_odds_at(variant_of(game), abs(rung)),
                         rung > 0 ? computer : lg_opponent(computer), NULL);
}
