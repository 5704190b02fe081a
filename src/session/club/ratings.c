#include "session/club/ratings.h"

#include "people/odds_model.h"
#include "session/computer.h"
#include "session/counted.h"

enum {
    MOST_GAMES = 3000,
    NEWCOMER_RATING = 1000,
    NEWCOMER_DOUBT = 650,
    STATED_DOUBT = 200,
    LEVEL_DOUBT = 100,
    HALF_LIFE_GAMES = 40, /* pupils improve, so an old game says less */
    MAX_SWEEPS = 150,
    LARGEST_STEP = 200,
};

static rated_player newcomer(const ratings *self, const char *name)
{
    const member *known = roster_find(self->club, name);
    int level = computer_level_named(name), stated = known ? known->rating : 0;
    double guess = level ? lg_level_rating(level) : stated ? stated : NEWCOMER_RATING;
    double doubt = level ? LEVEL_DOUBT : stated ? STATED_DOUBT : NEWCOMER_DOUBT;
    return (rated_player){guess, guess, doubt, .place = -1};
}

static int place_of(ratings *self, const char *key, const char *name)
{
    const json_t *known = json_object_get(self->places, key);
    if (known)
        return (int)json_integer_value(known);
    rated_player added = newcomer(self, name);
    added.place = (int)self->players.count;
    self->failed |= !LG_ARRAY_PUSH(&self->players, added, NULL);
    json_object_set_new(self->places, key, json_integer(added.place));
    return added.place;
}

static bool add_game(void *context, const store_row *row)
{
    ratings *self = context;
    counted_game read;
    if (!counted_read(row, self->variant, NULL, &read) || !read.on_ladder)
        return true;
    rated_game game = {
        .odds = read.odds, .giver = read.giver, .score = read.score, .ended = row->ended};
    for (int side = 0; side < 2; side++)
        game.players[side] = place_of(self, row->keys[side], row->names[side]);
    if (self->failed)
        return false;
    rated_player *white = &self->players.items[game.players[LG_WHITE]],
                 *black = &self->players.items[game.players[LG_BLACK]];
    game.later = lg_min(white->games, black->games);
    white->games++;
    black->games++;
    white->colors += game.odds == LG_ODDS_NONE;
    black->colors -= game.odds == LG_ODDS_NONE;
    self->failed = !LG_ARRAY_PUSH(&self->games, game, NULL);
    return !self->failed && self->games.count < MOST_GAMES;
}

/* Of the logarithm of the likelihood, at a player's rating. */
typedef struct evidence {
    double slope, curvature;
} evidence;

static void weigh_game(const ratings *self, const rated_game *game, evidence sums[])
{
    const double nudge = 1, slip = 1e-3; /* no result is impossible */
    const odds_model *model = lg_odds_model(self->variant);
    int rung = lg_odds_rung(game->odds);
    int pair[] = {game->players[game->giver], game->players[lg_opponent(game->giver)]};
    double giver = self->players.items[pair[0]].rating,
           receiver = self->players.items[pair[1]].rating;
    double expected = odds_model_expected(model, rung, game->giver, giver, receiver);
    double scored = (1 + (game->giver == LG_WHITE ? -game->score : game->score)) / 2.0;
    double weight =
        exp2(-(double)game->later / HALF_LIFE_GAMES) / (expected * (1 - expected) + slip);
    for (int i = 0; i < 2; i++) {
        double nudged =
            odds_model_expected(model, rung, game->giver, giver + nudge * !i, receiver + nudge * i);
        double rise = (nudged - expected) / nudge;
        sums[pair[i]].slope += weight * (scored - expected) * rise;
        sums[pair[i]].curvature += weight * rise * rise;
    }
}

/* A step of Fisher scoring for all at once, damped since each one's opponents move too. */
static double sweep(ratings *self, size_t skipped, evidence sums[])
{
    const double damping = 0.7;
    for (size_t i = 0; i < self->players.count; i++) {
        const rated_player *each = &self->players.items[i];
        double firmness = 1 / (each->doubt * each->doubt);
        sums[i] = (evidence){(each->guess - each->rating) * firmness, firmness};
    }
    for (size_t i = skipped; i < self->games.count; i++)
        weigh_game(self, &self->games.items[i], sums);
    double largest = 0;
    for (size_t i = 0; i < self->players.count; i++) {
        double *rating = &self->players.items[i].rating, before = *rating;
        double step =
            fmax(-LARGEST_STEP, fmin(LARGEST_STEP, damping * sums[i].slope / sums[i].curvature));
        *rating = fmax(0, fmin(LG_MAX_RATING, before + step));
        largest = fmax(largest, fabs(*rating - before));
    }
    return largest;
}

void ratings_fit(ratings *self, size_t skipped)
{
    evidence *sums = calloc(self->players.count + 1, sizeof *sums);
    self->failed |= !sums;
    for (int i = 0; sums && i < MAX_SWEEPS && sweep(self, skipped, sums) > 0.5; i++)
        continue;
    free(sums);
}

bool ratings_read(ratings *self, store *from, lg_variant variant, const roster *club, refusal *why)
{
    *self = (ratings){.variant = variant, .club = club, .places = json_object()};
    bool ok = from->scan(from, &(store_query){.index = STORE_BY_END}, add_game, self, why);
    if (ok && !self->failed)
        ratings_fit(self, 0);
    ok = ok && (!self->failed || refuse_memory(why));
    if (!ok)
        ratings_destroy(self);
    return ok;
}

void ratings_destroy(ratings *self)
{
    json_decref(self->places);
    free(self->players.items);
    free(self->games.items);
    *self = (ratings){0};
}

rated_player ratings_of(const ratings *self, const char *name)
{
    char *key = name_key(name);
    const json_t *known = key ? json_object_get(self->places, key) : NULL;
    free(key);
    return known ? self->players.items[json_integer_value(known)] : newcomer(self, name);
}

lg_fair_odds ratings_fair(lg_variant variant, double a, double b, const lg_color *giver)
{
    return lg_odds_fair_in(variant, (int[]){(int)lround(a), (int)lround(b)}, giver);
}
