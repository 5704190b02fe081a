#include "match/tally.h"

game_entry game_entry_of(const game_report *report, lg_color first_plays)
{
    lg_color second_plays = lg_opponent(first_plays);
    bool first_wins = report->result == lg_win_for(first_plays);
    return (game_entry){
        .half_points = report->result == LG_DRAWN ? 1 : 2 * first_wins,
        .ending = report->ending,
        .offender = report->offender != first_plays,
        .nodes = {report->nodes[first_plays], report->nodes[second_plays]},
        .search_ms = {report->search_ms[first_plays], report->search_ms[second_plays]},
    };
}

void tally_add(match_tally *tally, const pair_entry *pair)
{
    tally->pairs.of[pair->games[0].half_points + pair->games[1].half_points]++;
    for (const game_entry *game = pair->games; game < pair->games + 2; game++) {
        tally->wins += game->half_points == 2;
        tally->draws += game->half_points == 1;
        tally->losses += game->half_points == 0;
        tally->adjudicated += game->ending == ENDING_ADJUDICATED;
        if (game->ending >= ENDING_RESIGNED)
            tally->players[game->offender].faults[game->ending]++;
        for (int i = 0; i < 2; i++) {
            tally->players[i].nodes += (double)game->nodes[i];
            tally->players[i].search_ms += (double)game->search_ms[i];
        }
    }
}
