#include "engine/score.h"

#include "eval/evaluator.h"

lg_score lg_score_of(int score, lg_variant variant)
{
    if (is_decided(score))
        return (lg_score){
            .centipawns = score,
            .decided = true,
            .plies = abs(score) > SCORE_KNOWN_WIN ? SCORE_WIN - abs(score) : 0,
            .win = score > 0 ? 1000 : 0,
            .loss = score < 0 ? 1000 : 0,
        };
    /* A rough guess at the lead that a win needs; antichess is seldom drawn. */
    int margin = variant == LG_CHESS ? 200 : 40;
    int win = (int)(1000 * lg_expected_score(score - margin));
    int loss = (int)(1000 * lg_expected_score(-score - margin));
    return (lg_score){.centipawns = score, .win = win, .draw = 1000 - win - loss, .loss = loss};
}
