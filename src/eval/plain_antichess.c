/*
 * Antichess without a network: the teacher of the first generation. Men are an asset until the very
 * end, because games are won by leaving the enemy without safe moves.
 */
#include "eval/antichess_inputs.h"
#include "eval/evaluator.h"

enum { SAFE_SQUARE = 10, OFFERED_SQUARE = 12, LAST_MEN = 70, CODRUS_KING_STEP = 30 };

static int army_worth(const lg_position *position, lg_color color, const army_reach *own,
                      const army_reach *enemy)
{
    static const int worth[] = {15, 35, 10, 60, 30, 90};
    int score = SAFE_SQUARE * lg_count(own->steps & ~enemy->attacked) +
                OFFERED_SQUARE * lg_count(own->steps & enemy->attacked);
    for (int piece = LG_PAWN; piece <= LG_KING; piece++)
        score += worth[piece] * lg_count(lg_men(position, color, piece));
    if (position->rules.variant != LG_CODRUS)
        return score - LAST_MEN * lg_max(0, 4 - lg_count(position->by_color[color]));
    LG_EACH_SQUARE (king, lg_men(position, color, LG_KING))
        score += CODRUS_KING_STEP * lg_rank_of(lg_relative(color, king));
    return score;
}

int lg_evaluate_antichess_plainly(lg_evaluator *evaluator, const lg_position *position)
{
    (void)evaluator;
    lg_color us = position->turn;
    army_reach ours, theirs;
    find_reach(&ours, position, us);
    find_reach(&theirs, position, !us);
    return army_worth(position, us, &ours, &theirs) - army_worth(position, !us, &theirs, &ours);
}
