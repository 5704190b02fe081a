#include "session/club/standings.h"

static int half_points_of(const pairing *game, lg_color color)
{
    return game->result == LG_DRAWN ? 1 : 2 * (game->result == lg_win_for(color));
}

/* A merge can leave a game between one player and the same. */
static bool is_played(const pairing *game)
{
    return game->result != LG_ONGOING && game->players[LG_WHITE] != game->players[LG_BLACK];
}

static void count_points(const tournament *event, const pairing *game, score scores[])
{
    if (pairing_is_bye(game)) {
        scores[game->players[LG_WHITE]].byes++;
        scores[game->players[LG_WHITE]].half_points += 2 * (event->system == SYSTEM_SWISS);
    }
    for (lg_color color = LG_WHITE; is_played(game) && color <= LG_BLACK; color++) {
        score *own = &scores[game->players[color]];
        int gained = half_points_of(game, color);
        own->half_points += gained;
        own->wins += gained == 2;
        own->draws += gained == 1;
        own->losses += gained == 0;
    }
}

static void count_tiebreak(const tournament *event, const pairing *game, score scores[])
{
    for (lg_color color = LG_WHITE; is_played(game) && color <= LG_BLACK; color++) {
        double opponents = scores[game->players[lg_opponent(color)]].half_points / 2.0;
        int gained = half_points_of(game, color);
        scores[game->players[color]].tiebreak += event->system == SYSTEM_SWISS ? opponents
                                                 : event->system == SYSTEM_ROUND_ROBIN
                                                     ? opponents * gained / 2
                                                     : gained == 2;
    }
}

static bool is_ahead(const score *a, const score *b)
{
    return a->half_points != b->half_points ? a->half_points > b->half_points
                                            : a->tiebreak > b->tiebreak;
}

void standings_count(const tournament *event, score scores[], int order[])
{
    int count = (int)event->entrants.count;
    memset(scores, 0, event->entrants.count * sizeof *scores);
    for (size_t i = 0; i < event->pairings.count; i++)
        count_points(event, &event->pairings.items[i], scores);
    for (size_t i = 0; i < event->pairings.count; i++)
        count_tiebreak(event, &event->pairings.items[i], scores);
    for (int a = 0; a < count; a++) {
        int ahead = 0, equal_before = 0;
        for (int b = 0; b < count; b++) {
            ahead += is_ahead(&scores[b], &scores[a]);
            equal_before +=
                b < a && !is_ahead(&scores[b], &scores[a]) && !is_ahead(&scores[a], &scores[b]);
        }
        scores[a].rank = ahead + 1;
        order[ahead + equal_before] = a;
    }
}
