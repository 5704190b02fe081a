#include "session/club/pairing.h"

#include "base/compiler.h"
#include "base/random.h"
#include "session/club/matching.h"
#include "session/club/standings.h"

#include <math.h>

/* What each fault of a pair costs, the gravest first. */
enum {
    COST_OFF_SCHEDULE = 100000, /* of an all-play-all, or of the turns to sit out */
    COST_MET_IN_EVENT = 10000,
    COST_SCORE_GAP = 1000, /* times its square, in half points */
    COST_MET_LATELY = 100, /* for the last game, and less for each that has followed */
    COST_UNFAIR = 200,     /* times the expected score's distance from a half */
    COST_CLOSE = 30,       /* for two of one rating: odds are there to let everyone meet */
    CLOSE_RATINGS = 400,
};

/* The players to be paired, and after an odd number of them one who stands for the bye. */
typedef struct field {
    const ratings *rated;
    int count;
    int entrants[MATCHING_MOST];
    rated_player players[MATCHING_MOST];
    matching matching;
} field;

static field *field_create(const ratings *rated, refusal *why)
{
    field *self = calloc(1, sizeof *self);
    if (self)
        self->rated = rated;
    else
        refuse_memory(why);
    return self;
}

static void field_add(field *self, const entrant entrants[], int place)
{
    self->entrants[self->count] = place;
    self->players[self->count++] = ratings_of(self->rated, entrants[place].name);
    self->matching.count = self->count + self->count % 2;
}

static void add_cost(field *self, int a, int b, double cost)
{
    self->matching.costs[b][a] = self->matching.costs[a][b] += cost;
}

/* Just once, however often the pair has met. */
static void avoid(field *self, int a, int b)
{
    if (self->matching.costs[a][b] < MATCHING_AVOID)
        add_cost(self, a, b, MATCHING_AVOID);
}

/* Each gives an index in the field, or NOBODY. */
static int index_of_rated(const field *self, int place)
{
    for (int i = 0; i < self->count; i++)
        if (self->players[i].place == place)
            return i;
    return NOBODY;
}

static int index_of_entrant(const field *self, int place)
{
    for (int i = 0; i < self->count; i++)
        if (self->entrants[i] == place)
            return i;
    return NOBODY;
}

/* What every system wants: a fair game against someone new. A seeded lot breaks the ties. */
static void add_usual_costs(field *self)
{
    const ratings *rated = self->rated;
    lg_random lots = {rated->games.count};
    for (int a = 0; a < self->count; a++)
        for (int b = 0; b < a; b++) {
            double first = self->players[a].rating, second = self->players[b].rating;
            double expected = ratings_fair(rated->variant, first, second, NULL).expected;
            double closeness = fmax(0, 1 - fabs(first - second) / CLOSE_RATINGS);
            add_cost(self, a, b,
                     COST_UNFAIR * fabs(expected - 0.5) + COST_CLOSE * closeness +
                         lg_random_unit(&lots));
        }
    for (size_t i = 0; i < rated->games.count; i++) {
        const rated_game *game = &rated->games.items[i];
        int a = index_of_rated(self, game->players[0]), b = index_of_rated(self, game->players[1]);
        if (a != NOBODY && b != NOBODY)
            add_cost(self, a, b, COST_MET_LATELY / sqrt(1.0 + game->later));
    }
}

/* At odds the colours are by custom. Else White goes to whoever is owed it, or to the weaker. */
static pairing seat_pair(const field *self, int a, int b, const lg_color *color_of_a)
{
    const rated_player *first = &self->players[a], *second = &self->players[b];
    lg_variant variant = self->rated->variant;
    lg_fair_odds fair = ratings_fair(variant, first->rating, second->rating, NULL);
    if (color_of_a)
        fair =
            ratings_fair(variant, first->rating, second->rating,
                         &(lg_color){fair.giving_player ? lg_opponent(*color_of_a) : *color_of_a});
    bool a_is_white = (fair.giver == LG_WHITE) != fair.giving_player;
    if (!color_of_a && fair.odds == LG_ODDS_NONE && first->colors != second->colors)
        a_is_white = first->colors < second->colors;
    return (pairing){
        .players = {self->entrants[a_is_white ? a : b], self->entrants[a_is_white ? b : a]},
        .odds = fair.odds,
        .giver = fair.giver};
}

/* In the field's order, with any bye last. */
static bool match(field *self, bool keeps_avoided, pairings *made, refusal *why)
{
    matching_find(&self->matching);
    const int *mates = self->matching.mates;
    bool ok = true;
    for (int a = 0; ok && a < self->count; a++)
        if (mates[a] > a && mates[a] < self->count &&
            (keeps_avoided || self->matching.costs[a][mates[a]] < MATCHING_AVOID))
            ok = LG_ARRAY_PUSH(made, seat_pair(self, a, mates[a], NULL), NULL);
    if (ok && self->count % 2) {
        pairing bye = {.players = {self->entrants[mates[self->count]], NOBODY}};
        ok = LG_ARRAY_PUSH(made, bye, NULL);
    }
    return ok || refuse_memory(why);
}

bool pair_players(const ratings *rated, const entrant players[], int count, int64_t today,
                  pairings *made, refusal *why)
{
    *made = (pairings){0};
    field *self = field_create(rated, why);
    if (!self)
        return false;
    for (int i = 0; i < count; i++)
        field_add(self, players, i);
    add_usual_costs(self);
    for (size_t i = 0; i < rated->games.count && rated->games.items[i].ended >= today; i++) {
        const rated_game *game = &rated->games.items[i];
        int pair[] = {index_of_rated(self, game->players[0]),
                      index_of_rated(self, game->players[1])};
        if (pair[0] != NOBODY && pair[1] != NOBODY)
            add_cost(self, pair[0], pair[1], COST_MET_IN_EVENT / (1.0 + game->later));
        for (int side = 0; side < 2; side++)
            if (pair[side] != NOBODY)
                add_cost(self, pair[side], count, -COST_OFF_SCHEDULE);
    }
    bool ok = match(self, true, made, why);
    free(self);
    return ok;
}

/* The circle method. Its last seat stays put, and is the bye's if the number is odd. */
static bool is_scheduled(const tournament *event, int round, int a, int b)
{
    int seats = event->circle + event->circle % 2, turning = seats - 1;
    if (b == NOBODY)
        b = event->circle % 2 ? turning : seats;
    if (a >= seats || b >= seats || a == b)
        return false;
    int sum = a == turning ? 2 * b : b == turning ? 2 * a : a + b;
    return sum % turning == (round - 1) % turning;
}

static void add_meetings(field *self, const tournament *event, bool patient)
{
    int last_opponent[MAX_ENTRANTS];
    for (int i = 0; i < MAX_ENTRANTS; i++)
        last_opponent[i] = NOBODY;
    for (size_t i = 0; i < event->pairings.count; i++) {
        const int *pair = event->pairings.items[i].players;
        if (pair[LG_BLACK] == NOBODY)
            continue;
        last_opponent[pair[0]] = pair[1];
        last_opponent[pair[1]] = pair[0];
        int a = index_of_entrant(self, pair[0]), b = index_of_entrant(self, pair[1]);
        if (a == NOBODY || b == NOBODY)
            continue;
        add_cost(self, a, b, COST_MET_IN_EVENT);
        if (event->system != SYSTEM_OPEN)
            avoid(self, a, b);
    }
    for (int a = 0; patient && a < self->count; a++) {
        int b = index_of_entrant(self, last_opponent[self->entrants[a]]);
        if (b != NOBODY && last_opponent[self->entrants[b]] == self->entrants[a])
            avoid(self, a, b);
    }
}

/* A Swiss bye is worth a win, so it goes to the last of those who have had the fewest. */
static void add_system_costs(field *self, const tournament *event, int round, const score scores[])
{
    int fewest_byes = MAX_PAIRINGS, bye = self->count;
    for (int a = 0; a < self->count; a++)
        fewest_byes = lg_min(fewest_byes, scores[self->entrants[a]].byes);
    for (int a = 0; a < self->count; a++) {
        const score *own = &scores[self->entrants[a]];
        int games = own->wins + own->draws + own->losses;
        if (event->system == SYSTEM_ROUND_ROBIN)
            add_cost(self, a, bye,
                     COST_OFF_SCHEDULE * !is_scheduled(event, round, self->entrants[a], NOBODY) +
                         COST_SCORE_GAP * own->byes);
        else if (event->system == SYSTEM_OPEN)
            add_cost(self, a, bye, -(double)COST_OFF_SCHEDULE * games);
        else
            add_cost(self, a, bye,
                     (double)COST_MET_IN_EVENT * own->half_points +
                         10.0 * COST_OFF_SCHEDULE * (games == 0));
        if (event->system == SYSTEM_SWISS && own->byes > fewest_byes)
            avoid(self, a, bye);
        for (int b = 0; b < a; b++) {
            double gap = own->half_points - scores[self->entrants[b]].half_points;
            if (event->system == SYSTEM_SWISS)
                add_cost(self, a, b, COST_SCORE_GAP * gap * gap);
            else if (event->system == SYSTEM_ROUND_ROBIN)
                add_cost(self, a, b,
                         COST_OFF_SCHEDULE *
                             !is_scheduled(event, round, self->entrants[a], self->entrants[b]));
        }
    }
}

static bool is_free(const tournament *event, int player, int round)
{
    for (size_t i = 0; i < event->pairings.count; i++) {
        const pairing *each = &event->pairings.items[i];
        if (pairing_has(each, player) && !pairing_is_bye(each) &&
            (each->round == round || pairing_in_play(each)))
            return false;
    }
    return !event->entrants.items[player].away;
}

/* The giver has White on every board, as is the custom. */
static bool pair_simul(field *self, const tournament *event, int round, pairings *made,
                       refusal *why)
{
    field_add(self, event->entrants.items, SIMUL_GIVER);
    for (int player = SIMUL_GIVER + 1; player < (int)event->entrants.count; player++) {
        if (!is_free(event, player, round))
            continue;
        field_add(self, event->entrants.items, player);
        if (!LG_ARRAY_PUSH(made, seat_pair(self, 0, self->count - 1, &(lg_color){LG_WHITE}), NULL))
            return refuse_memory(why);
    }
    return true;
}

static bool pair_free(field *self, const tournament *event, int round, bool patient, pairings *made,
                      refusal *why)
{
    score scores[MAX_ENTRANTS];
    int order[MAX_ENTRANTS];
    standings_count(event, scores, order);
    for (size_t i = 0; i < event->entrants.count; i++)
        if (is_free(event, order[i], round))
            field_add(self, event->entrants.items, order[i]);
    add_usual_costs(self);
    add_meetings(self, event, patient);
    add_system_costs(self, event, round, scores);
    return match(self, event->system == SYSTEM_SWISS, made, why);
}

/* The lowest board that no game of that round has, nor any that is still in play. */
static int free_board(const tournament *event, int round, int after)
{
    bool taken[MAX_PAIRINGS + MAX_ENTRANTS + 2] = {0};
    for (size_t i = 0; i < event->pairings.count; i++) {
        const pairing *each = &event->pairings.items[i];
        taken[each->board] |= each->round == round || pairing_in_play(each);
    }
    int board = after + 1;
    while (board < MAX_PAIRINGS && taken[board])
        board++;
    return board;
}

static bool any_in_play(const tournament *event)
{
    for (size_t i = 0; i < event->pairings.count; i++)
        if (pairing_in_play(&event->pairings.items[i]))
            return true;
    return false;
}

bool pair_round(const tournament *event, const ratings *rated, round_request request,
                pairings *made, refusal *why)
{
    *made = (pairings){0};
    bool is_open = event->system == SYSTEM_OPEN, is_playing = any_in_play(event);
    int latest = tournament_round(event),
        round = request.late && !is_open && latest ? latest : latest + 1;
    if (round > latest && !is_open && is_playing)
        return refuse(why, REFUSED_NOT_NOW, "round-unfinished", "some games have no result yet");
    field *self = field_create(rated, why);
    bool ok = self && (event->system == SYSTEM_SIMUL
                           ? pair_simul(self, event, round, made, why)
                           : pair_free(self, event, round, is_open && request.patient && is_playing,
                                       made, why));
    free(self);
    if (is_open && made->count > 0 && pairing_is_bye(&made->items[made->count - 1]))
        made->count--; /* the odd one out just waits */
    for (int i = 0, board = 0; i < (int)made->count; i++) {
        made->items[i].round = round;
        if (!pairing_is_bye(&made->items[i]))
            made->items[i].board = board = free_board(event, round, board);
    }
    return ok && ((made->count > 0 && !pairing_is_bye(made->items)) ||
                  refuse(why, REFUSED_NOT_NOW, "nobody-to-pair", "there is nobody to pair"));
}

bool all_have_met(const tournament *event)
{
    const entrant *entrants = event->entrants.items;
    for (int a = 0; a < (int)event->entrants.count; a++) {
        bool has_met[MAX_ENTRANTS] = {0};
        for (size_t i = 0; i < event->pairings.count; i++) {
            const pairing *each = &event->pairings.items[i];
            if (pairing_has(each, a) && !pairing_is_bye(each))
                has_met[each->players[each->players[LG_WHITE] == a]] = true;
        }
        for (int b = 0; b < a; b++)
            if (!has_met[b] && !entrants[a].away && !entrants[b].away)
                return false;
    }
    return true;
}
