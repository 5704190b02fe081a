#include "base/error.h"

#include <largesse/game.h>

#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 64 };

static bool reserve(lg_game *game, int capacity, lg_error *error)
{
    lg_position *positions = realloc(game->positions, ((size_t)capacity + 1) * sizeof *positions);
    if (!positions)
        return lg_fail_memory(error);
    game->positions = positions;
    lg_move *moves = realloc(game->moves, (size_t)capacity * sizeof *moves);
    if (!moves)
        return lg_fail_memory(error);
    game->moves = moves;
    game->capacity = capacity;
    return true;
}

static bool init_empty(lg_game *game, int capacity, lg_error *error)
{
    *game = (lg_game){0};
    if (reserve(game, capacity, error))
        return true;
    lg_game_destroy(game);
    return false;
}

bool lg_game_init(lg_game *game, const lg_position *start, lg_error *error)
{
    if (!init_empty(game, FIRST_CAPACITY, error))
        return false;
    game->positions[0] = *start;
    return true;
}

bool lg_game_init_copy(lg_game *game, const lg_game *source, lg_error *error)
{
    if (!init_empty(game, source->capacity, error))
        return false;
    game->plies = source->plies;
    memcpy(game->positions, source->positions, ((size_t)game->plies + 1) * sizeof(lg_position));
    memcpy(game->moves, source->moves, (size_t)game->plies * sizeof(lg_move));
    return true;
}

void lg_game_destroy(lg_game *game)
{
    free(game->positions);
    free(game->moves);
    *game = (lg_game){0};
}

bool lg_game_play(lg_game *game, lg_move move, lg_error *error)
{
    lg_position next = *lg_game_position(game);
    if (move == LG_NULL_MOVE && lg_in_check(&next))
        return lg_fail(error, LG_ERROR_ILLEGAL, "a side in check cannot pass");
    if (move != LG_NULL_MOVE && !lg_is_legal(&next, move))
        return lg_fail(error, LG_ERROR_ILLEGAL, "the move is not legal");
    if (game->plies == LG_MAX_GAME_PLIES)
        return lg_fail(error, LG_ERROR_LIMIT, "the game is longer than the limit of %d plies",
                       LG_MAX_GAME_PLIES);
    if (game->plies == game->capacity && !reserve(game, 2 * game->capacity, error))
        return false;
    lg_play(&next, move);
    game->moves[game->plies++] = move;
    game->positions[game->plies] = next;
    return true;
}

bool lg_game_undo(lg_game *game)
{
    if (game->plies == 0)
        return false;
    game->plies--;
    return true;
}

lg_outcome lg_game_outcome(const lg_game *game)
{
    const lg_position *latest = lg_game_position(game);
    lg_outcome outcome = lg_position_outcome(latest);
    if (outcome.result != LG_ONGOING)
        return outcome;
    int times = 1;
    for (int back = 2; back <= game->plies && back <= latest->halfmove_clock; back += 2)
        times += lg_position_same(latest, latest - back);
    return times >= 3 ? (lg_outcome){LG_DRAWN, LG_REASON_REPETITION} : outcome;
}
