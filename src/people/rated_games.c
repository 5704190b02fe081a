#include "people/rated_games.h"

#include <largesse/odds.h>

static rated_part part_of(size_t number)
{
    return number % 20 == 0 ? RATED_HELD_OUT : number % 20 < 3 ? RATED_JUDGE : RATED_TRAINING;
}

/* 0 if there is none. */
static int rating_in(const lg_pgn *pgn, const char *tag)
{
    const char *text = lg_pgn_get_tag(pgn, tag);
    long rating = text ? strtol(text, NULL, 10) : 0;
    return rating > 0 && rating <= LG_MAX_RATING ? (int)rating : 0;
}

/* As lichess counts it: under three minutes for forty moves. */
static bool is_bullet(const lg_pgn *pgn)
{
    const char *control = lg_pgn_get_tag(pgn, "TimeControl");
    char *rest;
    double seconds = control ? strtod(control, &rest) : 0;
    return control && *rest == '+' && seconds + 40 * strtod(rest, NULL) < 180;
}

bool lg_rated_games_offer(void *set, const lg_pgn *pgn, lg_error *error)
{
    rated_games *self = set;
    bool is_wanted = part_of(self->offered++) == self->part || self->part == RATED_ALL;
    rated_game rated = {.ratings = {rating_in(pgn, "WhiteElo"), rating_in(pgn, "BlackElo")}};
    if (!is_wanted || pgn->root->position.rules.variant != LG_CHESS || is_bullet(pgn) ||
        !rated.ratings[LG_WHITE] || !rated.ratings[LG_BLACK])
        return true;
    return LG_ARRAY_ROOM(&self->kept, 1, error) && lg_pgn_main_line(pgn, &rated.game, error) &&
           LG_ARRAY_PUSH(&self->kept, rated, error);
}

void lg_rated_games_destroy(rated_games *set)
{
    for (size_t i = 0; i < set->kept.count; i++)
        lg_game_destroy(&set->kept.items[i].game);
    free(set->kept.items);
}
