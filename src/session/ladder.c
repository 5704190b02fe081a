#include "session/ladder.h"

#include "base/compiler.h"

#include <math.h>
#include <stdlib.h>

/* A pair that has found its level swings between two rungs, so one game would be too few. */
enum { LATEST_GAMES = 3, MAX_SWEEPS = 2000 };

/* The usual values of the men. Unlike rungs, they add up from pair to pair. */
static const double pawns_of[LG_ODDS_COUNT] = {
    [LG_ODDS_PAWN] = 1,
    [LG_ODDS_PAWN_AND_TWO] = 1.75,
    [LG_ODDS_KNIGHT] = 3,
    [LG_ODDS_ROOK] = 4.5,
    [LG_ODDS_TWO_KNIGHTS] = 6,
    [LG_ODDS_ROOK_AND_KNIGHT] = 7.5,
    [LG_ODDS_QUEEN] = 9,
    [LG_ODDS_QUEEN_AND_KNIGHT] = 12,
    [LG_ODDS_QUEEN_AND_ROOK] = 14,
    [LG_ODDS_QUEEN_AND_ROOKS] = 19,
    [LG_ODDS_ALL_PIECES] = 31,
};

bool ladder_odds_of(const lg_position *start, lg_odds *odds, lg_color *giver)
{
    if (lg_odds_of(start, odds, giver))
        return true;
    lg_position even = lg_position_start(start->rules);
    *odds = LG_ODDS_NONE;
    *giver = LG_WHITE;
    return start->rules.variant == LG_CHESS && lg_position_same(start, &even);
}

int ladder_next_rung(int rung, int score)
{
    return lg_clamp(rung + score, 1 - LG_ODDS_COUNT, LG_ODDS_COUNT - 1);
}

void ladder_add_older_game(ladder *self, int a, int b, int rung)
{
    if (self->pairs[a][b].games == LATEST_GAMES)
        return;
    self->pairs[b][a].games = ++self->pairs[a][b].games;
    self->pairs[a][b].pawns += copysign(pawns_of[abs(rung)], rung);
    self->pairs[b][a].pawns = -self->pairs[a][b].pawns;
}

static void join_group(const ladder *self, standing places[], int player, int group)
{
    for (int other = 0; other < self->count; other++)
        if (self->pairs[player][other].games && places[other].group < 0) {
            places[other].group = group;
            join_group(self, places, other, group);
        }
}

/* One Gauss-Seidel sweep; returns the largest change. */
static double sweep(const ladder *self, standing places[])
{
    double largest = 0;
    for (int a = 0; a < self->count; a++) {
        double sum = 0, games = 0;
        for (int b = 0; b < self->count; b++) {
            sum += self->pairs[a][b].games * places[b].pawns_behind - self->pairs[a][b].pawns;
            games += self->pairs[a][b].games;
        }
        double fitted = games ? sum / games : 0;
        largest = fmax(largest, fabs(fitted - places[a].pawns_behind));
        places[a].pawns_behind = fitted;
    }
    return largest;
}

void ladder_rank(const ladder *self, standing places[])
{
    for (int i = 0; i < self->count; i++)
        places[i] = (standing){.group = -1};
    for (int i = 0, groups = 0; i < self->count; i++)
        if (places[i].group < 0) {
            join_group(self, places, i, groups);
            groups += places[i].group >= 0;
        }
    for (int i = 0; i < MAX_SWEEPS && sweep(self, places) > 1e-4; i++)
        continue;

    double best[LADDER_MAX_PLAYERS];
    for (int i = 0; i < self->count; i++)
        best[i] = INFINITY;
    for (int i = 0; i < self->count; i++)
        if (places[i].group >= 0)
            best[places[i].group] = fmin(best[places[i].group], places[i].pawns_behind);
    for (int i = 0; i < self->count; i++)
        if (places[i].group >= 0)
            places[i].pawns_behind -= best[places[i].group];
}

lg_odds ladder_nearest_odds(double pawns)
{
    lg_odds nearest = LG_ODDS_NONE;
    for (lg_odds odds = LG_ODDS_PAWN; odds < LG_ODDS_COUNT; odds++)
        if (fabs(pawns_of[odds] - pawns) < fabs(pawns_of[nearest] - pawns))
            nearest = odds;
    return nearest;
}
