#include "engine/knowledge.h"

static void describe_final_position(const lg_position *position, lg_line *best)
{
    lg_result result = lg_position_outcome(position).result;
    lg_value value = result == LG_DRAWN                     ? LG_DRAW
                     : result == lg_win_for(position->turn) ? LG_WIN
                                                            : LG_LOSS;
    *best =
        (lg_line){.rank = 1, .score = lg_score_of(final_score(value, 0), position->rules.variant)};
}

bool lg_answer_from_knowledge(search *shared, lg_line *best)
{
    if (shared->allowed.count == 0) {
        describe_final_position(lg_game_position(shared->game), best);
        return true;
    }
    return false;
}
