#include "match/yardsticks.h"

#include "eval/exchange.h"
#include "rules/move_list.h"

static bool usually(lg_random *random) { return lg_random_below(random, 4) > 0; }

static int greed_for(const lg_position *position, lg_move move)
{
    lg_square victim = lg_move_victim(position, move);
    return victim == LG_NO_SQUARE ? 0 : lg_exchange_worth(lg_piece_at(position, victim));
}

static bool mates(lg_position position, lg_move move)
{
    lg_play(&position, move);
    return lg_position_outcome(&position).reason == LG_REASON_CHECKMATE;
}

static lg_move move_as_beginner(void *context, const lg_game *game, const lg_move_list *moves,
                                lg_random *random)
{
    (void)context;
    const lg_position *position = lg_game_position(game);
    bool is_chess = position->rules.variant == LG_CHESS;
    bool sees_mate = is_chess && usually(random), is_greedy = is_chess && usually(random);
    lg_move chosen = LG_NO_MOVE;
    for (int i = 0, most = -1, ties = 0; i < moves->count; i++) {
        lg_move move = moves->moves[i];
        if (sees_mate && mates(*position, move))
            return move;
        int greed = is_greedy ? greed_for(position, move) : 0;
        if (greed > most) {
            most = greed;
            ties = 0;
        }
        if (greed == most && lg_random_below(random, ++ties) == 0)
            chosen = move;
    }
    return chosen;
}

stand_in yardstick_beginner(void) { return (stand_in){move_as_beginner, NULL}; }

static lg_move move_as_person(void *context, const lg_game *game, const lg_move_list *moves,
                              lg_random *random)
{
    const modelled_person *person = context;
    lg_prediction predicted[LG_MAX_MOVES];
    int count = (person->glances ? lg_people_glance : lg_people_predict)(person->people, game,
                                                                         person->rating, predicted);
    lg_move chosen = moves->moves[lg_random_below(random, moves->count)];
    double total = 0;
    for (const lg_prediction *each = predicted; each < predicted + count; each++)
        if (lg_move_list_has(moves, each->move)) {
            if (person->plays_likeliest)
                return each->move;
            total += each->probability;
            chosen = lg_random_unit(random) * total < each->probability ? each->move : chosen;
        }
    return chosen;
}

stand_in yardstick_person(modelled_person *person) { return (stand_in){move_as_person, person}; }
