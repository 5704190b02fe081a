#include "session/copies.h"

#include "base/compiler.h"

#include <string.h>

static bool same_terms(const session *a, const session *b)
{
    const lg_position *start = a->game.positions, *other = b->game.positions;
    for (int side = 0; side < 2; side++)
        if (a->seats[side].time_ms != b->seats[side].time_ms ||
            a->seats[side].increment_ms != b->seats[side].increment_ms)
            return false;
    return start->rules.variant == other->rules.variant &&
           start->rules.stalemate == other->rules.stalemate && lg_position_same(start, other);
}

bool leads_to(const session *game, const session *later)
{
    int plies = game->game.plies;
    if (!same_terms(game, later) || plies > later->game.plies ||
        memcmp(game->game.moves, later->game.moves, (size_t)plies * sizeof(lg_move)) != 0)
        return false;
    return session_result(game) == LG_ONGOING ||
           (plies == later->game.plies && session_result(game) == session_result(later) &&
            game->ending == later->ending);
}

/* Whether the host has since given the same moves another result, or no moves other odds. */
static bool is_corrected(const session *game, const session *here)
{
    int plies = game->game.plies;
    if (game->record || here->record || plies != here->game.plies ||
        (game->ending != ENDING_RECORDED && here->ending != ENDING_RECORDED) ||
        memcmp(game->game.moves, here->game.moves, (size_t)plies * sizeof(lg_move)) != 0)
        return false;
    return same_terms(game, here) ? session_result(game) != session_result(here) : plies == 0;
}

bool goes_further(session *game, const session *here)
{
    /* Its odds may have been changed there, and its version raised here by a renaming. */
    bool is_first_played = here->tournament[0] && strcmp(game->tournament, here->tournament) == 0 &&
                           session_is_unplayed(here) && !session_is_unplayed(game);
    if (is_first_played)
        game->version = lg_max(game->version, here->version + 1);
    if (game->version <= here->version || !(is_first_played || is_corrected(game, here) ||
                                            (leads_to(here, game) && !leads_to(game, here))))
        return false;
    for (int side = 0; side < 2; side++)
        memcpy(game->seats[side].secret, here->seats[side].secret, SECRET_SIZE);
    return true;
}
