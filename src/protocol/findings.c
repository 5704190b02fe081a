#include "protocol/findings.h"

#include <largesse/fen.h>

enum { WON_CENTIPAWNS = 30000 };

int moves_to_mate(const lg_score *score)
{
    int moves = score->decided ? (score->plies + 1) / 2 : 0;
    return score->centipawns > 0 ? moves : -moves;
}

lg_score score_of_finished_game(const lg_position *position)
{
    lg_result result = lg_position_outcome(position).result;
    if (result == LG_DRAWN)
        return (lg_score){.draw = 1000};
    if (result == lg_win_for(position->turn))
        return (lg_score){WON_CENTIPAWNS, .decided = true, .win = 1000};
    return (lg_score){-WON_CENTIPAWNS, .decided = true, .loss = 1000};
}

void print_uci_moves(FILE *stream, const lg_line *line)
{
    char uci[LG_UCI_SIZE];
    for (int i = 0; i < line->length; i++)
        fprintf(stream, " %s", lg_move_to_uci(line->moves[i], uci));
}
