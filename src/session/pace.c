#include "session/pace.h"

#include "base/compiler.h"
#include "base/random.h"
#include "rules/captures.h"

#include <math.h>

enum { OPENING_MOVES = 5, MOVES_TO_GO = 40 };

typedef struct time_range {
    double least_ms, most_ms;
} time_range;

static const time_range obvious = {400, 1100}, considered = {800, 5000};

static bool is_recapture(const lg_game *game, lg_move move)
{
    int ply = game->plies - 1;
    return ply >= 0 && game->moves[ply] != LG_NULL_MOVE &&
           lg_move_victim(&game->positions[ply], game->moves[ply]) != LG_NO_SQUARE &&
           lg_move_to(move) == lg_move_to(game->moves[ply]);
}

static bool is_obvious(const session *game, lg_move move)
{
    const lg_position *position = lg_game_position(&game->game);
    lg_move_list choices;
    session_choices(game, &choices);
    return choices.count == 1 || lg_compulsory_victims(position) ||
           is_recapture(&game->game, move) || position->fullmove_number <= OPENING_MOVES;
}

int pace_thinking_ms(const session *game, lg_move move, uint64_t seed)
{
    /* People's times are skewed: mostly middling, and now and then long. */
    lg_random random = {seed};
    double share = lg_random_unit(&random) / 2;
    share += lg_random_unit(&random) / 2;
    time_range range = is_obvious(game, move) ? obvious : considered;
    int time = (int)(range.least_ms * pow(range.most_ms / range.least_ms, share));

    const seat *place = &game->seats[session_actor(game)];
    int affordable = lg_max(0, place->left_ms - PACE_RESERVE_MS) / MOVES_TO_GO;
    return place->time_ms ? lg_min(time, affordable) : time;
}
