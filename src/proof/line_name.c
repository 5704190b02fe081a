#include "proof/line_name.h"

#include "base/error.h"

#include <largesse/fen.h>

#include <stdio.h>
#include <string.h>

bool lg_line_name(const lg_move *moves, int length, char name[LG_LINE_NAME_SIZE], lg_error *error)
{
    int used = 0;
    for (int ply = 0; ply < length && used < LG_LINE_NAME_SIZE; ply++) {
        char uci[LG_UCI_SIZE];
        used += snprintf(name + used, (size_t)(LG_LINE_NAME_SIZE - used), "%s%s", ply ? "-" : "",
                         lg_move_to_uci(moves[ply], uci));
    }
    return (used > 0 && used < LG_LINE_NAME_SIZE) ||
           lg_fail(error, LG_ERROR_LIMIT, "a file's name takes a line of 1 to %d plies",
                   LG_LINE_NAME_PLIES);
}

bool lg_play_line_name(lg_game *game, const char *name, lg_error *error)
{
    const char *rest = name;
    for (int ply = 0; ply < LG_LINE_NAME_PLIES; ply++) {
        char uci[LG_UCI_SIZE] = "";
        lg_move move;
        size_t length = strcspn(rest, "-.");
        if (length >= sizeof uci)
            break;
        memcpy(uci, rest, length);
        if (!lg_move_from_uci(lg_game_position(game), uci, &move, error) ||
            !lg_game_play(game, move, error))
            return false;
        rest += length;
        if (*rest++ != '-')
            return true;
    }
    return lg_fail(error, LG_ERROR_SYNTAX, "the name is not a line such as e2e3-a7a6");
}
