#include "session/ladder.h"

#include "base/compiler.h"

#include <largesse/odds.h>

#include <math.h>
#include <stdlib.h>

/* A pair that has found its level swings between two rungs, so one game would be too few. */
enum { LATEST_GAMES = 3, MAX_SWEEPS = 2000 };

bool ladder_odds_of(const lg_position *start, lg_odds *odds, lg_color *giver)
{
    return lg_odds_identify(start, odds, giver) &&
           (*odds != LG_ODDS_NONE || start->rules.variant == LG_CHESS);
}

int ladder_next_rung(lg_variant variant, int rung, int score)
{
    int top = lg_odds_rungs(variant) - 1;
    return lg_clamp(rung + score, -top, top);
}

void ladder_add_older_game(ladder *self, int a, int b, int rung)
{
    if (self->pairs[a][b].games == LATEST_GAMES)
        return;
    self->pairs[b][a].games = ++self->pairs[a][b].games;
    self->pairs[a][b].points +=
        copysign(lg_odds_points(lg_odds_at(self->variant, abs(rung))), rung);
    self->pairs[b][a].points = -self->pairs[a][b].points;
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
            sum += self->pairs[a][b].games * places[b].points_behind - self->pairs[a][b].points;
            games += self->pairs[a][b].games;
        }
        double fitted = games ? sum / games : 0;
        largest = fmax(largest, fabs(fitted - places[a].points_behind));
        places[a].points_behind = fitted;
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
    for (int i = 0; i < MAX_SWEEPS && sweep(self, places) > 0.01; i++)
        continue;

    double best[LADDER_MAX_PLAYERS];
    for (int i = 0; i < self->count; i++)
        best[i] = INFINITY;
    for (int i = 0; i < self->count; i++)
        if (places[i].group >= 0)
            best[places[i].group] = fmin(best[places[i].group], places[i].points_behind);
    for (int i = 0; i < self->count; i++)
        if (places[i].group >= 0)
            places[i].points_behind -= best[places[i].group];
}
